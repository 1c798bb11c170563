/* Carries a file inside the program. The Makefile has to name the file as a prerequisite of the object. */
#pragma once

/* Defines `name` as the file's text, ended with a NUL. The path starts from the project's root. */
#define EMBED(name, path)                                                                                    \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n.popsection");                 \
    extern const char name[] __attribute__((visibility("hidden")))
