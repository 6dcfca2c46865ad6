// Several files in one input. Each but the first follows a form feed and a line with its name.
#ifndef THRONG_TESTS_FUZZ_SUPPORT_BUNDLE_H
#define THRONG_TESTS_FUZZ_SUPPORT_BUNDLE_H

#include "fuzz/support/harness.h"

typedef struct {
    const char *name;
    char *text; // ends with a NUL, and may hold others
    size_t length;
} BundledFile;

typedef struct {
    BundledFile *files;
    size_t count; // at least 1
} Bundle;

// The pool owns all that a bundle points to.
Bundle bundle_split(Bytes bytes, const char *first_name, Pool *pool);

// Keeps only the slashes that follow a letter or a digit, so that no file can name another outside
// the scratch folder.
Bundle bundle_split_confined(Bytes bytes, const char *first_name, Pool *pool);

// Writes the files into that folder, but for those whose names no file can have.
void bundle_write(Bundle bundle, Pool *pool);

// The lines of the files of this name.
Words bundle_lines(Bundle bundle, const char *name, Pool *pool);

// For a target that serves several readers. An input's first line names one, and a confined bundle
// follows, which is in the scratch folder during the call. `path` is that of its first file.
typedef struct {
    const char *path;
    Bundle bundle;
    Bytes bytes; // that it was made from, for a reader of binary files
    Pool pool;
    Text notes;
    Error error;
} Reading;

typedef struct {
    const char *name, *first_file;
    bool (*read)(Reading *reading); // false for a refusal
} NamedReader;

void bundle_read(Bytes bytes, const NamedReader *readers, size_t count);

#endif
