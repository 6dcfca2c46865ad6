#include "base/input.h"

#include "base/encoding.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool too_large(size_t limit, Error *error)
{
    return FAIL(error, FAULT_DATA, "the file is over the limit of %zu MiB", limit / MEBIBYTE);
}

static bool read_bytes(int file, size_t limit, Text *text, Error *error)
{
    struct stat status;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
        if ((size_t)status.st_size > limit)
            return too_large(limit, error);
        text->bytes = memory_reserve(NULL, &text->capacity, (size_t)status.st_size + 1, 1);
    }
    for (;;) {
        char block[1 << 16];
        const ssize_t size = read(file, block, sizeof block);
        if (size < 0)
            return FAIL(error, FAULT_MISSING, "cannot read it: %s", strerror(errno));
        text_add(text, block, (size_t)size);
        if (size == 0)
            return true;
        if (text->length > limit)
            return too_large(limit, error);
    }
}

static const char UTF8_MARK[] = "\xef\xbb\xbf";

static char named_encoding[64]; // empty if the user has named none

bool input_set_encoding(const char *name, Error *error)
{
    if (name != NULL && (strlen(name) >= sizeof named_encoding || !encoding_is_known(name)))
        return FAIL(error, FAULT_USAGE,
                    "'%.60s' is not a known encoding, such as WINDOWS-1250 or SHIFT_JIS; `iconv "
                    "-l` lists them",
                    name);
    snprintf(named_encoding, sizeof named_encoding, "%s", name != NULL ? name : "");
    return true;
}

static bool starts_with(const Text *text, const char *mark)
{
    return strncmp(text->bytes, mark, strlen(mark)) == 0;
}

// NULL for UTF-8, which needs no converting.
static const char *encoding_of(const Text *text)
{
    const char *bytes = text->bytes;
    if (text->length >= 4 &&
        (memcmp(bytes, "\xff\xfe\0\0", 4) == 0 || memcmp(bytes, "\0\0\xfe\xff", 4) == 0))
        return "UTF-32";
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff"))
        return "UTF-16";
    if (strlen(bytes) == text->length && encoding_is_utf8(text))
        return NULL;
    if (*named_encoding != '\0')
        return starts_with(text, UTF8_MARK) ? "UTF-8" : named_encoding;
    // Release 0.2.0 made these guesses, and scripts may rely on them.
    if (text->length >= 4 && bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0)
        return "UTF-16LE";
    if (text->length >= 4 && bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0)
        return "UTF-16BE";
    return "WINDOWS-1252";
}

// `read` holds the text up to the fault, which is its end or a NUL.
static bool fail_to_decode(const Text *read, const char *encoding, Error *error)
{
    size_t line = 1;
    for (const char *at = read->bytes; *at != '\0'; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return FAIL(error, FAULT_DATA,
                "line %zu is not text in %s%s; save the file as UTF-8, or name its encoding with "
                "--encoding",
                line, strcmp(encoding, "WINDOWS-1252") == 0 ? "UTF-8 or " : "", encoding);
}

static void normalise(Text *text)
{
    const char *from = text->bytes + (starts_with(text, UTF8_MARK) ? strlen(UTF8_MARK) : 0);
    if (from == text->bytes && strchr(from, '\r') == NULL)
        return;
    char *to = text->bytes;
    for (; *from != '\0'; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    *to = '\0';
    text->length = (size_t)(to - text->bytes);
}

bool input_decode(Text *text, Error *error)
{
    if (starts_with(text, "PK\x03\x04") || starts_with(text, "\xd0\xcf\x11\xe0"))
        return FAIL(error, FAULT_DATA, "this is a workbook or an archive; save it as CSV or text");
    if (starts_with(text, "\x89HDF"))
        return FAIL(error, FAULT_DATA, "this is an HDF5 file, where a text file is expected");
    const char *encoding = encoding_of(text);
    if (encoding != NULL &&
        (!encoding_to_utf8(encoding, text) || strlen(text->bytes) != text->length))
        return fail_to_decode(text, encoding, error);
    normalise(text);
    return true;
}

bool input_read_bytes(const char *path, size_t limit, Text *bytes, Error *error)
{
    *bytes = (Text){0};
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return FAIL(error, FAULT_MISSING, "%s: cannot open it: %s", path, strerror(errno));
    const bool ok = read_bytes(file, limit, bytes, error);
    close(file);
    if (ok)
        return true;
    text_free(bytes);
    return FAIL_AT(error, "%s", path);
}

bool input_read_text(const char *path, size_t limit, Text *text, Error *error)
{
    if (!input_read_bytes(path, limit, text, error))
        return false;
    if (input_decode(text, error))
        return true;
    text_free(text);
    return FAIL_AT(error, "%s", path);
}

const char *path_sheet(const char *path)
{
    enum { ENDING_SIZE = sizeof ".xlsx" - 1 };
    // No sheet's name holds a colon or a slash.
    const char *colon = strrchr(path_name(path), ':');
    if (colon == NULL || colon - path < ENDING_SIZE || access(path, F_OK) == 0)
        return NULL;
    const bool is_workbook = strncasecmp(colon - ENDING_SIZE, ".xlsx", ENDING_SIZE) == 0 ||
                             strncasecmp(colon - ENDING_SIZE, ".xlsm", ENDING_SIZE) == 0;
    return is_workbook ? colon + 1 : NULL;
}

char *path_without_sheet(const char *path)
{
    const char *sheet = path_sheet(path);
    Text file = {0};
    text_add(&file, path, sheet != NULL ? (size_t)(sheet - 1 - path) : strlen(path));
    return file.bytes;
}

static bool find_status(const char *path, struct stat *status)
{
    char *file = path_without_sheet(path);
    const bool is_found = stat(file, status) == 0;
    free(file);
    return is_found;
}

bool path_exists(const char *path)
{
    struct stat status;
    return find_status(path, &status);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

const char *path_ending(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot != NULL ? dot : "";
}

bool path_has_ending(const char *path, const char *ending)
{
    return path != NULL && strcasecmp(path_ending(path), ending) == 0;
}

bool path_has_any_ending(const char *path, const char *const *endings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (path_has_ending(path, endings[i]))
            return true;
    }
    return false;
}

char *path_without_end_slashes(const char *path, Pool *pool)
{
    char *copy = pool_copy(pool, path);
    for (size_t length = strlen(copy); length > 1 && copy[length - 1] == '/'; length--)
        copy[length - 1] = '\0';
    return copy;
}

char *path_beside(const char *file, const char *path)
{
    Text joined = {0};
    if (path[0] != '/')
        text_add(&joined, file, (size_t)(path_name(file) - file));
    text_add(&joined, path, strlen(path));
    return joined.bytes;
}

bool path_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return find_status(a, &first) && find_status(b, &second) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
