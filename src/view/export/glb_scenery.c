#include "view/export/glb_scenery.h"

#include "base/hash.h"
#include "base/json.h"

#include <stdlib.h>

static const Colour WHITE = {1, 1, 1};
static const Colour GRASS = {0.535F, 0.58F, 0.42F}; // the mean of the viewer's pattern
static const float LAND_MARGIN = 100;               // m beyond the floor

// glTF cannot say which of two surfaces in one place shows, so they are this far apart, in metres.
static const float LAYER_GAP = 0.004F;

// `crowdrun site` knows the word "walkable". The shade is left to the engine's own lighting.
static const struct {
    const char *name;
    float rank;
} LAYERS[LAYER_COUNT] = {
    [LAYER_LAND] = {"land", -3},
    [LAYER_UNDERLAY] = {"verges", -2},
    [LAYER_WATER] = {"water", -1},
    [LAYER_FLOOR] = {"walkable", 0},
    [LAYER_OVERLAY] = {"paint", 1},
    [LAYER_MARKS] = {"marks", 2},
    [LAYER_SHELL] = {"walls_and_ceiling", 0},
    [LAYER_SOLID] = {"structures", 0},
};

typedef struct {
    GlbTriangles triangles;
    HashTable known; // from a vertex's hash to its index plus 1
    Pool pool;
} WeldedMesh;

static void add_vertex(WeldedMesh *mesh, const SceneVertex *vertex, float lift)
{
    Colour colour = vertex->colour;
    if (vertex->material == MATERIAL_GRASS)
        colour =
            (Colour){colour.red * GRASS.red, colour.green * GRASS.green, colour.blue * GRASS.blue};
    const Vec3 place[] = {glb_vector(vec3_add(vertex->at, (Vec3){0, 0, lift})),
                          glb_vector(vec3_unit_or(vertex->normal, (Vec3){0, 0, 1}))};
    const GlbColour paint = glb_colour(colour);
    unsigned char bytes[sizeof place + sizeof paint];
    memcpy(bytes, place, sizeof place);
    memcpy(bytes + sizeof place, &paint, sizeof paint);
    const uint64_t hash = hash_add(HASH_START, bytes, sizeof bytes);
    const size_t slot = hash_table_add(&mesh->known, hash | 1);
    GlbTriangles *triangles = &mesh->triangles;
    if (mesh->known.values[slot] == 0) {
        LIST_PUSH(triangles->positions, place[0]);
        LIST_PUSH(triangles->normals, place[1]);
        LIST_PUSH(triangles->colours, paint);
        mesh->known.values[slot] = (uint32_t)triangles->positions.count;
    }
    LIST_PUSH(triangles->indices, mesh->known.values[slot] - 1);
}

static bool starts_colour(const SceneVertex *vertices, size_t i)
{
    return i > 0 && (vertices[i].colour.red != vertices[i - 1].colour.red ||
                     vertices[i].colour.green != vertices[i - 1].colour.green);
}

// Takes the vertices of one level, or all for NO_LEVEL. Returns false if there are none.
static bool add_mesh(Glb *glb, const SceneVertex *vertices, size_t count, SceneLayer layer,
                     uint32_t level, uint32_t *index)
{
    // In these layers each patch lies over those before it.
    const bool is_stacked = layer == LAYER_UNDERLAY || layer == LAYER_OVERLAY;
    size_t patches = 1;
    for (size_t i = 0; is_stacked && i < count; i++)
        patches += starts_colour(vertices, i);
    WeldedMesh mesh = {0};
    mesh.known = hash_table_create(HASH_WITH_VALUES, &mesh.pool);
    for (size_t i = 0, patch = 0; i < count; i++) {
        patch += is_stacked && starts_colour(vertices, i);
        if (level == NO_LEVEL || (uint32_t)vertices[i - i % 3].levels / LEVEL_SET_SIZE == level)
            add_vertex(&mesh, &vertices[i],
                       LAYER_GAP * (LAYERS[layer].rank + (float)patch / (float)patches));
    }
    const bool has_any = mesh.triangles.indices.count > 0;
    if (has_any) {
        Text primitive = {0};
        glb_print_triangles(glb, &mesh.triangles, WHITE, &primitive);
        *index = glb_add(glb, GLB_MESHES, "\"primitives\":[{%s}}]", primitive.bytes);
        text_free(&primitive);
    }
    glb_triangles_free(&mesh.triangles);
    pool_free(&mesh.pool);
    return has_any;
}

static void add_layers(Glb *glb, const SceneMesh *scene, uint32_t level, Text *children)
{
    for (SceneLayer layer = 0; layer < LAYER_COUNT; layer++) {
        uint32_t mesh = 0;
        if (LAYERS[layer].name != NULL &&
            add_mesh(glb, scene->vertices.items + scene->starts[layer],
                     scene_layer_size(scene, layer), layer, level, &mesh))
            json_add_index(children, glb_add(glb, GLB_NODES, "\"name\":\"%s\",\"mesh\":%u",
                                             LAYERS[layer].name, mesh));
    }
}

static void add_named(Glb *glb, const char *name, const SceneVertex *vertices, size_t count,
                      SceneLayer layer, Text *children)
{
    uint32_t mesh = 0;
    Text quoted = {0};
    json_add_string(&quoted, name);
    if (add_mesh(glb, vertices, count, layer, NO_LEVEL, &mesh))
        json_add_index(children,
                       glb_add(glb, GLB_NODES, "\"name\":%s,\"mesh\":%u", quoted.bytes, mesh));
    text_free(&quoted);
}

