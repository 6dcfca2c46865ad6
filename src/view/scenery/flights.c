// Stairs, ramps and escalators, and the railings beside drops.
#include "view/scenery/scene_builder.h"

enum { RAMP_STRIPS = 8, MOST_RAILING_POSTS = 400, BISECTIONS = 24 };

static const float RAIL_HEIGHT = 1;
static const float POST_SPACING = 1.2F;
static const float SOFFIT_DEPTH = 0.3F; // m under the slope

typedef struct {
    uint32_t tread, riser, side;
} FlightColours;

static const FlightColours COLOURS[] = {[FLIGHT_STAIRS] = {0xcfc8ba, 0x8f887c, 0x9c978d},
                                        [FLIGHT_RAMP] = {0xa9b0a6, 0xa9b0a6, 0x9c978d},
                                        [FLIGHT_ESCALATOR] = {0x7d8288, 0x3d4145, 0xb9c2c9}};

// Upright and seen from both sides, from `low` to `high` above a sloping line.
static void add_band(MeshBuilder mesh, Vec3 from, Vec3 to, float low, float high)
{
    const Vec3 a = {from.x, from.y, from.z + low};
    const Vec3 b = {to.x, to.y, to.z + low};
    const Vec3 c = {to.x, to.y, to.z + high};
    const Vec3 d = {from.x, from.y, from.z + high};
    mesh_quad(mesh, a, b, c, d);
    mesh_quad(mesh, d, c, b, a);
}

// It has a top too, so that it shows from straight above.
static void add_rail(MeshBuilder mesh, Vec3 from, Vec3 to, float height)
{
    const Edge line = {{from.x, from.y}, {to.x, to.y}};
    const Vec3 left = vec3_at(vec_scale(vec_left(edge_direction(line)), 0.02F), 0);
    const Vec3 up = {0, 0, height};
    add_band(mesh, from, to, height - 0.05F, height);
    mesh_quad(mesh, vec3_add(vec3_sub(from, left), up), vec3_add(vec3_sub(to, left), up),
              vec3_add(vec3_add(to, left), up), vec3_add(vec3_add(from, left), up));
}

void railing_add(MeshBuilder mesh, Vec3 from, Vec3 to, float height)
{
    const Vec3 along = vec3_sub(to, from);
    const Vec2 facing = vec_unit_or((Vec2){along.x, along.y}, (Vec2){1, 0});
    const uint32_t bays =
        (uint32_t)clamp_float(roundf(vec3_length(along) / POST_SPACING), 1, MOST_RAILING_POSTS);
    add_rail(mesh, from, to, height);
    add_band(mesh, from, to, 0.48F * height, 0.51F * height);
    for (uint32_t i = 0; i <= bays; i++) {
        const Vec3 foot = vec3_step(from, along, (float)i / (float)bays);
        Vec2 corners[4];
        plot_corners((GroundRectangle){{foot.x, foot.y}, facing, 0.018F, 0.018F}, corners);
        for (size_t side = 0; side < COUNT_OF(corners); side++)
            mesh_wall(mesh, (Edge){corners[side], corners[(side + 1) % 4]}, foot.z,
                      foot.z + height);
    }
}

// The point of a side at which a walker has climbed this share. Unless the flight's ends are
// parallel, that is not the same share of the side.
static Vec2 point_at_share(const SceneMesh *scene, const Flight *plan, Edge side, float share)
{
    float low = 0;
    float high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        const float middle = (low + high) / 2;
        const Point at = point_from_local(vec_mix(side.from, side.to, middle), scene->origin);
        *(flight_share_at(plan, at) < share ? &low : &high) = middle;
    }
    return vec_mix(side.from, side.to, low);
}

// From left to right, for someone who goes up.
static Edge line_across(const SceneMesh *scene, uint32_t index, float share)
{
    const Vec2 *at = scene->flights[index].corners;
    const Flight *plan = &scene->building.flights[index];
    return (Edge){point_at_share(scene, plan, (Edge){at[0], at[3]}, share),
                  point_at_share(scene, plan, (Edge){at[1], at[2]}, share)};
}

static void add_deck(MeshBuilder mesh, Edge near, float near_z, Edge far, float far_z)
{
    mesh_quad(mesh, vec3_at(near.from, near_z), vec3_at(near.to, near_z), vec3_at(far.to, far_z),
              vec3_at(far.from, far_z));
}

