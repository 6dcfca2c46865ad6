#include "view/export/glb.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/output.h"
#include "base/version.h"
#include "view/characters/textured_mesh.h"

#include <stdlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as they are held");

enum { UNSIGNED_BYTE = 5121, UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT };
enum { FOR_VERTICES = 34962, FOR_INDICES };

static const struct {
    const char *type;
    uint32_t size, component, target;
    bool is_normalised;
    uint32_t bounded; // the number of floats whose least and greatest must be stated
} LAYOUTS[GLB_DATA_COUNT] = {
    [GLB_POSITIONS] = {"VEC3", 12, FLOAT, FOR_VERTICES, .bounded = 3},
    [GLB_NORMALS] = {"VEC3", 12, FLOAT, .target = FOR_VERTICES},
    [GLB_VECTORS] = {"VEC3", 12, .component = FLOAT},
    [GLB_TEXTURE_PLACES] = {"VEC2", 8, FLOAT, .target = FOR_VERTICES},
    [GLB_COLOURS] = {"VEC4", 8, UNSIGNED_SHORT, FOR_VERTICES, .is_normalised = true},
    [GLB_JOINTS] = {"VEC4", 4, UNSIGNED_BYTE, .target = FOR_VERTICES},
    [GLB_WEIGHTS] = {"VEC4", 16, FLOAT, .target = FOR_VERTICES},
    [GLB_SHORT_INDICES] = {"SCALAR", 2, UNSIGNED_SHORT, .target = FOR_INDICES},
    [GLB_INDICES] = {"SCALAR", 4, UNSIGNED_INT, .target = FOR_INDICES},
    [GLB_TIMES] = {"SCALAR", 4, FLOAT, .bounded = 1},
    [GLB_SCALARS] = {"SCALAR", 4, .component = FLOAT},
    [GLB_ROTATIONS] = {"VEC4", 16, .component = FLOAT},
    [GLB_MATRICES] = {"MAT4", 64, .component = FLOAT},
};

void json_add_index(Text *list, uint32_t index)
{
    text_print(list, "%s%u", list->length > 0 ? "," : "", index);
}

void json_add_floats(Text *out, const char *name, const float *values, size_t count)
{
    text_print(out, ",\"%s\":[", name);
    for (size_t i = 0; i < count; i++)
        number_add_float(out, values[i], i + 1 < count ? ',' : ']');
}

void glb_start(Glb *glb)
{
    *glb = (Glb){0};
    glb->shared = hash_table_create(HASH_WITH_VALUES, &glb->pool);
}

void glb_free(Glb *glb)
{
    for (GlbArray array = 0; array < GLB_ARRAY_COUNT; array++)
        text_free(&glb->arrays[array]);
    for (GlbData kind = 0; kind < GLB_DATA_COUNT; kind++)
        text_free(&glb->data[kind]);
    text_free(&glb->roots);
    free(glb->images.items);
    pool_free(&glb->pool);
}

uint32_t glb_add(Glb *glb, GlbArray array, const char *format, ...)
{
    Text *out = &glb->arrays[array];
    text_print(out, "%s{", out->length > 0 ? "," : "");
    va_list arguments;
    va_start(arguments, format);
    text_print_list(out, format, arguments);
    va_end(arguments);
    text_print(out, "}");
    return glb->counts[array]++;
}

static uint32_t *shared_slot(Glb *glb, uint32_t kind, const void *bytes, size_t size)
{
    const uint64_t hash = hash_add(hash_add(HASH_START, &kind, sizeof kind), bytes, size);
    const size_t slot = hash_table_add(&glb->shared, hash | 1);
    return &glb->shared.values[slot];
}

uint32_t glb_share(Glb *glb, GlbArray array, const char *members)
{
    uint32_t *known = shared_slot(glb, GLB_DATA_COUNT + array, members, strlen(members));
    if (*known == 0)
        *known = glb_add(glb, array, "%s", members) + 1;
    return *known - 1;
}

static void print_bounds(const float *values, size_t count, size_t width, Text *out)
{
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count * width; i++) {
        low[i % width] = min_float(low[i % width], values[i]);
        high[i % width] = max_float(high[i % width], values[i]);
    }
    json_add_floats(out, "min", low, width);
    json_add_floats(out, "max", high, width);
}

