// The steps on which raked seats stand. They follow the seats, so rows may be of any shape.
#include "view/scenery/point_index.h"
#include "view/scenery/scene_builder.h"

#include <stdlib.h>

// All in metres.
static const float SAME_HEIGHT = 0.01F;
static const float NEIGHBOURHOOD = 2.5F;
static const float LEGROOM = 0.6F;  // before the middle of a seat
static const float BACKROOM = 0.3F; // behind it
static const float ELBOW_ROOM = 0.45F;

static const IndexedPoint *next_near(const PointIndex *seats, Vec2 at, const IndexedPoint *last)
{
    const Vec2 reach = {NEIGHBOURHOOD, NEIGHBOURHOOD};
    return point_index_next(seats, vec_sub(at, reach), vec_add(at, reach), last);
}

// Square to the line to the nearest seat beside it, and wide enough to meet that seat's part.
static GroundRectangle align_with_row(const SceneMesh *scene, const PointIndex *seats,
                                      const SceneSeat *seat)
{
    GroundRectangle plot = {seat->at, seat->facing, 0, ELBOW_ROOM};
    float nearest = NEIGHBOURHOOD;
    for (const IndexedPoint *near = NULL; (near = next_near(seats, seat->at, near)) != NULL;) {
        const Vec2 offset = vec_sub(near->at, seat->at);
        const float distance = vec_length(offset);
        if (distance == 0 || distance >= nearest ||
            fabsf(scene->seats.items[near->owner].z - seat->z) > SAME_HEIGHT)
            continue;
        nearest = distance;
        plot.facing = vec_scale(vec_left(offset), 1 / distance);
        plot.facing = vec_scale(plot.facing, vec_dot(plot.facing, seat->facing) < 0 ? -1 : 1);
        plot.width = max_float(0.6F * distance, ELBOW_ROOM);
    }
    return plot;
}

// It stops short of the chairs below it, and runs on under the tier behind.
static GroundRectangle plot_under(const SceneMesh *scene, const PointIndex *seats,
                                  const SceneSeat *seat)
{
    const GroundRectangle plot = align_with_row(scene, seats, seat);
    float front = LEGROOM;
    float next_row = INFINITY;
    float rear_limit = INFINITY;
    for (const IndexedPoint *near = NULL; (near = next_near(seats, seat->at, near)) != NULL;) {
        const Vec2 offset = vec_sub(near->at, seat->at);
        const float ahead = vec_dot(offset, plot.facing);
        const bool is_lower = scene->seats.items[near->owner].z < seat->z - SAME_HEIGHT;
        if (is_lower && fabsf(vec_cross(offset, plot.facing)) > plot.width + BACKROOM)
            continue;
        if (is_lower && ahead > BACKROOM)
            front = min_float(front, max_float(ahead - BACKROOM, ahead / 2));
        else if (is_lower && ahead < -BACKROOM)
            rear_limit = min_float(rear_limit, -ahead / 2);
        else if (ahead < -BACKROOM)
            next_row = min_float(next_row, -ahead);
    }
    const float rear = min_float(isinf(next_row) ? ELBOW_ROOM : next_row - BACKROOM, rear_limit);
    return plot_part(plot, (front - rear) / 2, 0, (front + rear) / 2, plot.width);
}

void tiers_add(SceneBuilder *builder)
{
    SceneMesh *scene = builder->scene;
    PointIndex seats = {0};
    for (size_t i = 0; i < scene->seats.count; i++)
        LIST_PUSH(seats, (IndexedPoint){scene->seats.items[i].at, i});
    point_index_sort(&seats);
    // They are built where they stand, since each must meet its seat.
    const MeshBuilder riser = {&builder->placed[LAYER_SOLID], 0x8a7355, .material = MATERIAL_PLAIN};
    for (size_t i = 0; i < scene->seats.count; i++) {
        const SceneSeat *seat = &scene->seats.items[i];
        const float ground = relief_height(&scene->relief, seat->at);
        if (seat->z < ground + 2 * SAME_HEIGHT)
            continue;
        const SceneTier tier = {plot_under(scene, &seats, seat), seat->z};
        Vec2 at[4];
        plot_corners(tier.plot, at);
        for (size_t side = 0; side < COUNT_OF(at); side++)
            mesh_wall(riser, (Edge){at[side], at[(side + 1) % 4]}, min_float(ground, 0), tier.z);
        mesh_strip(mesh_with(riser, 0xc2a37c, MATERIAL_BOARDS), (Edge){at[0], at[1]},
                   (Edge){at[3], at[2]}, tier.z);
        LIST_PUSH(scene->tiers, tier);
        builder->wall_height = max_float(builder->wall_height, tier.z + ROOM_HEIGHT);
    }
    free(seats.items);
}
