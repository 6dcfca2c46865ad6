// Libraries that few commands need are loaded on first use, so that the others start sooner.
#ifndef THRONG_BASE_SHARED_LIBRARY_H
#define THRONG_BASE_SHARED_LIBRARY_H

#include "base/error.h"

#include <stddef.h>

typedef struct {
    const char *file;    // the name of the version built against, from optional_libraries.h
    const char *package; // Debian's
    const char *names;   // of the functions, each ended by a zero byte, and then an empty one
    void *functions;     // a pointer for each name
    bool is_loaded;
} SharedLibrary;

#define SHARED_FUNCTION_POINTER(name) __typeof__(name) *(name);
#define SHARED_FUNCTION_NAME(name) #name "\0"

// Defines `table`, whose members are the functions that FUNCTIONS(EACH) lists, and the
// SharedLibrary `table_library`, which fills it.
#define SHARED_LIBRARY(table, FUNCTIONS, file, package)                                            \
    static struct {                                                                                \
        FUNCTIONS(SHARED_FUNCTION_POINTER)                                                         \
    }(table);                                                                                      \
    static SharedLibrary table##_library = {file, package, FUNCTIONS(SHARED_FUNCTION_NAME),        \
                                            &(table), false}

// Any thread may call it, any number of times. `purpose` is such as "reading a workbook".
MUST_USE bool shared_library_load(SharedLibrary *library, const char *purpose, Error *error);

#endif
