// The work of the child process that reads a model. All that it makes is in memory that its parent
// shares, at the same address.
#ifndef THRONG_IO_MODELS_IMPORT_H
#define THRONG_IO_MODELS_IMPORT_H

#include "io/models/asset.h"

#include <limits.h>

#define IMPORT_BYTES ((size_t)2 << 30)

typedef struct {
    Asset asset;
    Error error;
    bool is_read;
    char notes[2048];
    const char *path;      // with no symbolic link in it
    char folder[PATH_MAX]; // of that, with a slash at its end
    size_t bytes_read;     // from files
    size_t used;           // of IMPORT_BYTES, which start with this struct
} AssetImport;

// Ends the process, and leaves the error for the parent.
_Noreturn void import_fail(AssetImport *import, Fault fault, const char *format, ...)
    PRINTF_LIKE(3);

// Zeroed.
void *import_new(AssetImport *import, size_t count, size_t size) __attribute__((returns_nonnull));
#define IMPORT_NEW(import, type, count) ((type *)import_new(import, count, sizeof(type)))

// The bytes of a file that the model names. Returns NULL if it is missing, and fails if it is
// outside the model's folder.
const uint8_t *import_file(AssetImport *import, const char *path, size_t *size);

// The same for a buffer or a material file, whose name may be percent-encoded.
const uint8_t *import_linked_file(AssetImport *import, const char *path, size_t *size);

// The same for a texture, whose name is as the model has it.
const uint8_t *import_texture(AssetImport *import, const char *name, size_t *size);

// Sets the asset's origin, if the bytes are glTF's and state one.
void import_origin(AssetImport *import, const uint8_t *bytes, size_t size);

void import_with_assimp(AssetImport *import, AssetUp up);

struct aiScene;

// Nodes, meshes and clips.
void import_scene(AssetImport *import, const struct aiScene *scene, AssetUp up);

#endif
