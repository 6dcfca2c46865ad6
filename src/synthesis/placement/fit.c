#include "synthesis/placement/fit.h"

// All in metres, and all ours.
static const double TOUCH = 1e-6;      // an overlap this small is rounding
static const double STEP = 0.05;       // a rise that is still level ground
static const double SEAT_INSET = 0.15; // from a seat's edge to the pelvis, on a seat large enough
static const double TORSO = 0.1; // from a sitter's middle to a table that the seat is pushed under
static const double OVERHANG = 0.1; // at each end or side of something too small to lie on wholly
static const double PLAY = 0.03;    // left to move in, where a fit is tight
static const double LEAN_REACH = 0.05; // from the body to what it leans on
static const double LEG_REACH = 0.6;
static const double BACK_REACH = 1;
static const double NARROW_SEAT =
    0.35; // area over perimeter: a sofa is below it, a double bed above
static const double TABLE_REACH = 0.65;
static const double TABLE_RISE[] = {0.1, 0.5}; // from the seat to a table's top

static Box box_around(Segment segment, double margin)
{
    return box_with_margin(box_between(segment.from, segment.to), margin);
}

BodyFootprint body_of(const Person *person, Stance stance)
{
    BodyFootprint body = {{stance.at, stance.at}, .radius = person->width / 2};
    if (person->posture == POSTURE_LIE) {
        const Point direction = direction_of(stance.heading);
        const double half = greater(person->height - person->width, 0) / 2;
        body.spine = (Segment){point_step(stance.at, direction, -half),
                               point_step(stance.at, direction, half)};
    }
    body.box = box_around(body.spine, body.radius);
    return body;
}

bool bodies_overlap(const BodyFootprint *a, const BodyFootprint *b)
{
    return boxes_meet(a->box, b->box) &&
           segment_gap(a->spine, b->spine) < a->radius + b->radius - TOUCH;
}

// A sitter needs no more room from a piece than the middle of the seat has, down to a torso's.
static bool cuts(Posture posture, const BodyFootprint *body, const Furniture *piece,
                 const Furniture *surface)
{
    const double gap = footprint_gap(&piece->footprint, body->spine);
    const Footprint *seat = &surface->footprint;
    if (gap >= body->radius - TOUCH)
        return false;
    if (posture != POSTURE_SIT || piece == surface || !surface->supports[posture] ||
        !footprint_contains(seat, seat->middle))
        return true;
    const double room = footprint_gap(&piece->footprint, (Segment){seat->middle, seat->middle});
    return room > body->radius + PLAY || gap < greater(room - PLAY, TORSO);
}

static bool lies_on(const BodyFootprint *body, const Footprint *top)
{
    const double length = point_distance(body->spine.from, body->spine.to) + 2 * body->radius;
    const double excess = greater(length - top->length, 2 * body->radius - top->breadth) / 2;
    const double overhang =
        excess > -PLAY / 2 ? lesser(excess + PLAY, lesser(OVERHANG + PLAY, body->radius / 1.5)) : 0;
    return footprint_gap(top, body->spine) >= body->radius - overhang - TOUCH;
}

static bool is_obstructed(const Room *room, Posture posture, Point at, const BodyFootprint *body,
                          const Furniture *surface)
{
    if (cuts(posture, body, room_floor(room), surface))
        return true;
    const double reach = body->radius + point_distance(at, body->spine.to);
    for (const NearbyBox *near = box_index_near(&room->box_index, at); near->gap < reach; near++) {
        const Furniture *piece = &room->pieces[near->index];
        if (near->index == 0 || !boxes_meet(body->box, piece->footprint.box) ||
            piece->supports[posture] ||
            (piece->supports[POSTURE_STAND] && piece->height <= surface->height + STEP))
            continue;
        // What lies under the surface is out of the way, as is a plinth under a seat.
        if (piece == surface ||
            (cuts(posture, body, piece, surface) && !footprint_contains(&piece->footprint, at)))
            return true;
    }
    return false;
}

// A leaner stands beside the support, touching it. One as low as the floor marks where to lean.
static bool can_lean(const Room *room, const BodyFootprint *body, const Furniture *surface)
{
    const Furniture *floor = room_floor(room);
    if (surface != floor && surface->supports[POSTURE_LEAN] &&
        surface->height <= floor->height + STEP)
        return true;
    if (!surface->supports[POSTURE_STAND])
        return false;
    const double reach = body->radius + LEAN_REACH;
    bool touches = false;
    for (const NearbyBox *near = box_index_near(&room->box_index, body->spine.from);
         near->gap < reach; near++) {
        const Furniture *piece = &room->pieces[near->index];
        if (!piece->supports[POSTURE_LEAN] ||
            (piece != floor && piece->height <= surface->height + STEP))
            continue;
        const double gap = footprint_gap(&piece->footprint, body->spine);
        if (gap < body->radius - TOUCH)
            return false;
        touches |= gap <= reach;
    }
    return touches;
}