static void add_steps(SceneBuilder *builder, uint32_t index, FlightColours colours)
{
    const SceneMesh *scene = builder->scene;
    const SceneFlight *flight = &scene->flights[index];
    const MeshBuilder tread =
        scene_builder_mesh(builder, LAYER_SOLID, colours.tread, MATERIAL_PLAIN);
    const MeshBuilder riser = mesh_with(tread, colours.riser, MATERIAL_PLAIN);
    const float count = (float)flight->risers;
    const float rise = (flight->top - flight->bottom) / count;
    Edge near = line_across(scene, index, 0);
    for (uint32_t i = 0; i <= flight->risers; i++) {
        const Edge far = line_across(scene, index, min_float(((float)i + 0.5F) / count, 1));
        // A dark nosing tells the steps apart from above.
        const Edge nosing = {vec_mix(near.from, far.from, 0.15F), vec_mix(near.to, far.to, 0.15F)};
        const float z = rise * (float)i;
        add_deck(riser, near, z, nosing, z);
        add_deck(tread, nosing, z, far, z);
        if (i < flight->risers)
            mesh_wall(riser, far, z, z + rise);
        near = far;
    }
}

static void add_slope_of_ramp(SceneBuilder *builder, uint32_t index, FlightColours colours)
{
    const SceneMesh *scene = builder->scene;
    const float rise = scene->flights[index].top - scene->flights[index].bottom;
    for (uint32_t i = 0; i < RAMP_STRIPS; i++) {
        const float from = (float)i / RAMP_STRIPS;
        const float to = (float)(i + 1) / RAMP_STRIPS;
        add_deck(scene_builder_mesh(builder, LAYER_SOLID, colours.tread, MATERIAL_PLASTER),
                 line_across(scene, index, from), rise * from, line_across(scene, index, to),
                 rise * to);
    }
}

// A plate that closes any gap between the end of a flight and its floor, just under both.
static void add_threshold(MeshBuilder mesh, Edge end, float z)
{
    const Vec2 ahead = vec_scale(vec_left(edge_direction(end)), FLIGHT_THRESHOLD);
    mesh_strip(mesh, (Edge){vec_sub(end.from, ahead), vec_sub(end.to, ahead)}, end, z - 0.02F);
}

static void add_flight(SceneBuilder *builder, uint32_t index)
{
    const SceneFlight *flight = &builder->scene->flights[index];
    const FlightKind kind = builder->scene->building.flights[index].kind;
    const Vec2 *at = flight->corners;
    const float rise = flight->top - flight->bottom;
    const MeshBuilder side =
        scene_builder_mesh(builder, LAYER_SOLID, COLOURS[kind].side, MATERIAL_PLAIN);
    (flight->risers > 0 ? add_steps : add_slope_of_ramp)(builder, index, COLOURS[kind]);
    add_deck(side, (Edge){at[1], at[0]}, -SOFFIT_DEPTH, (Edge){at[2], at[3]}, rise - SOFFIT_DEPTH);
    add_threshold(side, (Edge){at[0], at[1]}, 0);
    add_threshold(side, (Edge){at[2], at[3]}, rise);
    for (size_t i = 0; i < 2; i++) {
        const Vec3 from = vec3_at(at[i], 0);
        const Vec3 to = vec3_at(at[3 - i], rise);
        add_band(side, from, to, -SOFFIT_DEPTH, kind == FLIGHT_ESCALATOR ? 0.85F : 0.12F);
        if (kind == FLIGHT_ESCALATOR)
            add_rail(mesh_with(side, 0x1e2022, MATERIAL_PLAIN), from, to, 0.9F);
        else
            railing_add(mesh_with(side, RAILING_COLOUR, MATERIAL_PLAIN), from, to, RAIL_HEIGHT);
    }
}

void flights_add(SceneBuilder *builder)
{
    const SceneMesh *scene = builder->scene;
    for (uint32_t i = 0; i < scene->building.flight_count; i++) {
        const FlightEnd *ends = scene->building.flights[i].ends;
        add_flight(builder, i);
        grounding_settle(builder, scene->flights[i].bottom, ends[FLIGHT_BOTTOM].level,
                         ends[FLIGHT_TOP].level);
    }
}
