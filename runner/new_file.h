/* Writing a file for a person, who may have one of that name already. */
#pragma once

/* Makes its folder too. Returns 0 or an errno, which is EEXIST if anything has the name, even a dead link. */
int write_new_file(const char *path, const char *text);
