/* What the process and its libraries need to be told once, before any file is opened or thread started. */
#pragma once

void groundwork_lay(void);
