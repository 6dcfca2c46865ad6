// Reading text files, however they were saved.
#ifndef THRONG_BASE_INPUT_H
#define THRONG_BASE_INPUT_H

#include "base/text.h"

enum { MEBIBYTE = 1 << 20 };

// Sets the encoding of users' files for the whole process, so call it before any thread starts.
// `name` is one that iconv knows, or NULL for none.
MUST_USE bool input_set_encoding(const char *name, Error *error);

// Reads a file of at most `limit` bytes as UTF-8 with "\n" line ends and no byte-order mark.
// It may have any line ends. Unless it has a byte-order mark or is valid UTF-8, it is taken to be
// in the encoding that was set or, with none, in UTF-16 or Windows-1252.
MUST_USE bool input_read_text(const char *path, size_t limit, Text *text, Error *error);

// The two halves of that, for a caller that looks at the bytes first. Only the first names the
// file.
MUST_USE bool input_read_bytes(const char *path, size_t limit, Text *bytes, Error *error);
MUST_USE bool input_decode(Text *text, Error *error);

// The SHEET of FILE.xlsx:SHEET. NULL for other paths, and where a file has that whole name.
const char *path_sheet(const char *path);

// The FILE.xlsx of such a path, or else all of it. The caller frees it.
char *path_without_sheet(const char *path);

// Whether the path, or the file of such a path, leads anywhere.
bool path_exists(const char *path);

// The part of a path after its last slash.
const char *path_name(const char *path);

// From the last dot of that part on, as ".csv"; "" if it has none.
const char *path_ending(const char *path);

// Whether that is the one given, in any letter case. False for a NULL path.
bool path_has_ending(const char *path, const char *ending);
bool path_has_any_ending(const char *path, const char *const *endings, size_t count);

// A copy without the slashes at its end, unless it is the root.
char *path_without_end_slashes(const char *path, Pool *pool);

// `path` as seen from the folder that holds `file`. The caller frees it.
char *path_beside(const char *file, const char *path);

// Whether both paths lead to one existing file, whatever sheets they name.
bool path_same_file(const char *a, const char *b);

#endif
