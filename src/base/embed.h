// Builds a file into the program, so that it needs nothing beside itself to run.
#ifndef THRONG_BASE_EMBED_H
#define THRONG_BASE_EMBED_H

// Declares `name` as the file's bytes and a NUL. The path is from the top of the source tree, and
// the Makefile must name the file as a prerequisite of the object.
#define EMBED_FILE(name, path)                                                                     \
    __asm__(".pushsection .rodata\n.balign 16\n" #name ":\n.incbin \"" path                        \
            "\"\n.byte 0\n.popsection");                                                           \
    extern const char name[] __attribute__((visibility("hidden"))) // NOLINT(*-macro-parentheses)

#endif
