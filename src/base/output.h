// Safe file writing: a file takes its final name only when it is whole.
#ifndef THRONG_BASE_OUTPUT_H
#define THRONG_BASE_OUTPUT_H

#include "base/text.h"

#include <stdio.h>

typedef struct {
    char *path;
    char *temporary; // write here
} Output;

// Creates an empty temporary file beside `path`, and removes those that killed processes have left
// there. End with output_commit or output_discard.
MUST_USE bool output_begin(Output *output, const char *path, Error *error);

// The same for what cannot be made again: if this process is killed, nothing removes its file.
MUST_USE bool output_begin_lasting(Output *output, const char *path, Error *error);

// The same for a file that must not exist yet, and whose temporary name is its own.
MUST_USE bool output_begin_in_place(Output *output, const char *path, Error *error);

// Renames a file or a folder that cannot be made again, if there is one, to the first free name
// such as NAME.earlier-1.h5, and notes that.
MUST_USE bool output_set_aside(const char *path, bool may_be_folder, Text *notes, Error *error);

// A new hidden folder for files alone. The caller removes it and frees its name. NULL sets errno.
char *output_make_temporary_folder(const char *beside);

// Renames the closed temporary file into place, or removes it on failure.
MUST_USE bool output_commit(Output *output, Error *error);

void output_discard(Output *output);

// All three steps, for a file that is already in memory.
MUST_USE bool output_write(const char *path, const void *bytes, size_t size, Error *error);

// The same for one that is written bit by bit. The writer need not check its own writes.
typedef bool StreamWriter(void *context, FILE *file, Error *error);
MUST_USE bool output_stream(const char *path, StreamWriter *writer, void *context, Error *error);

// On NFS, replacing a file breaks the reads of every other machine that has it open.
typedef enum { EXISTING_STAYS, EXISTING_IS_REPLACED } OnExisting;

// Writes a file that must outlast a power cut.
MUST_USE bool output_write_synced(const char *path, const char *text, OnExisting existing,
                                  Error *error);

// Sends a closed file and its name to the disk.
void output_sync(const char *path);

// Sends the folder's entry for this file to the disk.
void output_sync_name(const char *path);

// Refuses an output that is an input, or another output. The inputs come first; any may be NULL.
MUST_USE bool output_check_names(const char *const *paths, size_t inputs, size_t count,
                                 Error *error);

// The same for inputs in a list.
MUST_USE bool output_check_against(const Words *inputs, const char *const *outputs, size_t count,
                                   Error *error);

// Makes the folders that lead up to the last slash of `path`.
MUST_USE bool output_make_folders(const char *path, Error *error);

// Removes the temporary files that killed processes have left in a folder.
void output_remove_abandoned(const char *folder);

// A number that tells this machine from the others that share a folder.
unsigned output_host(void);

#endif
