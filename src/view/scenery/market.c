// What stands at a village's sites. The simulation knows none of it, so all but the rack at a
// merchant's back is ankle-high or overhead.
#include "view/scenery/scene_builder.h"

enum { KIND, X, Y, RADIUS, HEADING, FIELD_COUNT };
enum { MOST_DETAILED_SITES = 2000 }; // later ones have no crops, wares or straw

static const Field FIELDS[FIELD_COUNT] = {
    [KIND] = {"kind", .is_words = true, .is_required = true},
    [X] = {"x", .is_required = true, .low = -INFINITY, .high = INFINITY},
    [Y] = {"y", .is_required = true, .low = -INFINITY, .high = INFINITY},
    [RADIUS] = {"radius", .low = 0, .high = 1000},
    [HEADING] = {"heading", .low = -360, .high = 360},
};

static const uint32_t CLOTHS[] = {0xb5483a, 0x3f6a94, 0xc9973a, 0x5d8250};
static const uint32_t WARES[] = {0xd9822b, 0xa8352f, 0x8aa33f, 0xd8c070};
static const uint32_t WOOD = 0x86643f;

static float room_round(const SceneBuilder *builder, Vec2 at, float most)
{
    return is_on_floor(builder, at) ? edge_grid_clearance(&builder->walls, at, most, NULL) : 0;
}

static void add_awning(MeshBuilder cloth, GroundRectangle site)
{
    for (uint32_t stripe = 0; stripe < 7; stripe++) {
        const float left = 0.28F * ((float)stripe - 3.5F);
        const MeshBuilder dyed =
            stripe % 2 == 0 ? cloth : mesh_with(cloth, 0xefe6d0, MATERIAL_PLAIN);
        const Vec3 a = vec3_at(plot_point(site, 0.45F, left), 2.2F);
        const Vec3 b = vec3_at(plot_point(site, 0.45F, left + 0.28F), 2.2F);
        const Vec3 c = vec3_at(plot_point(site, -0.9F, left + 0.28F), 2.55F);
        const Vec3 d = vec3_at(plot_point(site, -0.9F, left), 2.55F);
        mesh_quad(dyed, a, b, c, d);
        mesh_quad(dyed, d, c, b, a);
    }
}

static void add_stall(SceneBuilder *builder, GroundRectangle site, bool is_detailed)
{
    Random random = random_at(site.middle);
    const MeshBuilder wood = scene_builder_mesh(builder, LAYER_SOLID, WOOD, MATERIAL_PLASTER);
    const GroundRectangle rack = plot_part(site, -0.42F, 0, 0.12F, 0.45F);
    add_awning(mesh_with(wood, RANDOM_ITEM(&random, CLOTHS), MATERIAL_PLAIN), site);
    mesh_box(wood, plot_part(rack, 0, -rack.width, 0.03F, 0.03F), 0, 2.4F);
    mesh_box(wood, plot_part(rack, 0, rack.width, 0.03F, 0.03F), 0, 2.4F);
    for (uint32_t shelf = 0; is_detailed && shelf < 3; shelf++) {
        const float top = 0.45F + 0.42F * (float)shelf;
        const MeshBuilder ware = mesh_with(wood, RANDOM_ITEM(&random, WARES), MATERIAL_PLAIN);
        mesh_box(wood, rack, top - 0.07F, top);
        for (int32_t i = -2; i <= 2; i++)
            mesh_ball(ware, vec3_at(plot_point(rack, 0, 0.165F * (float)i), top + 0.06F), 0.08F,
                      0.075F);
    }
}

static void add_plant(MeshBuilder leaves, Vec2 at, Random *random)
{
    const double turn = 360 * random_uniform(random);
    for (uint32_t leaf = 0; leaf < 5; leaf++) {
        const Vec2 out = vec_at_degrees(turn + 72 * leaf);
        const Vec3 tip = vec3_at(vec_step(at, out, 0.2F), random_between(random, 0.12F, 0.22F));
        const Vec3 left = vec3_at(vec_step(at, vec_left(out), 0.08F), 0);
        const Vec3 right = vec3_at(vec_step(at, vec_left(out), -0.08F), 0);
        mesh_triangle(leaves, left, right, tip);
        mesh_triangle(leaves, right, left, tip);
    }
}

static void add_crops(SceneBuilder *builder, GroundRectangle site)
{
    Random random = random_at(site.middle);
    const MeshBuilder soil = scene_builder_mesh(builder, LAYER_MARKS, 0x8f7452, MATERIAL_FOLIAGE);
    for (int32_t row = -5; row <= 5; row++) {
        for (int32_t step = -8; step <= 8; step++) {
            const GroundRectangle bed =
                plot_part(site, 0.5F * (float)step, 0.8F * (float)row, 0.25F, 0.4F);
            if (room_round(builder, bed.middle, 0.5F) < 0.5F)
                continue;
            Vec2 at[4];
            plot_corners(bed, at);
            mesh_strip(soil, (Edge){at[0], at[1]}, (Edge){at[3], at[2]}, 0);
            if (vec_distance(bed.middle, site.middle) > 0.4F)
                add_plant(scene_builder_mesh(builder, LAYER_SOLID, 0x6f9a42, MATERIAL_PLAIN),
                          bed.middle, &random);
        }
    }
}

// A threshing floor, with bundles of straw lying round it.
static void add_workplace(SceneBuilder *builder, GroundRectangle site, float radius,
                          bool is_detailed)
{
    const float room = room_round(builder, site.middle, radius);
    Random random = random_at(site.middle);
    mesh_disc(scene_builder_mesh(builder, LAYER_MARKS, 0xcdb47c, MATERIAL_PLASTER), site.middle,
              room, 0);
    for (uint32_t i = 0; is_detailed && room > 1 && i < 7; i++) {
        const Vec2 out = vec_at_degrees(51.0 * i + 20 * random_uniform(&random));
        mesh_box(scene_builder_mesh(builder, LAYER_SOLID, i % 3 == 0 ? WOOD : 0xdcc070,
                                    MATERIAL_FOLIAGE),
                 (GroundRectangle){vec_step(site.middle, out, room - 0.35F), out, 0.16F, 0.38F}, 0,
                 0.14F);
    }
}

bool market_furnish(SceneBuilder *builder, Error *error)
{
    FieldValues values[FIELD_COUNT];
    size_t rows;
    if (!scene_builder_read_table(builder, "sites", FIELDS, FIELD_COUNT, values, &rows, error))
        return false;
    for (size_t row = 0; row < rows; row++) {
        const Point at = {values[X].numbers[row], values[Y].numbers[row]};
        const GroundRectangle site = {point_to_local(at, builder->replay->origin),
                                      vec_at_degrees(field_number_or(&values[HEADING], row, 0)), 0,
                                      0};
        const char *kind = field_words(&values[KIND], row);
        const bool is_detailed = row < MOST_DETAILED_SITES;
        if (text_same_name(kind, "merchant"))
            add_stall(builder, site, is_detailed);
        else if (text_same_name(kind, "farmer") && is_detailed)
            add_crops(builder, site);
        else if (text_same_name(kind, "workplace"))
            add_workplace(builder, site, (float)field_number_or(&values[RADIUS], row, 0),
                          is_detailed);
    }
    return true;
}
