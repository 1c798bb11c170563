#pragma once

/* Whole or not at all, and with its folder made. Returns 0 or an errno. */
int file_replace_with_copy(const char *original, const char *path);
