#include "fuzz/support/harness.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static Text folder;

uint8_t bytes_choose(Bytes *bytes, unsigned count)
{
    if (bytes->left == 0)
        return 0;
    bytes->left--;
    return (uint8_t)(*bytes->at++ % count);
}

void scratch_empty(void)
{
    DIR *entries = opendir(text_string(&folder));
    if (entries == NULL)
        return;
    for (const struct dirent *entry = readdir(entries); entry != NULL; entry = readdir(entries))
        unlinkat(dirfd(entries), entry->d_name, 0);
    closedir(entries);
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
