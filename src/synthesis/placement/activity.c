#include "synthesis/placement/activity.h"

// Metres and degrees, all ours. They are generous, since people who were missed would be parted.
static const double TALKING_DISTANCE = 2.5;
static const double TALKING_ANGLE = 60;
static const double ABREAST_DISTANCE = 1.6;
static const double ABREAST_ANGLE = 40; // between the headings, and from straight sideways
static const double BEDSIDE_DISTANCE = 1.8;
static const double NEAR_PIECE = 1.5;
static const double FAR_PIECE = 3;
static const double FAR_DISPLAY = 6;
static const double INCIDENTAL_PIECE = 4.5;
static const double IN_THE_WAY = 0.35; // from a person to a line
static const double MISPLACED = 0.6;   // the error of a place from a photograph
static const double OPEN_VIEW = 0.9;
static const double AGAINST_WALL = 0.5;
static const double NEAR_WALL = 1;     // if the bed's other end is this much farther from one
static const double SQUARE_BED = 0.85; // its breadth over its length

PairLayout pair_layout(Stance first, Stance second)
{
    const double way = degrees_of(point_minus(second.at, first.at));
    return (PairLayout){
        point_distance(first.at, second.at),
        {degrees_turned(first.heading, way), degrees_turned(second.heading, way + 180)},
        degrees_turned(first.heading, second.heading)};
}

const Furniture *nearest_support(const Room *room, Posture posture, Point at, double reach)
{
    const Furniture *nearest = NULL;
    for (const NearbyBox *near = box_index_near(&room->box_index, at); near->gap < reach; near++) {
        const Furniture *piece = &room->pieces[near->index];
        if (!piece->supports[posture])
            continue;
        const double gap = footprint_gap(&piece->footprint, (Segment){at, at});
        nearest = gap < reach ? piece : nearest;
        reach = lesser(reach, gap);
    }
    return nearest;
}

bool has_open_view(const Room *room, Stance stance)
{
    const SightLine line = {stance.at, direction_of(stance.heading), OPEN_VIEW,
                            room_floor(room)->height + LOW_FURNITURE / 2};
    return sight_first_hit(room, line).piece == NULL;
}

// Just inside the footprint's nearest border, or just outside it if `depth` is negative.
static Point across_border(const Footprint *footprint, Point at, double depth)
{
    const Border *border = footprint_nearest_border(footprint, at);
    const double along = point_dot(point_minus(at, border->ends.from), border->direction);
    const double end = lesser(0.1, border->length / 2);
    const Point foot = point_step(border->ends.from, border->direction,
                                  greater(end, lesser(along, border->length - end)));
    return point_step(foot, point_left(border->direction), depth);
}

// A photograph can put someone a little outside the room, inside a table or beside their chair.
static Point likely_place(const Room *room, const Person *person, Point at)
{
    const Footprint *floor = &room_floor(room)->footprint;
    if (!footprint_contains(floor, at))
        at = across_border(floor, at, person->width / 2);
    const Furniture *top = room_top(room, at);
    if (person->posture == POSTURE_STAND || person->posture == POSTURE_LEAN) {
        const bool is_inside = top != NULL && !top->supports[POSTURE_STAND] &&
                               footprint_gap(&top->footprint, (Segment){at, at}) <= MISPLACED;
        return is_inside ? across_border(&top->footprint, at, -person->width / 2) : at;
    }
    const Furniture *support = top == NULL || !top->supports[person->posture]
                                   ? nearest_support(room, person->posture, at, MISPLACED)
                                   : NULL;
    return support != NULL ? across_border(&support->footprint, at, 0.15) : at;
}

static bool is_anyone_between(const Placement *placement, Segment line, uint32_t first,
                              uint32_t second)
{
    for (uint32_t i = 0; i < placement->person_list.count; i++) {
        const Point at = placement_old_stance(placement, i).at;
        if (i != first && i != second && placement->person_list.items[i].posture != POSTURE_LIE &&
            point_dot(point_minus(at, line.from), point_minus(line.to, line.from)) > 0 &&
            segment_gap(line, (Segment){at, at}) < IN_THE_WAY)
            return true;
    }
    return false;
}

static bool is_piece(const Room *room, SightHit hit)
{
    return hit.piece != NULL && hit.piece != room_floor(room);
}