static bool is_supported(const Room *room, Posture posture, const BodyFootprint *body,
                         const Furniture *surface)
{
    const Footprint *top = &surface->footprint;
    if (posture == POSTURE_LEAN)
        return can_lean(room, body, surface);
    if (!surface->supports[posture])
        return false;
    if (posture == POSTURE_SIT)
        return footprint_gap(top, body->spine) >=
               lesser(SEAT_INSET, 0.9 * top->area / top->perimeter);
    return posture == POSTURE_STAND || lies_on(body, top);
}

BodyFit fit_of(const Room *room, const Person *person, Stance stance, const BodyFootprint *body)
{
    const Furniture *surface = room_top(room, stance.at);
    if (surface == NULL)
        return (BodyFit){NULL, true, true};
    return (BodyFit){surface, !is_supported(room, person->posture, body, surface),
                     is_obstructed(room, person->posture, stance.at, body, surface)};
}

static bool is_table(const Furniture *piece, const Furniture *seat)
{
    const double rise = piece->height - seat->height;
    return rise >= TABLE_RISE[0] && rise <= TABLE_RISE[1] && !piece->supports[POSTURE_SIT];
}

static bool faces_any_table(const Room *room, Point at, Point facing, const Furniture *seat)
{
    const Segment here = {at, at};
    const Segment ahead = {at, point_step(at, facing, 1.5 * TABLE_REACH)};
    bool has_table = false;
    for (const NearbyBox *near = box_index_near(&room->box_index, at); near->gap < TABLE_REACH;
         near++) {
        const Furniture *piece = &room->pieces[near->index];
        if (near->index == 0 || !is_table(piece, seat) ||
            !boxes_meet(box_around(here, TABLE_REACH), piece->footprint.box) ||
            footprint_gap(&piece->footprint, here) > TABLE_REACH)
            continue;
        if (footprint_gap(&piece->footprint, ahead) == 0)
            return true;
        has_table = true;
    }
    return !has_table;
}

bool is_well_seated(const Room *room, const Person *person, Stance stance, const Furniture *seat)
{
    if (person->posture != POSTURE_SIT || seat == NULL)
        return true;
    const Point facing = direction_of(stance.heading);
    const Furniture *at_feet = room_top(room, point_step(stance.at, facing, LEG_REACH));
    if (at_feet == NULL)
        return false;
    if (seat->height <= room_floor(room)->height + STEP)
        return at_feet->height <= seat->height + STEP;
    const Footprint *top = &seat->footprint;
    return (at_feet->height < seat->height || is_table(at_feet, seat)) &&
           (top->area > NARROW_SEAT * top->perimeter ||
            !footprint_contains(top, point_step(stance.at, facing, -BACK_REACH))) &&
           faces_any_table(room, stance.at, facing, seat);
}

KeyEdge key_edge_of(const Room *room, Posture posture, Point at)
{
    const Furniture *floor = room_floor(room);
    const bool has_walls =
        room->count == 1 || (posture == POSTURE_LEAN && floor->supports[posture]);
    KeyEdge key = {floor, INFINITY, 0};
    double squarest = 0;
    for (const NearbyBox *near = box_index_near(&room->box_index, at); near->gap < key.distance;
         near++) {
        const Furniture *piece = &room->pieces[near->index];
        if ((piece == floor && !has_walls) ||
            !boxes_meet(box_around((Segment){at, at}, key.distance), piece->footprint.box))
            continue;
        for (size_t i = 0; i < piece->footprint.count; i++) {
            const Border *border = &piece->footprint.borders[i];
            const double distance = point_distance(segment_nearest(border->ends, at), at);
            if (distance > key.distance)
                continue;
            // Two edges are equally near at a corner; the one that the person is more in front of
            // wins.
            const double square =
                fabs(point_dot(point_left(border->direction), point_minus(at, border->ends.from)));
            if (distance == key.distance && square <= squarest)
                continue;
            key = (KeyEdge){piece, distance, border->degrees + (piece == floor ? 180 : 0)};
            squarest = square;
        }
    }
    return key;
}

double folded_angle(double bearing)
{
    return 90 - fabs(fabs(degrees_wrapped(bearing) - 180) - 90);
}
