// Loads assimp, runs it on the model's own folder, and takes its materials and images.
#include "io/models/import.h"

#include <optional_libraries.h>

#if HAS_ASSIMP

#include "base/input.h"
#include "base/shared_library.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ASSIMP_FUNCTIONS(EACH)                                                                     \
    EACH(aiImportFileExWithProperties)                                                             \
    EACH(aiCreatePropertyStore)                                                                    \
    EACH(aiSetImportPropertyInteger)                                                               \
    EACH(aiGetErrorString)                                                                         \
    EACH(aiGetMaterialColor)                                                                       \
    EACH(aiGetMaterialFloatArray)                                                                  \
    EACH(aiGetMaterialString)
SHARED_LIBRARY(assimp, ASSIMP_FUNCTIONS, ASSIMP_LIBRARY, "libassimp-dev");

typedef struct {
    struct aiFile file;
    const uint8_t *bytes;
    size_t size, at;
} MappedFile;

static size_t read_file(struct aiFile *file, char *into, size_t size, size_t count)
{
    MappedFile *mapped = (MappedFile *)file;
    const size_t left = size > 0 ? (mapped->size - mapped->at) / size : 0;
    count = count < left ? count : left;
    memcpy(into, mapped->bytes + mapped->at, size * count);
    mapped->at += size * count;
    return count;
}

static size_t tell_file(struct aiFile *file)
{
    return ((MappedFile *)file)->at;
}

static size_t size_of_file(struct aiFile *file)
{
    return ((MappedFile *)file)->size;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    MappedFile *mapped = (MappedFile *)file;
    offset += origin == aiOrigin_CUR ? mapped->at : origin == aiOrigin_END ? mapped->size : 0;
    if (offset > mapped->size)
        return aiReturn_FAILURE;
    mapped->at = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode)
{
    AssetImport *import = (AssetImport *)(void *)io->UserData;
    MappedFile mapped = {{.ReadProc = read_file,
                          .TellProc = tell_file,
                          .FileSizeProc = size_of_file,
                          .SeekProc = seek_file},
                         .at = 0};
    char *path = path_beside(import->path, name);
    mapped.bytes = mode[0] == 'r' ? import_linked_file(import, path, &mapped.size) : NULL;
    free(path);
    if (mapped.bytes == NULL)
        return NULL;
    MappedFile *kept = IMPORT_NEW(import, MappedFile, 1);
    *kept = mapped;
    return &kept->file;
}

// The process ends soon, and its mappings with it.
static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    (void)file;
}

static void *copy_of(AssetImport *import, const void *bytes, size_t size)
{
    return memcpy(import_new(import, size + 1, 1), bytes, size);
}

static const struct aiTexture *embedded_texture(const struct aiScene *scene, const char *name)
{
    if (name[0] == '*') {
        const unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        if (strcmp(scene->mTextures[i]->mFilename.data, name) == 0)
            return scene->mTextures[i];
    }
    return NULL;
}

