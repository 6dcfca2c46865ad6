// A model's meshes, each where its node puts it, under the name that says most about it.
#include "base/maths.h"
#include "io/models/cloud_formats.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { FIRST_OWN_NODE = 1 }; // of the file; node 0 is the reader's

typedef struct {
    bool is_left_out;
    uint32_t named;  // the nearest node, this one or above, whose name is not automatic; or 0
    uint32_t parts;  // at it or under it
    uint32_t object; // its index among the cloud's names, plus 1
} NodeUse;

bool object_name_is_automatic(const char *name)
{
    static const char *const STEMS[] = {"",       "node",          "nodes",    "mesh",     "meshes",
                                        "object", "defaultobject", "cube",     "cylinder", "sphere",
                                        "plane",  "primitive",     "geometry", "default",  "group",
                                        "box",    "shape",         "root",     "empty"};
    const size_t length = strcspn(name, "0123456789._-[# ");
    if (name[length + strspn(name + length, "0123456789._-[]# ")] != '\0')
        return false;
    for (size_t i = 0; i < COUNT_OF(STEMS); i++) {
        if (strlen(STEMS[i]) == length && strncasecmp(name, STEMS[i], length) == 0)
            return true;
    }
    return false;
}

static bool is_agent(const char *name)
{
    static const char AGENT[] = "agent_";
    if (strncmp(name, AGENT, strlen(AGENT)) != 0)
        return false;
    const char *id = name + strlen(AGENT);
    return *id != '\0' && id[strspn(id, "-0123456789")] == '\0';
}

static bool is_scenery_named(const Asset *asset, const AssetNode *node, const char *name)
{
    return strcmp(node->name, name) == 0 && strcmp(asset->nodes[node->parent].name, "scenery") == 0;
}

// Where an export has a `floor`, it is of a room whose pieces have their own names, and its
// `structures` are the trees that the viewer puts around a park.
static bool is_added_by_export(const Asset *asset, const AssetNode *node, bool has_floor)
{
    return is_agent(node->name) || is_scenery_named(asset, node, "land") ||
           (has_floor && is_scenery_named(asset, node, "structures"));
}

static NodeUse *survey_nodes(const Asset *asset)
{
    NodeUse *uses = NEW(NodeUse, asset->node_count);
    for (uint32_t i = 0; i < asset->part_count; i++)
        uses[asset->parts[i].node].parts++;
    bool has_floor = false;
    for (uint32_t i = asset->node_count; i-- > FIRST_OWN_NODE;) {
        uses[asset->nodes[i].parent].parts += uses[i].parts;
        has_floor |= is_scenery_named(asset, &asset->nodes[i], "floor");
    }
    for (uint32_t i = FIRST_OWN_NODE; i < asset->node_count; i++) {
        const AssetNode *node = &asset->nodes[i];
        uses[i].is_left_out =
            uses[node->parent].is_left_out || is_added_by_export(asset, node, has_floor);
        // The name of the whole, such as "bedroom.obj", is no object's.
        const bool is_whole = uses[i].parts == asset->part_count;
        uses[i].named =
            is_whole || object_name_is_automatic(node->name) ? uses[node->parent].named : i;
    }
    return uses;
}

static uint32_t object_of(const Asset *asset, AssetPart part, NodeUse *uses, Cloud *cloud)
{
    if (uses[part.node].parts == asset->part_count)
        return CLOUD_NO_OBJECT;
    const char *mesh_name = asset->meshes[part.mesh].name;
    const bool takes_mesh_name =
        uses[part.node].named != part.node && !object_name_is_automatic(mesh_name);
    const uint32_t node =
        takes_mesh_name || uses[part.node].named == 0 ? part.node : uses[part.node].named;
    if (uses[node].object == 0) {
        Text name = {0};
        text_print(&name, "%s", takes_mesh_name ? mesh_name : asset->nodes[node].name);
        LIST_PUSH(cloud->names, name.bytes);
        uses[node].object = (uint32_t)cloud->names.count;
    }
    return uses[node].object - 1;
}

static uint8_t encode_srgb(float linear)
{
    return cloud_colour_byte(
        255 * (linear <= 0.0031308F ? 12.92 * linear
                                    : 1.055 * portable_exp(portable_log(linear) / 2.4) - 0.055));
}

// In doubles, since a node may carry a survey's offset.
static CloudPoint placed(const Axes3 *frame, Vec3 position)
{
    const Vec3 turned = axes_turn(frame, position);
    return (CloudPoint){(double)frame->origin.x + turned.x, (double)frame->origin.y + turned.y,
                        (double)frame->origin.z + turned.z};
}

static void add_part(const Asset *asset, AssetPart part, uint32_t object, bool is_coloured,
                     Cloud *cloud)
{
    const AssetMesh *mesh = &asset->meshes[part.mesh];
    const uint32_t first = (uint32_t)cloud->points.count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const AssetVertex *vertex = &mesh->vertices[i];
        const Axes3 frame = asset_vertex_frame(asset, part, vertex);
        CloudColour colour = {0};
        if (is_coloured)
            colour = (CloudColour){encode_srgb(vertex->colour[0]), encode_srgb(vertex->colour[1]),
                                   encode_srgb(vertex->colour[2])};
        cloud_add(cloud, placed(&frame, vertex->position), NULL, is_coloured ? &colour : NULL,
                  &object);
    }
    for (size_t i = 0; i < mesh->triangle_count && cloud->halvings == 0; i++) {
        const uint32_t *corners = &mesh->indices[3 * i];
        LIST_PUSH(
            cloud->triangles,
            (CloudTriangle){{first + corners[0], first + corners[1], first + corners[2]}, object});
    }
}

static bool has_coloured_points(const Asset *asset)
{
    for (const AssetMesh *mesh = asset->meshes; mesh < asset->meshes + asset->mesh_count; mesh++) {
        for (uint32_t i = 0; i < mesh->vertex_count && mesh->triangle_count == 0; i++) {
            const float *colour = mesh->vertices[i].colour;
            if (colour[0] + colour[1] + colour[2] < 3)
                return true;
        }
    }
    return false;
}

void cloud_take_asset(const Asset *asset, Cloud *cloud)
{
    NodeUse *uses = survey_nodes(asset);
    const bool is_coloured = has_coloured_points(asset);
    for (uint32_t i = 0; i < asset->part_count; i++) {
        const AssetPart part = asset->parts[i];
        if (!uses[part.node].is_left_out)
            add_part(asset, part, object_of(asset, part, uses, cloud), is_coloured, cloud);
    }
    memcpy(cloud->origin, asset->origin, sizeof cloud->origin);
    cloud->has_floats = true;
    free(uses);
}
