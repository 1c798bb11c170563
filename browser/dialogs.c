#include "browser/dialogs.h"

#include "base/text.h"
#include "browser/browser.h"
#include "browser/context.h"

#define LONGEST_QUOTE 300

static void refuse(struct tab *tab, char *message)
{
    g_autofree char *taken = message;

    cancel(&tab->trouble, "unexpected_dialog", taken);
    DRIVE(tab->context->browser, dialog_answer, tab->handle, false, NULL);
}

static bool says(const char *text, const char *wanted)
{
    g_autofree char *shown = text_plain(text), *expected = text_plain(wanted);

    return strstr(shown, expected) != NULL;
}

void on_dialog_opened(void *browser, const char *tab_handle, const char *type, const char *text,
                      const char *offer)
{
    struct tab *tab = browser_tab(browser, tab_handle);

    if (!tab)
        return;
    struct dialog_plan *plan = tab->dialog && !tab->dialog->met ? tab->dialog : NULL;
    bool is_question = strcmp(type, "confirm") == 0 || strcmp(type, "prompt") == 0,
         is_alert = strcmp(type, "alert") == 0;
    g_autofree char *quote = text_shortened(text, LONGEST_QUOTE);

    tab->dialogs++;
    model_changed();
    if (plan && plan->says && is_question && !says(text, plan->says)) {
        refuse(tab,
               g_strdup_printf("the %s says \"%s\", not \"%s\", and was dismissed", type, quote, plan->says));
    } else if (plan && (is_question || (is_alert && plan->says && says(text, plan->says)))) {
        plan->met = true;
        DRIVE(tab->context->browser, dialog_answer, tab_handle, plan->accept, plan->answer ?: offer);
    } else if (is_question) {
        refuse(tab, g_strdup_printf(
                        "the page asked \"%s\" in a %s that no step announced, so it was dismissed\nadd "
                        "\"dialog: accept\" or \"dialog: dismiss\" to the step that raises it",
                        quote, type));
    } else {
        context_note(tab->context, is_alert ? "accepted the alert \"%s\"" : "agreed to leave the page%.0s",
                     quote);
        DRIVE(tab->context->browser, dialog_answer, tab_handle, true, NULL);
    }
}

void on_chooser_opened(void *browser, const char *tab_handle, bool multiple)
{
    struct tab *tab = browser_tab(browser, tab_handle);

    if (tab)
        tab->chooser = multiple ? CHOOSER_MULTIPLE : CHOOSER_SINGLE;
    model_changed();
}