uint32_t glb_accessor(Glb *glb, GlbData kind, const void *items, size_t count)
{
    uint32_t *known = shared_slot(glb, kind, items, count * LAYOUTS[kind].size);
    if (*known != 0)
        return *known - 1;
    Text *data = &glb->data[kind];
    if (data->length == 0)
        glb->views[kind] = glb->counts[GLB_BUFFER_VIEWS]++;
    Text bounds = {0};
    if (LAYOUTS[kind].bounded > 0)
        print_bounds(items, count, LAYOUTS[kind].bounded, &bounds);
    *known = 1 + glb_add(glb, GLB_ACCESSORS,
                         "\"bufferView\":%u,\"byteOffset\":%zu,\"count\":%zu,\"type\":\"%s\","
                         "\"componentType\":%u%s%s",
                         glb->views[kind], data->length, count, LAYOUTS[kind].type,
                         LAYOUTS[kind].component,
                         LAYOUTS[kind].is_normalised ? ",\"normalized\":true" : "",
                         text_string(&bounds));
    text_add(data, items, count * LAYOUTS[kind].size);
    text_add(data, "\0\0\0", -data->length % 4);
    text_free(&bounds);
    return *known - 1;
}

GlbColour glb_colour(Colour colour)
{
    return (GlbColour){{(uint16_t)lrintf(srgb_to_linear(colour.red) * UINT16_MAX),
                        (uint16_t)lrintf(srgb_to_linear(colour.green) * UINT16_MAX),
                        (uint16_t)lrintf(srgb_to_linear(colour.blue) * UINT16_MAX), UINT16_MAX}};
}

uint32_t glb_material(Glb *glb, Colour colour)
{
    Text members = {0};
    text_print(&members, "\"pbrMetallicRoughness\":{\"metallicFactor\":0");
    json_add_floats(&members, "baseColorFactor",
                    (float[]){srgb_to_linear(colour.red), srgb_to_linear(colour.green),
                              srgb_to_linear(colour.blue), 1},
                    4);
    text_print(&members, "}");
    const uint32_t index = glb_share(glb, GLB_MATERIALS, members.bytes);
    text_free(&members);
    return index;
}

bool glb_texture(Glb *glb, const uint8_t *bytes, size_t size, uint32_t *index)
{
    const bool is_png = size > 4 && memcmp(bytes, "\x89PNG", 4) == 0;
    if (!is_png && !(size > 4 && memcmp(bytes, "\xff\xd8\xff", 3) == 0))
        return false;
    const uint32_t view = glb->counts[GLB_BUFFER_VIEWS]++;
    LIST_PUSH(glb->images, (GlbImage){view, bytes, size});
    const uint32_t image = glb_add(glb, GLB_IMAGES, "\"bufferView\":%u,\"mimeType\":\"image/%s\"",
                                   view, is_png ? "png" : "jpeg");
    *index = glb_add(glb, GLB_TEXTURES, "\"source\":%u", image);
    return true;
}

static uint32_t add_indices(Glb *glb, const GlbTriangles *triangles)
{
    const size_t count = triangles->indices.count;
    if (triangles->positions.count >= UINT16_MAX)
        return glb_accessor(glb, GLB_INDICES, triangles->indices.items, count);
    uint16_t *narrow = NEW(uint16_t, count);
    for (size_t i = 0; i < count; i++)
        narrow[i] = (uint16_t)triangles->indices.items[i];
    const uint32_t index = glb_accessor(glb, GLB_SHORT_INDICES, narrow, count);
    free(narrow);
    return index;
}

void glb_print_triangles(Glb *glb, const GlbTriangles *triangles, Colour colour, Text *out)
{
    glb_print_primitive(glb, triangles, glb_material(glb, colour), out);
}

void glb_print_primitive(Glb *glb, const GlbTriangles *triangles, uint32_t material, Text *out)
{
    const size_t count = triangles->positions.count;
    text_print(out, "\"material\":%u", material);
    text_print(out, ",\"indices\":%u", add_indices(glb, triangles));
    text_print(out, ",\"attributes\":{\"POSITION\":%u",
               glb_accessor(glb, GLB_POSITIONS, triangles->positions.items, count));
    text_print(out, ",\"NORMAL\":%u",
               glb_accessor(glb, GLB_NORMALS, triangles->normals.items, count));
    if (triangles->colours.count > 0)
        text_print(out, ",\"COLOR_0\":%u",
                   glb_accessor(glb, GLB_COLOURS, triangles->colours.items, count));
}

void glb_triangles_free(GlbTriangles *triangles)
{
    free(triangles->positions.items);
    free(triangles->normals.items);
    free(triangles->colours.items);
    free(triangles->indices.items);
}

typedef struct {
    const void *bytes;
    size_t size;
} GlbView;

typedef struct {
    Text json;
    GlbView *views;
    size_t view_count, data_size;
} GlbContents;