// Programs find a node by its name, so a second chair is chair.001, as Blender would have it.
static const char *unique_name(const SceneMesh *scene, const ScenePiece *piece, Pool *pool)
{
    size_t earlier = 0;
    for (const ScenePiece *other = scene->pieces.items; other < piece; other++)
        earlier += strcmp(other->name, piece->name) == 0;
    return earlier > 0 ? pool_print(pool, "%s.%03zu", piece->name, earlier) : piece->name;
}

// The cut ends of the walls are for the viewer, which looks in over them.
static void add_shell(Glb *glb, const SceneMesh *scene, const char *name, Material material,
                      Text *children)
{
    const SceneVertex *shell = scene->vertices.items + scene->starts[LAYER_SHELL];
    SceneVertices chosen = {0};
    for (size_t i = 0; i < scene_layer_size(scene, LAYER_SHELL); i++) {
        if (shell[i].material == (float)material)
            LIST_PUSH(chosen, shell[i]);
    }
    add_named(glb, name, chosen.items, chosen.count, LAYER_SHELL, children);
    free(chosen.items);
}

static void add_room(Glb *glb, const SceneMesh *scene, Text *children)
{
    size_t taken[LAYER_COUNT] = {0};
    for (size_t i = 0; i < scene->pieces.count; i++) {
        const ScenePiece *piece = &scene->pieces.items[i];
        add_named(glb, unique_name(scene, piece, &glb->pool),
                  scene->vertices.items + scene->starts[piece->layer] + piece->first,
                  piece->end - piece->first, piece->layer, children);
        taken[piece->layer] = piece->end;
    }
    add_shell(glb, scene, "walls", MATERIAL_ROOM_WALL, children);
    add_shell(glb, scene, "ceiling", MATERIAL_CEILING, children);
    for (SceneLayer layer = 0; layer < LAYER_COUNT; layer++) {
        if (LAYERS[layer].name != NULL && layer != LAYER_SHELL)
            add_named(glb, layer == LAYER_FLOOR ? "floor" : LAYERS[layer].name,
                      scene->vertices.items + scene->starts[layer] + taken[layer],
                      scene_layer_size(scene, layer) - taken[layer], layer, children);
    }
}

static void add_level(Glb *glb, const SceneMesh *scene, uint32_t level, Text *siblings)
{
    Text children = {0};
    Text name = {0};
    add_layers(glb, scene, level, &children);
    json_add_string(&name, pool_print(&glb->pool, "level_%s", scene->building.levels[level].name));
    if (children.length > 0)
        json_add_index(siblings, glb_add(glb, GLB_NODES, "\"name\":%s,\"children\":[%s]",
                                         name.bytes, children.bytes));
    text_free(&children);
    text_free(&name);
}

// The viewer's flat land has no triangles and no edge.
static void add_flat_land(Glb *glb, const SceneMesh *scene, Text *children)
{
    const Vec2 low = vec_sub(scene->floor.low, (Vec2){LAND_MARGIN, LAND_MARGIN});
    const Vec2 high = vec_add(scene->floor.high, (Vec2){LAND_MARGIN, LAND_MARGIN});
    const Vec2 corners[] = {low, {high.x, low.y}, high, low, high, {low.x, high.y}};
    SceneVertex vertices[COUNT_OF(corners)];
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        vertices[i] =
            (SceneVertex){vec3_at(corners[i], 0),
                          {0, 0, 1},
                          .colour = scene->is_built_up ? colour_of(BUILT_UP_COLOUR) : GRASS};
    uint32_t mesh = 0;
    add_mesh(glb, vertices, COUNT_OF(vertices), LAYER_LAND, NO_LEVEL, &mesh);
    json_add_index(children, glb_add(glb, GLB_NODES, "\"name\":\"land\",\"mesh\":%u", mesh));
}

static void print_translation(Vec3 plan, Text *out)
{
    const Vec3 at = glb_vector(plan);
    json_add_floats(out, "translation", (float[]){at.x, at.y, at.z}, 3);
}

static void add_chairs(Glb *glb, const SceneMesh *scene, Text *children)
{
    uint32_t mesh = 0;
    if (scene->seats.count == 0 ||
        !add_mesh(glb, scene->vertices.items + scene->starts[LAYER_CHAIR],
                  scene_layer_size(scene, LAYER_CHAIR), LAYER_CHAIR, NO_LEVEL, &mesh))
        return;
    for (size_t i = 0; i < scene->seats.count; i++) {
        const SceneSeat seat = scene->seats.items[i];
        const Vec2 half = vec_at_degrees(portable_degrees(seat.facing.x, seat.facing.y) / 2);
        Text place = {0};
        print_translation(vec3_at(seat.at, seat.z), &place);
        json_add_floats(&place, "rotation", (float[]){0, half.y, 0, half.x}, 4);
        json_add_index(children, glb_add(glb, GLB_NODES, "\"name\":\"chair_%zu\",\"mesh\":%u%s", i,
                                         mesh, place.bytes));
        text_free(&place);
    }
}

void glb_add_scenery(Glb *glb, const SceneMesh *scene, Vec3 offset)
{
    Text children = {0};
    for (uint32_t level = 0; level < scene->building.level_count; level++)
        add_level(glb, scene, level, &children);
    if (scene->is_placement)
        add_room(glb, scene, &children);
    else if (!scene_has_levels(scene))
        add_layers(glb, scene, NO_LEVEL, &children);
    if (scene->is_outdoors && scene_layer_size(scene, LAYER_LAND) == 0)
        add_flat_land(glb, scene, &children);
    add_chairs(glb, scene, &children);
    Text place = {0};
    print_translation(offset, &place);
    if (children.length > 0)
        json_add_index(&glb->roots,
                       glb_add(glb, GLB_NODES, "\"name\":\"scenery\",\"children\":[%s]%s",
                               children.bytes, place.bytes));
    text_free(&place);
    text_free(&children);
}
