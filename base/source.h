/* The files that were read, kept so that messages can quote them. They last as long as the process. */
#pragma once

/* A line of a file that was read, without its line end and with typed passwords covered, or NULL. */
char *source_line(const char *file, unsigned line);
