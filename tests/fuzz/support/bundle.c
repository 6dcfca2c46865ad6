#include "fuzz/support/bundle.h"

#include "base/output.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 40, LONGEST_NAME = 100 };

Bundle bundle_split(Bytes bytes, const char *first_name, Pool *pool)
{
    Bundle bundle = {POOL_NEW(pool, BundledFile, MOST_FILES), 0};
    char *start = POOL_NEW(pool, char, bytes.left + 1);
    char *const end = mempcpy(start, bytes.at, bytes.left);
    for (const char *name = first_name; start != NULL && bundle.count < MOST_FILES;) {
        char *stop = memchr(start, '\f', (size_t)(end - start));
        const size_t length = (size_t)((stop != NULL ? stop : end) - start);
        start[length] = '\0';
        bundle.files[bundle.count++] = (BundledFile){name, start, length};
        start = stop != NULL ? stop + 1 : NULL;
        name = strsep(&start, "\n");
    }
    return bundle;
}

Bundle bundle_split_confined(Bytes bytes, const char *first_name, Pool *pool)
{
    uint8_t *copy = POOL_NEW(pool, uint8_t, bytes.left + 1);
    for (size_t i = 0; i < bytes.left; i++)
        copy[i] = bytes.at[i] == '/' && (i == 0 || !isalnum(copy[i - 1])) ? '_' : bytes.at[i];
    return bundle_split((Bytes){copy, bytes.left}, first_name, pool);
}

void bundle_write(Bundle bundle, Pool *pool)
{
    for (const BundledFile *file = bundle.files; file < bundle.files + bundle.count; file++) {
        const char *path = scratch_path(file->name, pool);
        Error unused;
        const bool has_folder =
            strchr(file->name, '/') == NULL || output_make_folders(path, &unused);
        FILE *stream = has_folder && strlen(file->name) < LONGEST_NAME ? fopen(path, "wbe") : NULL;
        EXPECT(stream == NULL || (fwrite(file->text, 1, file->length, stream) == file->length &&
                                  fclose(stream) == 0),
               "cannot write %s", path);
    }
}

Words bundle_lines(Bundle bundle, const char *name, Pool *pool)
{
    Words lines = {0};
    for (const BundledFile *file = bundle.files; file < bundle.files + bundle.count; file++) {
        char *rest = strcmp(file->name, name) == 0 ? pool_copy(pool, file->text) : NULL;
        while (rest != NULL && *rest != '\0')
            LIST_PUSH(lines, strsep(&rest, "\n"));
    }
    pool_adopt(pool, (void *)lines.items);
    return lines;
}

void bundle_read(Bytes bytes, const NamedReader *readers, size_t count)
{
    Reading reading = {0};
    const char *name = bytes_take_line(&bytes, &reading.pool);
    for (const NamedReader *reader = readers; name != NULL && reader < readers + count; reader++) {
        if (strcmp(reader->name, name) != 0)
            continue;
        reading.bytes = bytes;
        reading.bundle = bundle_split_confined(bytes, reader->first_file, &reading.pool);
        reading.path = scratch_path(reader->first_file, &reading.pool);
        bundle_write(reading.bundle, &reading.pool);
        accepted(reader->read(&reading), &reading.error);
        scratch_empty();
    }
    text_free(&reading.notes);
    pool_free(&reading.pool);
}
