/* Dialogs and file choosers. A page stands still while one is open, so each is answered at once. */
#pragma once

#include "browser/model.h"

void on_dialog_opened(void *browser, const char *tab_handle, const char *type, const char *text,
                      const char *offer);
void on_chooser_opened(void *browser, const char *tab_handle, bool multiple);
