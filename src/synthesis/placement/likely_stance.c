#include "synthesis/placement/likely_stance.h"

#include "synthesis/placement/packing.h"

static const double SUPPORT_REACH = 3; // m, from where someone should be to a support worth trying

enum { NUDGE_SCALES = 7 };

static double between(double low, double high, Random *random)
{
    return low + (high - low) * random_uniform(random);
}

static double either_sign(Random *random)
{
    return random_below(random, 2) == 0 ? 1 : -1;
}

static Point scattered(Point at, double deviation, Random *random)
{
    at.x += deviation * random_gaussian(random);
    at.y += deviation * random_gaussian(random);
    return at;
}

// Where someone should be, and what they should look at from there.
typedef struct {
    Stance stance;
    Point focus;
    double focus_bearing;
} Aim;

static Aim aim_at_partner(const ActivityPair *pair, size_t own, Stance partner, Random *random)
{
    // Mostly as they were, so that the others of a group find their places free.
    const double mirror = random_below(random, 4) == 0 ? -1 : 1;
    const double way = partner.heading + mirror * pair->layout.bearings[1 - own];
    const double bearing = mirror * pair->layout.bearings[own];
    return (Aim){{point_step(partner.at, direction_of(degrees_wrapped(way)), pair->layout.distance),
                  degrees_wrapped(way + 180 - bearing)},
                 partner.at,
                 bearing};
}

static const Border *random_border(const Footprint *footprint, Random *random, Point *on_it)
{
    double along = footprint->perimeter * random_uniform(random);
    const Border *border = footprint->borders;
    for (; along > border->length && border + 1 < footprint->borders + footprint->count; border++)
        along -= border->length;
    *on_it = point_step(border->ends.from, border->direction, along);
    return border;
}

static Aim aim_at_piece(const Room *room, const Facing *facing, Random *random)
{
    const Furniture *piece = facing->counterparts.best;
    uint32_t seen = 0;
    for (size_t i = 1; i < room->count; i++)
        seen += isfinite(facing->counterparts.misfits[i]) ? 1 : 0;
    uint32_t left = random_below(random, seen) + 1;
    for (size_t i = 1; left > 0; i++) {
        piece = &room->pieces[i];
        left -= isfinite(facing->counterparts.misfits[i]) ? 1 : 0;
    }
    Point spot;
    const double inward = random_border(&piece->footprint, random, &spot)->degrees + 90;
    const double slant = random_below(random, 2) == 0 ? 0 : between(-50, 50, random);
    const double way = degrees_wrapped(inward + slant);
    const double turn = facing->bearing * between(-1, 1, random);
    return (Aim){
        {point_step(spot, direction_of(way), -facing->distance), degrees_wrapped(way + turn)},
        spot,
        0};
}

// The heading, or that turned some of the way toward the aim's.
static double turned_toward(double heading, Point at, const Aim *aim, double most, Random *random)
{
    const double wanted = degrees_of(point_minus(aim->focus, at)) - aim->focus_bearing;
    const double share = lesser(between(-0.5, 1.5, random), 1);
    const double turn = greater(-most, lesser(degrees_turned(heading, wanted), most));
    return degrees_wrapped(heading + greater(share, 0) * turn);
}

static Stance on_seat(const Furniture *seat, const Aim *aim, Random *random)
{
    const Footprint *top = &seat->footprint;
    Point edge;
    const Border *border = random_border(top, random, &edge);
    if (random_below(random, 2) == 0) {
        const Point ahead = point_step(aim->stance.at, direction_of(aim->stance.heading), 0.2);
        border = footprint_nearest_border(top, ahead);
        edge = segment_nearest(border->ends, ahead);
    }
    const double end = lesser(0.22, border->length / 2);
    const double along = point_dot(point_minus(edge, border->ends.from), border->direction);
    edge = point_step(border->ends.from, border->direction,
                      greater(end, lesser(along, border->length - end)));
    const Point at = point_step(edge, point_left(border->direction),
                                lesser(between(0.12, 0.32, random), 0.6 * top->breadth));
    return (Stance){at, turned_toward(border->degrees - 90, at, aim, 45, random)};
}

static Stance on_bed(const PartyActivity *activity, const Furniture *bed, const Person *person,
                     Random *random)
{
    const Footprint *top = &bed->footprint;
    const double head_end = activity->head_ends[bed - activity->placement->to.pieces];
    const double along = between(-0.5, 0.5, random) * greater(top->length - person->height, 0);
    const double across = between(-0.5, 0.5, random) * greater(top->breadth - person->width, 0);
    return (Stance){
        point_step(point_step(top->middle, top->along, along), point_left(top->along), across),
        isnan(head_end) ? degrees_wrapped(degrees_of(top->along) + 90 + 90 * either_sign(random))
                        : head_end};
}