// One buffer view holds all the accessors of a kind.
static void lay_out_views(Glb *glb, GlbContents *contents)
{
    const size_t count = contents->view_count = glb->counts[GLB_BUFFER_VIEWS];
    GlbView *views = contents->views = POOL_NEW(&glb->pool, GlbView, count);
    const char **members = POOL_NEW(&glb->pool, const char *, count);
    for (size_t i = 0; i < glb->images.count; i++) {
        const GlbImage image = glb->images.items[i];
        views[image.view] = (GlbView){image.bytes, image.size};
    }
    for (GlbData kind = 0; kind < GLB_DATA_COUNT; kind++) {
        const uint32_t target = LAYOUTS[kind].target;
        if (glb->data[kind].length == 0)
            continue;
        views[glb->views[kind]] = (GlbView){glb->data[kind].bytes, glb->data[kind].length};
        if (target == FOR_VERTICES)
            members[glb->views[kind]] = pool_print(&glb->pool, ",\"target\":%u,\"byteStride\":%u",
                                                   target, LAYOUTS[kind].size);
        else if (target != 0)
            members[glb->views[kind]] = pool_print(&glb->pool, ",\"target\":%u", target);
    }
    for (size_t view = 0; view < count; view++) {
        glb_add(glb, GLB_BUFFER_VIEWS, "\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu%s",
                contents->data_size, views[view].size, members[view] != NULL ? members[view] : "");
        contents->data_size += views[view].size + -views[view].size % 4;
    }
}

// glTF allows no empty array.
static void print_array(const char *name, const Text *items, Text *out)
{
    if (items->length > 0)
        text_print(out, ",\"%s\":[%s]", name, items->bytes);
}

static void print_json(const Glb *glb, const char *extras, GlbContents *contents)
{
    static const char *const NAMES[] = {"nodes",     "meshes",      "materials", "skins",
                                        "accessors", "bufferViews", "images",    "textures",
                                        "channels",  "samplers"};
    Text *out = &contents->json;
    text_print(out,
               "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Throng " THRONG_VERSION
               "\"},\"scene\":0,\"scenes\":[{\"extras\":{%s}",
               extras);
    print_array("nodes", &glb->roots, out);
    text_print(out, "}]%s", glb->has_unlit ? ",\"extensionsUsed\":[\"KHR_materials_unlit\"]" : "");
    for (GlbArray array = 0; array < GLB_CHANNELS; array++)
        print_array(NAMES[array], &glb->arrays[array], out);
    if (glb->counts[GLB_CHANNELS] > 0) {
        text_print(out, ",\"animations\":[{\"name\":\"run\"");
        for (GlbArray array = GLB_CHANNELS; array < GLB_ARRAY_COUNT; array++)
            print_array(NAMES[array], &glb->arrays[array], out);
        text_print(out, "}]");
    }
    if (contents->data_size > 0)
        text_print(out, ",\"buffers\":[{\"byteLength\":%zu}]", contents->data_size);
    text_print(out, "}");
    text_add(out, "   ", -out->length % 4);
}

static uint64_t size_of(const GlbContents *contents)
{
    return 20 + contents->json.length + (contents->data_size > 0 ? 8 + contents->data_size : 0);
}

static bool write_chunks(void *context, FILE *file, Error *error)
{
    enum { MAGIC = 0x46546c67, JSON_CHUNK = 0x4e4f534a, DATA_CHUNK = 0x004e4942 };
    const GlbContents *contents = context;
    if (size_of(contents) > UINT32_MAX)
        return FAIL(error, FAULT_DATA, "a glTF file holds 4 GB at most; export less with --frames");
    const uint32_t header[] = {MAGIC, 2, (uint32_t)size_of(contents),
                               (uint32_t)contents->json.length, JSON_CHUNK};
    fwrite(header, sizeof header, 1, file);
    fwrite(contents->json.bytes, 1, contents->json.length, file);
    if (contents->data_size > 0)
        fwrite((uint32_t[]){(uint32_t)contents->data_size, DATA_CHUNK}, sizeof(uint32_t), 2, file);
    for (size_t i = 0; i < contents->view_count; i++) {
        fwrite(contents->views[i].bytes, 1, contents->views[i].size, file);
        fwrite("\0\0\0", 1, -contents->views[i].size % 4, file);
    }
    return true;
}

bool glb_write(Glb *glb, const char *extras, const char *path, uint64_t *size, Error *error)
{
    GlbContents contents = {0};
    lay_out_views(glb, &contents);
    print_json(glb, extras, &contents);
    *size = size_of(&contents);
    const bool ok = output_stream(path, write_chunks, &contents, error);
    text_free(&contents.json);
    return ok;
}