static AssetImage image_named(AssetImport *import, const struct aiScene *scene, const char *name)
{
    AssetImage image = {.name = copy_of(import, name, strlen(name))};
    const struct aiTexture *texture = embedded_texture(scene, name);
    if (texture == NULL) {
        const uint8_t *bytes = import_texture(import, name, &image.size);
        image.bytes = bytes != NULL ? copy_of(import, bytes, image.size) : NULL;
    } else if (texture->mHeight == 0) {
        image.size = texture->mWidth;
        image.bytes = copy_of(import, texture->pcData, image.size);
    } else {
        image.width = texture->mWidth;
        image.height = texture->mHeight;
        image.size = (size_t)4 * image.width * image.height;
        uint8_t *pixels = import_new(import, image.size, 1);
        for (size_t i = 0; i < image.size / 4; i++) {
            const struct aiTexel texel = texture->pcData[i];
            memcpy(pixels + 4 * i, (uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
        }
        image.bytes = pixels;
    }
    return image;
}

static uint32_t add_image(AssetImport *import, const struct aiScene *scene, const char *name,
                          AssetImage *images)
{
    Asset *asset = &import->asset;
    for (uint32_t i = 0; i < asset->image_count; i++) {
        if (strcmp(images[i].name, name) == 0)
            return i;
    }
    images[asset->image_count] = image_named(import, scene, name);
    if (images[asset->image_count].bytes != NULL)
        return asset->image_count++;
    const size_t used = strlen(import->notes);
    if (used < sizeof import->notes / 2)
        (void)snprintf(import->notes + used, sizeof import->notes - used,
                       "%.200s: the texture '%.200s' is missing, so a plain colour stands in\n",
                       path_name(import->path), name);
    return ASSET_NONE;
}

static float share_of(float value)
{
    return value > 0 ? min_float(value, 1) : 0;
}

static AssetMaterial material_of(AssetImport *import, const struct aiScene *scene,
                                 const struct aiMaterial *source, AssetImage *images)
{
    struct aiColor4D colour = {1, 1, 1, 1};
    (void)assimp.aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &colour);
    (void)assimp.aiGetMaterialFloatArray(source, AI_MATKEY_OPACITY, &colour.a, NULL);
    struct aiString word = {0};
    (void)assimp.aiGetMaterialString(source, AI_MATKEY_NAME, &word);
    AssetMaterial material = {
        copy_of(import, word.data, word.length),
        {share_of(colour.r), share_of(colour.g), share_of(colour.b), share_of(colour.a)},
        .image = ASSET_NONE};
    const bool is_gltf =
        assimp.aiGetMaterialString(source, "$mat.gltf.alphaMode", 0, 0, &word) == aiReturn_SUCCESS;
    material.is_opaque = is_gltf && strcmp(word.data, "OPAQUE") == 0;
    if (assimp.aiGetMaterialString(source, AI_MATKEY_TEXTURE_DIFFUSE(0), &word) == aiReturn_SUCCESS)
        material.image = add_image(import, scene, word.data, images);
    // In the other formats a texture takes the place of the colour.
    for (size_t i = 0; i < 3 && !is_gltf && material.image != ASSET_NONE; i++)
        material.colour[i] = 1;
    return material;
}

static void import_materials(AssetImport *import, const struct aiScene *scene)
{
    AssetMaterial *materials = IMPORT_NEW(import, AssetMaterial, scene->mNumMaterials);
    AssetImage *images = IMPORT_NEW(import, AssetImage, scene->mNumMaterials);
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        materials[i] = material_of(import, scene, scene->mMaterials[i], images);
    import->asset.materials = materials;
    import->asset.material_count = scene->mNumMaterials;
    import->asset.images = images;
}

void import_with_assimp(AssetImport *import, AssetUp up)
{
    size_t size = 0;
    const uint8_t *bytes = import_file(import, import->path, &size);
    if (bytes == NULL || size == 0)
        import_fail(import, FAULT_DATA, "the file is empty; export the model again");
    Error error;
    if (!shared_library_load(&assimp_library, "reading a model", &error))
        import_fail(import, error.fault, "%s", error.message);
    struct aiPropertyStore *properties = assimp.aiCreatePropertyStore();
    assimp.aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    assimp.aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    struct aiFileIO io = {open_file, close_file, (char *)import};
    const struct aiScene *scene = assimp.aiImportFileExWithProperties(
        import->path, aiProcess_Triangulate | aiProcess_TransformUVCoords | aiProcess_GlobalScale,
        &io, properties);
    if (scene == NULL && strstr(assimp.aiGetErrorString(), "bad_alloc") != NULL)
        import_fail(import, FAULT_DATA,
                    "the model claims far more data than its files hold; export it again");
    if (scene == NULL || scene->mRootNode == NULL)
        import_fail(import, FAULT_DATA,
                    "the model is damaged or of a kind that assimp cannot read (%.300s); export it "
                    "again as an uncompressed .glb",
                    scene == NULL ? assimp.aiGetErrorString() : "it has no scene");
    import_origin(import, bytes, size);
    import_materials(import, scene);
    import_scene(import, scene, up);
}

#else

void import_with_assimp(AssetImport *import, AssetUp up)
{
    (void)up;
    import_fail(
        import, FAULT_UNAVAILABLE,
        "reading a model needs assimp; install the package libassimp-dev, and build Throng again");
}

#endif
