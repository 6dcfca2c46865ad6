// An audience's chairs, and the speaker's lectern and board.
#include "view/animation/crowd_animator.h"
#include "view/scenery/scene_builder.h"

enum { MOST_LEGGED_CHAIRS = 2000 }; // more get one pedestal each, which is half the triangles

static void model_chair(SceneBuilder *builder)
{
    const MeshBuilder shell = scene_builder_mesh(builder, LAYER_CHAIR, 0x4f6c86, MATERIAL_PLAIN);
    const MeshBuilder steel = mesh_with(shell, 0x55585c, MATERIAL_PLAIN);
    const GroundRectangle seat = {{0.02F, 0}, {1, 0}, 0.22F, 0.22F};
    const float under = USUAL_SEAT_HEIGHT - 0.04F;
    mesh_box(shell, seat, under, USUAL_SEAT_HEIGHT);
    mesh_box(shell, plot_part(seat, -0.235F, 0, 0.015F, 0.22F), under, 0.84F);
    if (builder->scene->seats.count > MOST_LEGGED_CHAIRS) {
        mesh_box(steel, plot_part(seat, -0.05F, 0, 0.04F, 0.04F), 0, under);
        return;
    }
    Vec2 feet[4];
    plot_corners(plot_part(seat, 0, 0, 0.195F, 0.195F), feet);
    for (size_t i = 0; i < COUNT_OF(feet); i++)
        mesh_box(steel, (GroundRectangle){feet[i], seat.facing, 0.014F, 0.014F}, 0, under);
}

static bool has_room(const SceneBuilder *builder, Vec2 at, float radius)
{
    const SceneMesh *scene = builder->scene;
    for (size_t i = 0; i < scene->seats.count; i++) {
        if (vec_distance(scene->seats.items[i].at, at) < radius + 0.7F)
            return false;
    }
    return scene_is_walkable(scene, at) &&
           edge_grid_clearance(&scene->walls, at, radius, NULL) >= radius;
}

// To one side and below eye height, so that the speaker sees everyone.
static void add_lectern(SceneBuilder *builder, GroundRectangle speaker)
{
    GroundRectangle lectern = plot_part(speaker, 0, 0.9F, 0.2F, 0.28F);
    if (!has_room(builder, lectern.middle, 0.35F))
        lectern.middle = plot_point(speaker, 0, -0.9F);
    if (!has_room(builder, lectern.middle, 0.35F))
        return;
    const MeshBuilder wood = scene_builder_mesh(builder, LAYER_SOLID, 0x9a7650, MATERIAL_PLASTER);
    mesh_box(wood, lectern, 0, 0.04F);
    mesh_box(wood, plot_part(lectern, 0.04F, 0, 0.1F, 0.2F), 0.04F, 1.05F);
    mesh_box(wood, lectern, 1.05F, 1.1F);
}

// On the wall behind the speaker, if there is one near. Like the wall, it has only a front.
static void add_board(SceneBuilder *builder, GroundRectangle speaker)
{
    const SweptDisc back = sweep_between(speaker.middle, plot_point(speaker, -4, 0), 0.01F);
    const uint32_t hit = edge_grid_obstacle(&builder->walls, &back);
    if (hit == NO_EDGE)
        return;
    const Edge wall = builder->floor.edges[hit];
    const Vec2 middle = edge_nearest(wall, speaker.middle);
    const float half = min_float(
        1.8F, min_float(vec_distance(middle, wall.from), vec_distance(middle, wall.to)) - 0.2F);
    if (half < 0.5F)
        return;
    const GroundRectangle board = {middle, vec_left(edge_direction(wall)), 0, 0};
    const MeshBuilder frame = scene_builder_mesh(builder, LAYER_SHELL, 0xb08d62, MATERIAL_PLAIN);
    mesh_wall(frame, (Edge){plot_point(board, 0.02F, -half), plot_point(board, 0.02F, half)}, 0.9F,
              2.15F);
    mesh_wall(
        mesh_with(frame, 0x3c5a4c, MATERIAL_PLAIN),
        (Edge){plot_point(board, 0.04F, 0.05F - half), plot_point(board, 0.04F, half - 0.05F)},
        0.95F, 2.1F);
}

bool auditorium_furnish(SceneBuilder *builder, Error *error)
{
    static const Field FIELDS[] = {{"x", .is_required = true, .low = -INFINITY, .high = INFINITY},
                                   {"y", .is_required = true, .low = -INFINITY, .high = INFINITY}};
    FieldValues values[COUNT_OF(FIELDS)];
    size_t rows;
    if (!scene_builder_read_table(builder, "speaker", FIELDS, COUNT_OF(FIELDS), values, &rows,
                                  error))
        return false;
    const Replay *replay = builder->replay;
    const size_t heights = replay_channel(replay, "z");
    Vec2 middle = {0, 0};
    for (uint32_t i = 0; i < replay->count; i++) {
        const AgentSample *member = &replay->agent_samples[i];
        if (member->agent == replay->visitor)
            continue;
        const double z = heights != NO_CHANNEL ? replay_value(replay, member, heights) : NAN;
        LIST_PUSH(builder->scene->seats,
                  (SceneSeat){member->at, vec_at_degrees(member->heading),
                              isfinite(z) ? (float)z - builder->scene->ground : 0});
        middle = vec_mix(middle, member->at, 1 / (float)builder->scene->seats.count);
    }
    model_chair(builder);
    if (heights != NO_CHANNEL && !scene_has_levels(builder->scene))
        tiers_add(builder);
    if (rows > 0) {
        const Vec2 at =
            point_to_local((Point){values[0].numbers[0], values[1].numbers[0]}, replay->origin);
        const GroundRectangle speaker = {at, vec_unit_or(vec_sub(middle, at), (Vec2){0, 1}), 0, 0};
        builder->scene->speaker = at;
        add_lectern(builder, speaker);
        if (builder->scene->relief.heights == NULL)
            add_board(builder, speaker);
    }
    return true;
}
