#include "fuzz/support/harness.h"

#include <ftw.h>
#include <pthread.h>
#include <sanitizer/common_interface_defs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Text folder;

// A reader's child process is there to crash in its place, which is then no finding.
static void excuse_child(void)
{
    __sanitizer_set_death_callback(NULL);
}

__attribute__((constructor)) static void excuse_children(void)
{
    pthread_atfork(NULL, NULL, excuse_child);
}

uint8_t bytes_choose(Bytes *bytes, unsigned count)
{
    if (bytes->left == 0)
        return 0;
    bytes->left--;
    return (uint8_t)(*bytes->at++ % count);
}

Bytes bytes_of(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

const char *bytes_take_line(Bytes *bytes, Pool *pool)
{
    const uint8_t *end = bytes->left > 0 ? memchr(bytes->at, '\n', bytes->left) : NULL;
    const size_t length = end != NULL ? (size_t)(end - bytes->at) : bytes->left;
    const char *line = length > 0 ? pool_print(pool, "%.*s", (int)length, bytes->at) : NULL;
    *bytes = (Bytes){bytes->at + length + (end != NULL), bytes->left - length - (end != NULL)};
    return line;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    return place->level > 0 ? remove(path) : 0;
}

void scratch_empty(void)
{
    enum { OPEN_FOLDERS = 8 };
    nftw(text_string(&folder), remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static void remove_folder(void)
{
    scratch_empty();
    rmdir(folder.bytes);
}

const char *scratch_path(const char *name, Pool *pool)
{
    if (folder.length == 0) {
        const char *parent = getenv("TMPDIR");
        text_print(&folder, "%s/throng-fuzz-XXXXXX", parent != NULL ? parent : "/tmp");
        EXPECT(mkdtemp(folder.bytes) != NULL, "cannot make %s", folder.bytes);
        atexit(remove_folder);
    }
    return pool_print(pool, "%s/%s", folder.bytes, name);
}

const char *scratch_write(const char *name, Bytes bytes, Pool *pool)
{
    const char *path = scratch_path(name, pool);
    unlink(path); // some file systems flush a file that is truncated and written again
    FILE *file = fopen(path, "wbe");
    EXPECT(file != NULL && fwrite(bytes.at, 1, bytes.left, file) == bytes.left && fclose(file) == 0,
           "cannot write %s", path);
    return path;
}

void finding(const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_print_list(&message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "FINDING: %s\n", text_string(&message));
    abort();
}

void check_refusal(const Error *error)
{
    EXPECT(error->fault >= FAULT_USAGE && error->fault <= FAULT_MISSING &&
               error->message[0] != '\0',
           "a refusal with status %d: '%s'", error->fault, error->message);
    if (getenv("FUZZ_EXPLAIN") != NULL)
        fprintf(stderr, "refused: %s\n", error->message);
}
