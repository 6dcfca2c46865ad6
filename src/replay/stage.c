#include "replay/stage.h"

#include "geom/shape.h"

#include <stdlib.h>

static void add_quad(Stage *stage, const Vec3 corners[4], Colour colour, Finish finish)
{
    const Vec3 normal =
        vec3_unit_or(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])),
                     (Vec3){0, 0, 1});
    static const int ORDER[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < COUNT_OF(ORDER); i++)
        LIST_PUSH(stage->vertices, (StageVertex){corners[ORDER[i]], normal, colour, (float)finish});
}

bool stage_build(Stage *stage, Replay *replay, Error *error)
{
    *stage = (Stage){.tallest = 2.8F};
    Shape *shape = shape_parse(replay->path, replay->trace.header.wkt, error);
    if (shape == NULL)
        return false;
    stage->floor = shape_outline(shape, replay->origin, &stage->pool);
    shape_free(shape);
    stage->walls = edge_grid_build(&stage->floor, 1, 4, &stage->pool);
    const Vec2 low = stage->floor.low;
    const Vec2 high = stage->floor.high;
    add_quad(
        stage,
        (Vec3[]){{low.x, low.y, 0}, {high.x, low.y, 0}, {high.x, high.y, 0}, {low.x, high.y, 0}},
        colour_of(0xb9b4aa), FINISH_PAVING);
    for (uint32_t i = 0; i < stage->floor.count; i++) {
        const Edge edge = stage->floor.edges[i];
        add_quad(stage,
                 (Vec3[]){vec3_at(edge.to, 0), vec3_at(edge.from, 0),
                          vec3_at(edge.from, stage->tallest), vec3_at(edge.to, stage->tallest)},
                 colour_of(0xddd6c8), FINISH_PLAIN);
    }
    return true;
}

void stage_free(Stage *stage)
{
    free(stage->vertices.items);
    pool_free(&stage->pool);
    *stage = (Stage){0};
}

bool stage_is_walkable(const Stage *stage, Vec2 point)
{
    return edge_grid_contains(&stage->walls, point);
}