static Stance against_prop(const PartyActivity *activity, uint32_t index, const Furniture *prop,
                           const Aim *aim, Random *random)
{
    const Person *person = &activity->placement->person_list.items[index];
    const Border *border = footprint_nearest_border(&prop->footprint, aim->stance.at);
    const double side = prop == room_floor(&activity->placement->to) ? 1 : -1;
    const double most = person->pose != NULL && random_below(random, 2) == 0 ? 0.6 : 0.04;
    const Point at =
        point_step(segment_nearest(border->ends, aim->stance.at), point_left(border->direction),
                   side * (person->width / 2 + between(0.002, most, random)));
    const double heading =
        border->degrees - side * 90 - either_sign(random) * activity->people[index].lean_bearing;
    return (Stance){at, turned_toward(heading, at, aim, 28, random)};
}

// Returns false if no support is near.
static bool take_support(const PartyActivity *activity, uint32_t index, Aim aim, Random *random,
                         Stance *stance)
{
    const Room *room = &activity->placement->to;
    const Person *person = &activity->placement->person_list.items[index];
    if (random_below(random, 2) == 0) {
        aim.stance.at =
            scattered(aim.stance.at, person->posture == POSTURE_STAND ? 0.2 : 0.5, random);
        aim.stance.heading = turned_toward(aim.stance.heading, aim.stance.at, &aim, 180, random);
    }
    *stance = aim.stance;
    if (person->posture == POSTURE_STAND)
        return true;
    const Furniture *piece = room_top(room, stance->at);
    if (piece != NULL && piece->supports[person->posture] && random_below(random, 3) == 0)
        return true;
    if (piece == NULL || piece == room_floor(room) || !piece->supports[person->posture])
        piece = nearest_support(room, person->posture, stance->at, SUPPORT_REACH);
    if (piece == NULL)
        return false;
    *stance = person->posture == POSTURE_SIT   ? on_seat(piece, &aim, random)
              : person->posture == POSTURE_LIE ? on_bed(activity, piece, person, random)
                                               : against_prop(activity, index, piece, &aim, random);
    return true;
}

static bool find_aim(const Gathering *gathering, uint32_t person, Random *random, Aim *aim)
{
    const PersonActivity *doing = &gathering->activity->people[person];
    const uint32_t first = doing->pair_count > 0 && random_below(random, 4) > 0
                               ? random_below(random, doing->pair_count)
                               : UINT32_MAX;
    for (uint32_t i = 0; first != UINT32_MAX && i < doing->pair_count; i++) {
        const ActivityPair *pair = doing->pairs[(first + i) % doing->pair_count];
        const size_t own = pair->people[1] == person;
        const Attendee *partner = &gathering->people[pair->people[1 - own]];
        if (partner->is_present) {
            *aim = aim_at_partner(pair, own, partner->posed.stance, random);
            return true;
        }
    }
    if (doing->facing_count == 0 || random_below(random, 4) == 0)
        return false;
    const Facing *facing = &doing->facings[random_below(random, doing->facing_count)];
    if (facing->counterparts.best != NULL)
        *aim = aim_at_piece(&gathering->activity->placement->to, facing, random);
    return facing->counterparts.best != NULL;
}

Stance likely_stance(const Gathering *gathering, uint32_t person, Random *random)
{
    const PartyActivity *activity = gathering->activity;
    Aim aim;
    Stance stance;
    if (find_aim(gathering, person, random, &aim) &&
        take_support(activity, person, aim, random, &stance))
        return stance;
    aim.stance = stance_on_support(activity->placement, person, random);
    aim.focus = point_step(aim.stance.at, direction_of(aim.stance.heading), 1);
    aim.focus_bearing = 0;
    return take_support(activity, person, aim, random, &stance) ? stance : aim.stance;
}

Stance nudged_stance(const Placement *placement, uint32_t person, Stance stance, Random *random)
{
    const double scale = 1.0 / (1U << random_below(random, NUDGE_SCALES));
    const uint32_t kind = random_below(random, 8);
    if (kind < 5)
        stance.at = scattered(stance.at, 0.5 * scale, random);
    if (kind > 3)
        stance.heading = degrees_wrapped(stance.heading + 45 * scale * random_gaussian(random));
    if (kind == 0) {
        const KeyEdge key =
            key_edge_of(&placement->to, placement->person_list.items[person].posture, stance.at);
        stance.heading = degrees_wrapped(key.degrees + placement->features[person].bearing);
    }
    return stance;
}