static Facing facing_of(const Placement *placement, uint32_t person, Stance stance, SightLine line,
                        SightHit hit, Pool *pool)
{
    const Furniture *piece = hit.piece;
    const Point nearest = footprint_nearest(&piece->footprint, stance.at);
    const bool is_display = piece->kind == NAMED_DISPLAY;
    Facing facing = {
        .piece = piece,
        .spot = point_step(line.from, line.way, hit.distance),
        .distance = point_distance(stance.at, nearest),
        .bearing = bearing_of_point(stance.at, stance.heading, nearest),
        .looks_over = isfinite(line.above) ||
                      (is_display && placement->person_list.items[person].posture == POSTURE_SIT),
        .counterparts = counterparts_of(&placement->from, piece, &placement->to, pool)};
    facing.is_incidental =
        !is_display &&
        (hit.distance > FAR_PIECE ||
         (hit.distance > NEAR_PIECE / 2 &&
          is_anyone_between(placement, (Segment){stance.at, facing.spot}, person, person)));
    facing.weight = facing.is_incidental                       ? 0.1
                    : is_display || hit.distance <= NEAR_PIECE ? 1.5
                                                               : 0.7;
    // Nobody watches a cupboard from across the room because it is as large as a television.
    if (facing.counterparts.is_by_shape && hit.distance > FAR_PIECE)
        facing.counterparts.best = NULL;
    return facing;
}

// Straight ahead, or failing that a little to one side.
static void find_facings(const Placement *placement, uint32_t person, Stance stance,
                         PersonActivity *doing, Pool *pool)
{
    static const double ASIDE[] = {0, 10, -10, 20, -20, 35, -35};
    const Room *room = &placement->from;
    for (size_t i = 0; i < COUNT_OF(ASIDE) && doing->facing_count == 0; i++) {
        SightLine line = {stance.at, direction_of(stance.heading + ASIDE[i]), FAR_DISPLAY,
                          -INFINITY};
        SightHit hit = sight_first_hit(room, line);
        const double reach = i == 0 ? INCIDENTAL_PIECE : i < 3 ? FAR_PIECE : NEAR_PIECE;
        if (is_piece(room, hit) && hit.piece->kind != NAMED_DISPLAY && hit.distance <= reach)
            doing->facings[doing->facing_count++] =
                facing_of(placement, person, stance, line, hit, pool);
        while (is_piece(room, hit) && hit.piece->kind != NAMED_DISPLAY &&
               hit.piece->height <= room_floor(room)->height + LOW_FURNITURE) {
            line.above = hit.piece->height;
            hit = sight_first_hit(room, line);
        }
        if (is_piece(room, hit) && hit.piece->kind == NAMED_DISPLAY &&
            (i < 5 || hit.distance <= FAR_PIECE))
            doing->facings[doing->facing_count++] =
                facing_of(placement, person, stance, line, hit, pool);
    }
}

static PersonActivity activity_alone(const Placement *placement, uint32_t index, Stance stance,
                                     Pool *pool)
{
    const Room *room = &placement->from;
    const Person *person = &placement->person_list.items[index];
    const Furniture *top = room_top(room, stance.at);
    PersonActivity doing = {.support = top != NULL && top->supports[person->posture] ? top : NULL,
                            .lean_bearing = 180,
                            .had_open_view = has_open_view(room, stance)};
    doing.was_well_seated = doing.support == NULL || is_well_seated(room, person, stance, top);
    for (size_t i = 1; doing.support != NULL && i < placement->to.count; i++) {
        const Furniture *piece = &placement->to.pieces[i];
        doing.has_like_support |= piece->kind == top->kind && piece->supports[person->posture];
    }
    if (person->posture != POSTURE_LIE)
        find_facings(placement, index, stance, &doing, pool);
    if (person->posture == POSTURE_LEAN) {
        const double reach = person->width / 2 + MISPLACED;
        const Furniture *prop = nearest_support(room, POSTURE_LEAN, stance.at, reach);
        const Footprint *outline = &(prop != NULL ? prop : room_floor(room))->footprint;
        const Point nearest = footprint_nearest(outline, stance.at);
        if (point_distance(nearest, stance.at) <= reach)
            doing.lean_bearing = bearing_of_point(stance.at, stance.heading, nearest);
    }
    return doing;
}

static bool find_pair(const Placement *placement, const Stance *likely, ActivityPair *pair)
{
    const uint32_t first = pair->people[0];
    const uint32_t second = pair->people[1];
    const Stance stances[] = {placement_old_stance(placement, first),
                              placement_old_stance(placement, second)};
    if (point_distance(stances[0].at, stances[1].at) > TALKING_DISTANCE)
        return false;
    const PairLayout layout = pair_layout(stances[0], stances[1]);
    const bool first_lies = placement->person_list.items[first].posture == POSTURE_LIE;
    const bool second_lies = placement->person_list.items[second].posture == POSTURE_LIE;
    const bool first_faces = !first_lies && fabs(layout.bearings[0]) <= TALKING_ANGLE;
    pair->layout = layout;
    pair->kind = first_lies != second_lies                                  ? PAIR_BEDSIDE
                 : first_faces && fabs(layout.bearings[1]) <= TALKING_ANGLE ? PAIR_FACING
                                                                            : PAIR_ABREAST;
    const bool is_pair =
        pair->kind == PAIR_BEDSIDE
            ? first_faces && layout.distance <= BEDSIDE_DISTANCE
            : first < second &&
                  (pair->kind == PAIR_FACING ||
                   (layout.distance <= ABREAST_DISTANCE && fabs(layout.turn) <= ABREAST_ANGLE &&
                    fabs(fabs(layout.bearings[0]) - 90) <= ABREAST_ANGLE &&
                    fabs(fabs(layout.bearings[1]) - 90) <= ABREAST_ANGLE &&
                    !is_anyone_between(placement, (Segment){stances[0].at, stances[1].at}, first,
                                       second)));
    // People who were seen closer than their bodies allow can only be put shoulder to shoulder.
    pair->layout.distance = greater(layout.distance, (placement->person_list.items[first].width +
                                                      placement->person_list.items[second].width) /
                                                             2 +
                                                         0.02);
    return is_pair && !sight_is_barred(&placement->from, likely[first].at, likely[second].at);
}

