// The child's memory, and the one way in which it reads a file.
#include "io/models/import.h"

#include "base/input.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

void import_fail(AssetImport *import, Fault fault, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_print_list(&message, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < message.length; i++) {
        if (iscntrl((unsigned char)message.bytes[i]))
            message.bytes[i] = ' ';
    }
    error_set(&import->error, fault, "%s", text_string(&message));
    _exit(0);
}

void *import_new(AssetImport *import, size_t count, size_t size)
{
    const size_t start = (import->used + 15) / 16 * 16;
    if (count > (IMPORT_BYTES - start) / size)
        import_fail(import, FAULT_DATA, "the model needs over %zu MiB of memory; simplify it",
                    IMPORT_BYTES / MEBIBYTE);
    import->used = start + count * size;
    return (char *)import + start;
}

static void set_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit((unsigned)resource, &limit) == 0 && value <= limit.rlim_max) {
        limit.rlim_cur = value;
        (void)setrlimit((unsigned)resource, &limit);
    }
}

// Time and memory in proportion to the bytes read, so that a small file cannot ask for much.
static void allow_for_size(size_t bytes)
{
    set_limit(RLIMIT_CPU, 5 + bytes / MEBIBYTE);
#ifndef __SANITIZE_ADDRESS__
    set_limit(RLIMIT_DATA, (size_t)2048 * MEBIBYTE + 60 * bytes);
#endif
}

static _Noreturn void refuse_outside(AssetImport *import, const char *name)
{
    const size_t length = strlen(import->folder);
    import_fail(import, FAULT_DATA,
                "it names '%.200s', which is outside its own folder; put that file beside the "
                "model, or export a .glb with everything in it",
                strncmp(name, import->folder, length) == 0 ? name + length : name);
}

// By its spelling alone, so that the answer says nothing of which files exist elsewhere.
static bool leaves_folder(const AssetImport *import, const char *path)
{
    const size_t length = strlen(import->folder);
    if (strncmp(path, import->folder, length) != 0)
        return true;
    int depth = 0;
    for (const char *part = path + length; *part != '\0' && depth >= 0;) {
        const size_t size = strcspn(part, "/\\");
        if (size == 2 && strncmp(part, "..", 2) == 0)
            depth--;
        else if (size > 1 || (size == 1 && *part != '.'))
            depth++;
        part += size + (part[size] != '\0');
    }
    return depth < 0;
}

const uint8_t *import_file(AssetImport *import, const char *path, size_t *size)
{
    char real[PATH_MAX];
    if (leaves_folder(import, path))
        refuse_outside(import, path);
    if (realpath(path, real) == NULL)
        return NULL;
    struct stat file;
    if (stat(real, &file) != 0 || S_ISDIR(file.st_mode))
        return NULL;
    if (leaves_folder(import, real))
        refuse_outside(import, path);
    const int descriptor = S_ISREG(file.st_mode) ? open(real, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return NULL;
    *size = (size_t)file.st_size;
    // assimp opens a file several times in a row.
    static ino_t last;
    import->bytes_read += file.st_ino != last ? *size : 0;
    last = file.st_ino;
    if (import->bytes_read > (size_t)MAX_ASSET_MEBIBYTES * MEBIBYTE)
        import_fail(import, FAULT_DATA,
                    "the model's files are larger than %d MiB; simplify it or shrink its textures",
                    MAX_ASSET_MEBIBYTES);
    allow_for_size(import->bytes_read);
    const void *bytes = *size > 0 ? mmap(NULL, *size, PROT_READ, MAP_PRIVATE, descriptor, 0) : "";
    (void)close(descriptor);
    return bytes != MAP_FAILED ? bytes : NULL;
}

// Undoes a URI's percent-encoding, and Windows' backslashes.
static void add_decoded(Text *path, const char *name)
{
    for (const char *at = name; *at != '\0'; at++) {
        char letter = *at;
        if (letter == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            letter = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        text_add(path, letter == '\\' ? "/" : &letter, 1);
    }
}

const uint8_t *import_linked_file(AssetImport *import, const char *path, size_t *size)
{
    const uint8_t *bytes = import_file(import, path, size);
    if (bytes != NULL)
        return bytes;
    Text decoded = {0};
    text_print(&decoded, "%s", import->folder);
    add_decoded(&decoded, path + decoded.length);
    bytes = import_file(import, text_string(&decoded), size);
    text_free(&decoded);
    return bytes;
}

const uint8_t *import_texture(AssetImport *import, const char *name, size_t *size)
{
    Text decoded = {0};
    add_decoded(&decoded, name);
    const char *plain = text_string(&decoded);
    Pool pool = {0};
    const char *path = pool_print(&pool, "%s%s", plain[0] == '/' ? "" : import->folder, plain);
    const bool is_outside = leaves_folder(import, path) || strstr(plain, ":/") != NULL;
    const uint8_t *bytes = is_outside ? NULL : import_file(import, path, size);
    // FBX and OBJ files often keep the path that a texture had on their author's machine.
    if (bytes == NULL)
        bytes =
            import_file(import, pool_print(&pool, "%s%s", import->folder, path_name(plain)), size);
    if (bytes == NULL && is_outside)
        refuse_outside(import, name);
    pool_free(&pool);
    text_free(&decoded);
    return bytes;
}
