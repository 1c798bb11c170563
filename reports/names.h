/* File names that any file system takes and that hold no secret, from any text. The caller frees them. */
#pragma once

/* Lower-case words with hyphens between, such as "sign-in-as-ada". */
char *folder_name_from(const char *text);

/* As close to the text as is safe. `*extension` is the end of the result, such as ".csv", and may be "". */
char *file_name_from(const char *text, const char **extension);