static void find_pairs(PartyActivity *activity, const Stance *likely, PersonActivity *people,
                       Pool *pool)
{
    const uint32_t count = activity->placement->person_list.count;
    LIST(ActivityPair) pairs = {0};
    for (uint32_t first = 0; first < count; first++) {
        for (uint32_t second = 0; second < count; second++) {
            ActivityPair pair = {.people = {first, second}};
            if (first == second || !find_pair(activity->placement, likely, &pair))
                continue;
            LIST_PUSH(pairs, pair);
            people[first].pair_count++;
            people[second].pair_count++;
        }
    }
    activity->pairs = pool_adopt(pool, pairs.items);
    activity->pair_count = pairs.count;
    for (PersonActivity *doing = people; doing < people + count; doing++) {
        doing->pairs = POOL_NEW(pool, const ActivityPair *, doing->pair_count);
        doing->pair_count = 0;
    }
    for (size_t i = 0; i < 2 * pairs.count; i++) {
        PersonActivity *doing = &people[pairs.items[i / 2].people[i % 2]];
        doing->pairs[doing->pair_count++] = &pairs.items[i / 2];
    }
}

// The end of the bed along this axis that has a headboard, or else the one that is at a wall.
static double head_end_along(const Room *room, const Furniture *bed, Point along, double length)
{
    double gaps[2];
    for (size_t end = 0; end < 2; end++) {
        SightLine line = {bed->footprint.middle,
                          point_step((Point){0, 0}, along, end == 0 ? 1 : -1), MAX_PLAN_METRES,
                          bed->height};
        const SightHit hit = sight_first_hit(room, line);
        if (is_piece(room, hit) && hit.piece->kind == NAMED_HEADBOARD &&
            hit.distance - length / 2 <= AGAINST_WALL)
            return degrees_wrapped(degrees_of(line.way));
        line.above = INFINITY;
        gaps[end] = sight_first_hit(room, line).distance - length / 2;
    }
    const double nearer = lesser(gaps[0], gaps[1]);
    const double least_difference = nearer <= AGAINST_WALL ? 0.1 : NEAR_WALL;
    return nearer > NEAR_WALL || fabs(gaps[0] - gaps[1]) < least_difference
               ? NAN
               : degrees_wrapped(degrees_of(along) + (gaps[0] < gaps[1] ? 0 : 180));
}

// NAN if it is not given and cannot be told.
static double head_end_of(const Room *room, const Furniture *bed)
{
    if (bed->has_heading)
        return bed->heading;
    const Footprint *top = &bed->footprint;
    const Point along = top->length >= top->breadth ? top->along : point_left(top->along);
    const double length = greater(top->length, top->breadth);
    const double breadth = lesser(top->length, top->breadth);
    const double end = head_end_along(room, bed, along, length);
    return isnan(end) && breadth >= SQUARE_BED * length
               ? head_end_along(room, bed, point_left(along), breadth)
               : end;
}

PartyActivity activity_of(const Placement *placement, Pool *pool)
{
    const uint32_t count = placement->person_list.count;
    const Room *room = &placement->to;
    Stance *likely = POOL_NEW(pool, Stance, count);
    PersonActivity *people = POOL_NEW(pool, PersonActivity, count);
    double *head_ends = POOL_NEW(pool, double, room->count);
    for (uint32_t i = 0; i < count; i++) {
        likely[i] = placement_old_stance(placement, i);
        likely[i].at =
            likely_place(&placement->from, &placement->person_list.items[i], likely[i].at);
        people[i] = activity_alone(placement, i, likely[i], pool);
    }
    for (size_t i = 0; i < room->count; i++)
        head_ends[i] = i > 0 && room->pieces[i].supports[POSTURE_LIE]
                           ? head_end_of(room, &room->pieces[i])
                           : NAN;
    PartyActivity activity = {placement, people, .head_ends = head_ends};
    find_pairs(&activity, likely, people, pool);
    return activity;
}
