#include "view/export/glb_scan.h"

#include "view/scenery/scene_scan.h"

#include <stdlib.h>

enum { MODE_POINTS = 0 };

// The part under the cut, and the one that hides it from above.
enum { OPEN_ROOM, CEILING, SECTION_COUNT };

static uint32_t add_material(Glb *glb, uint32_t texture, bool is_masked, bool is_baked)
{
    glb->has_unlit |= is_baked;
    return glb_share(
        glb, GLB_MATERIALS,
        pool_print(&glb->pool,
                   "\"doubleSided\":true,\"pbrMetallicRoughness\":{\"metallicFactor\":0%s}%s%s",
                   texture != ASSET_NONE
                       ? pool_print(&glb->pool, ",\"baseColorTexture\":{\"index\":%u}", texture)
                       : "",
                   is_masked ? ",\"alphaMode\":\"MASK\"" : "",
                   is_baked ? ",\"extensions\":{\"KHR_materials_unlit\":{}}" : ""));
}

static uint16_t short_share(float share)
{
    return (uint16_t)lrintf(clamp_float(share, 0, 1) * UINT16_MAX);
}

typedef struct {
    float u, v;
} TexturePlace;

// The triangles of one image in one section, with the vertices that they use.
typedef struct {
    GlbTriangles triangles;
    LIST(TexturePlace) places;
    bool is_masked;
} ScanPrimitive;

static void take_vertex(ScanPrimitive *primitive, const TexturedVertex *vertex)
{
    GlbTriangles *triangles = &primitive->triangles;
    LIST_PUSH(triangles->positions, glb_vector(vertex->at));
    LIST_PUSH(triangles->normals, glb_vector(vec3_unit_or(vertex->normal, (Vec3){0, 0, 1})));
    LIST_PUSH(triangles->colours,
              (GlbColour){{short_share(vertex->colour[0]), short_share(vertex->colour[1]),
                           short_share(vertex->colour[2]), short_share(vertex->opacity)}});
    LIST_PUSH(primitive->places, (TexturePlace){vertex->uv[0], vertex->uv[1]});
    primitive->is_masked |= vertex->opacity != OPAQUE;
}

// `numbers` has a 0 for each vertex, before and after.
static ScanPrimitive gather(const TexturedMesh *mesh, TextureRun run, float cut_height,
                            bool is_ceiling, uint32_t *numbers)
{
    ScanPrimitive primitive = {0};
    const uint32_t *indices = mesh->indices + run.first;
    for (size_t first = 0; first < run.count; first += 3) {
        float lowest = INFINITY;
        for (size_t i = first; i < first + 3; i++)
            lowest = min_float(lowest, mesh->vertices[indices[i]].at.z);
        for (size_t i = first; i < first + 3 && (lowest > cut_height) == is_ceiling; i++) {
            if (numbers[indices[i]] == 0) {
                take_vertex(&primitive, &mesh->vertices[indices[i]]);
                numbers[indices[i]] = (uint32_t)primitive.places.count;
            }
            LIST_PUSH(primitive.triangles.indices, numbers[indices[i]] - 1);
        }
    }
    for (size_t i = 0; i < run.count; i++)
        numbers[indices[i]] = 0;
    return primitive;
}

static uint32_t texture_of(Glb *glb, const TexturedMesh *mesh, TextureRun run, Text *notes)
{
    uint32_t texture = ASSET_NONE;
    const AssetImage *image = run.image != ASSET_NONE ? &mesh->asset->images[run.image] : NULL;
    if (image != NULL &&
        (image->width > 0 || !glb_texture(glb, image->bytes, image->size, &texture)))
        text_print(notes, "%s: the texture '%.100s' is left out; save it as PNG or JPEG\n",
                   mesh->path, image->name);
    return texture;
}

static void print_mesh(Glb *glb, const SceneScan *scan, Text primitives[SECTION_COUNT], Text *notes)
{
    const TexturedMesh *mesh = scan->mesh;
    uint32_t *numbers = NEW(uint32_t, mesh->vertex_count);
    for (const TextureRun *run = mesh->runs; run < mesh->runs + mesh->run_count; run++) {
        const uint32_t texture = texture_of(glb, mesh, *run, notes);
        for (size_t section = 0; section < SECTION_COUNT; section++) {
            ScanPrimitive own = gather(mesh, *run, scan->cut_height, section == CEILING, numbers);
            Text *out = &primitives[section];
            if (own.places.count > 0) {
                text_print(out, "%s{", out->length > 0 ? "," : "");
                glb_print_primitive(glb, &own.triangles,
                                    add_material(glb, texture, own.is_masked, scan->is_baked), out);
                if (texture != ASSET_NONE)
                    text_print(
                        out, ",\"TEXCOORD_0\":%u",
                        glb_accessor(glb, GLB_TEXTURE_PLACES, own.places.items, own.places.count));
                text_print(out, "}}");
            }
            glb_triangles_free(&own.triangles);
            free(own.places.items);
        }
    }
    free(numbers);
}

static void print_cloud(Glb *glb, const SceneScan *scan, Text primitives[SECTION_COUNT])
{
    Vec3 *positions = NEW(Vec3, scan->dot_count);
    GlbColour *colours = NEW(GlbColour, scan->dot_count);
    for (size_t section = 0; section < SECTION_COUNT; section++) {
        size_t count = 0;
        for (const ScanDot *dot = scan->dots; dot < scan->dots + scan->dot_count; dot++) {
            if ((dot->at.z > scan->cut_height) != (section == CEILING))
                continue;
            positions[count] = glb_vector(dot->at);
            colours[count++] = glb_colour(dot->colour);
        }
        if (count == 0)
            continue;
        const uint32_t places = glb_accessor(glb, GLB_POSITIONS, positions, count);
        text_print(&primitives[section],
                   "{\"mode\":%d,\"material\":%u,\"attributes\":{\"POSITION\":%u,\"COLOR_0\":%u}}",
                   MODE_POINTS, add_material(glb, ASSET_NONE, false, true), places,
                   glb_accessor(glb, GLB_COLOURS, colours, count));
    }
    free(positions);
    free(colours);
}

void glb_add_own_scene(Glb *glb, const SceneMesh *scene, Vec3 offset, Text *notes)
{
    const SceneScan model = {scene->model, .cut_height = INFINITY};
    const SceneScan *scan = scene->scan != NULL ? scene->scan : &model;
    const char *const names[SECTION_COUNT] = {scan == &model ? "site" : "scan", "scan_ceiling"};
    Text primitives[SECTION_COUNT] = {{0}};
    if (scan->mesh != NULL)
        print_mesh(glb, scan, primitives, notes);
    else
        print_cloud(glb, scan, primitives);
    const Vec3 at = glb_vector(offset);
    Text place = {0};
    json_add_floats(&place, "translation", (float[]){at.x, at.y, at.z}, 3);
    for (size_t section = 0; section < SECTION_COUNT; section++) {
        if (primitives[section].length == 0)
            continue;
        const uint32_t mesh =
            glb_add(glb, GLB_MESHES, "\"primitives\":[%s]", primitives[section].bytes);
        json_add_index(&glb->roots, glb_add(glb, GLB_NODES, "\"name\":\"%s\",\"mesh\":%u%s",
                                            names[section], mesh, place.bytes));
        text_free(&primitives[section]);
    }
    text_free(&place);
}
