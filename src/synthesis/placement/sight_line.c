#include "synthesis/placement/sight_line.h"

static const double RUG = 0.1;   // m above the floor
static const double TALL = 1.45; // m above the floor

static const double SMALL_PIECE = 0.08; // square metres

// A rug, or a scan's nameless clutter.
static bool is_overlooked(const Furniture *piece, const Furniture *floor)
{
    return (piece->supports[POSTURE_STAND] && piece->height <= floor->height + RUG) ||
           (piece->kind == NAMED_NOTHING && piece->footprint.area < SMALL_PIECE &&
            piece->height <= floor->height + LOW_FURNITURE);
}

static double distance_along(const Footprint *footprint, SightLine line)
{
    const Point left = point_left(line.way);
    double least = INFINITY;
    for (size_t i = 0; i < footprint->count; i++) {
        const Point from = point_minus(footprint->borders[i].ends.from, line.from);
        const Point to = point_minus(footprint->borders[i].ends.to, line.from);
        const double from_side = point_dot(from, left);
        const double to_side = point_dot(to, left);
        if (from_side * to_side > 0 || from_side == to_side)
            continue;
        const double distance = point_dot(
            point_step(from, point_minus(to, from), from_side / (from_side - to_side)), line.way);
        least = distance > 0 ? lesser(least, distance) : least;
    }
    return least;
}

SightHit sight_first_hit(const Room *room, SightLine line)
{
    const Furniture *floor = room_floor(room);
    const Box swept = box_between(line.from, point_step(line.from, line.way, line.reach));
    SightHit hit = {NULL, line.reach};
    for (const NearbyBox *near = box_index_near(&room->box_index, line.from);
         near->gap < hit.distance; near++) {
        const Furniture *piece = &room->pieces[near->index];
        if (piece != floor &&
            (piece->height <= line.above || !boxes_meet(swept, piece->footprint.box) ||
             is_overlooked(piece, floor)))
            continue;
        // A board that hangs flat on a wall is seen before the wall.
        const double distance =
            distance_along(&piece->footprint, line) + (piece == floor ? 1e-6 : 0);
        if (distance < hit.distance &&
            (piece == floor || !footprint_contains(&piece->footprint, line.from)))
            hit = (SightHit){piece, distance};
    }
    return hit;
}

bool sight_is_barred(const Room *room, Point from, Point to)
{
    const double length = greater(point_distance(from, to), 1e-9);
    const Point way = {(to.x - from.x) / length, (to.y - from.y) / length};
    const SightLine line = {from, way, length, room_floor(room)->height + TALL};
    return sight_first_hit(room, line).piece != NULL;
}
