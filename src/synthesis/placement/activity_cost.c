#include "synthesis/placement/activity_cost.h"

// Metres and degrees, all ours.
static const double FACE_TO_FACE = 25; // from straight ahead, which always counts as facing
static const double PAIR_SLACK = 10;   // beyond the old angle
static const double ABREAST_SLACK = 25;
static const double PAIR_DISTANCE_SLACK = 0.35;
static const double FACING_DISTANCE_SLACK = 0.5;
static const double DISTANCE_SHARE = 0.3; // of the old distance, if that is more than the slack
static const double SUPPORT_SLACK = 30;   // from a seat's front, a bed's head or a leaner's bearing
static const double PILLOW = 0.2;         // from the top of the head to the end of the bed, at most
static const double HALF_BACK = 0.15;
static const double CLEAR_OF_EDGE = 5; // between a line of sight and the end of what it meets

static const double PAIR_WEIGHTS[] = {[PAIR_FACING] = 2, [PAIR_ABREAST] = 1, [PAIR_BEDSIDE] = 1};
static const double SUPPORT_WEIGHT = 2;
static const double WRONG_DISTANCE = 0.7; // a step; a pair that is parted costs 1
static const double SLOPE = 0.15;         // the cost of 30 degrees, or of the slack in a distance
static const double PREFERENCE = 0.05;    // for what is only a little better

static double slope_of_angle(double degrees)
{
    return SLOPE * greater(degrees, 0) / 30;
}

// In units of the slack.
static double distance_miss(double old, double now, double least_slack)
{
    return fabs(now - old) / greater(least_slack, DISTANCE_SHARE * old);
}

PairScore pair_score(const Room *room, const ActivityPair *pair, Stance first, Stance second)
{
    const PairLayout *old = &pair->layout;
    const PairLayout now = pair_layout(first, second);
    const double miss = distance_miss(old->distance, now.distance, PAIR_DISTANCE_SLACK);
    double cost = SLOPE * lesser(miss, 5 + miss / 10);
    bool is_turned = false;
    for (size_t i = 0; i < (pair->kind == PAIR_BEDSIDE ? 1 : 2); i++) {
        // A mirror image is as good, and so is facing someone more squarely than before.
        const double wider = fabs(now.bearings[i]) - fabs(old->bearings[i]);
        cost += slope_of_angle(pair->kind == PAIR_ABREAST ? fabs(wider) : wider);
        is_turned |= pair->kind == PAIR_ABREAST
                         ? fabs(wider) > ABREAST_SLACK
                         : wider > PAIR_SLACK && fabs(now.bearings[i]) > FACE_TO_FACE;
    }
    if (pair->kind == PAIR_ABREAST) {
        cost += slope_of_angle(fabs(now.turn) - fabs(old->turn));
        is_turned |= fabs(now.turn) > fabs(old->turn) + ABREAST_SLACK;
    }
    const bool is_parted = is_turned || miss > 4 || sight_is_barred(room, first.at, second.at);
    cost += is_parted ? 1 : miss > 1 ? WRONG_DISTANCE : 0;
    return (PairScore){PAIR_WEIGHTS[pair->kind] * cost, !is_parted && miss <= 1};
}

double pair_waived_crowding(const ActivityPair *pair, Point first, Point second)
{
    return social_crowding(greater(pair->layout.distance, point_distance(first, second)));
}

// Its piece is NULL unless it is a counterpart.
static SightHit look_for(const Room *room, const Facing *facing, Point from, double heading)
{
    // A television may stand on a cabinet, a little behind its edge.
    static const double SET_BACK = 0.35;
    SightLine line = {from, direction_of(heading), 2 * facing->distance + 4, -INFINITY};
    for (;;) {
        const SightHit hit = sight_first_hit(room, line);
        if (hit.piece == NULL || isfinite(facing->counterparts.misfits[hit.piece - room->pieces]))
            return hit;
        if (hit.piece == room_floor(room) ||
            hit.piece->height > room_floor(room)->height + LOW_FURNITURE ||
            (!facing->looks_over && facing->piece->kind != NAMED_DISPLAY))
            return (SightHit){0};
        line.above = hit.piece->height;
        line.reach = facing->looks_over ? line.reach : lesser(line.reach, hit.distance + SET_BACK);
    }
}

FacingScore facing_score(const Room *room, const Facing *facing, Stance stance)
{
    const SightHit hit = look_for(room, facing, stance.at, stance.heading);
    if (hit.piece == NULL) {
        const bool is_close =
            look_for(room, facing, stance.at, stance.heading + 20).piece != NULL ||
            look_for(room, facing, stance.at, stance.heading - 20).piece != NULL;
        return (FacingScore){.cost = facing->weight * (is_close ? 1.6 : 1.85)};
    }
    const Point nearest = footprint_nearest(&hit.piece->footprint, stance.at);
    const double miss =
        distance_miss(facing->distance, point_distance(stance.at, nearest), FACING_DISTANCE_SLACK);
    double cost = SLOPE * miss + (miss > 1 ? WRONG_DISTANCE : 0) +
                  slope_of_angle(fabs(bearing_of_point(stance.at, stance.heading, nearest)) -
                                 fabs(facing->bearing));
    // Facing it from however far is better than not facing it.
    cost = lesser(cost, 1.1 + cost / 20) +
           5 * PREFERENCE * facing->counterparts.misfits[hit.piece - room->pieces];
    for (int side = -1; side <= 1 && !facing->is_incidental; side += 2) {
        if (look_for(room, facing, stance.at, stance.heading + side * CLEAR_OF_EDGE).piece == NULL)
            cost += PREFERENCE;
    }
    return (FacingScore){facing->weight * cost, miss <= 1, hit.piece,
                         point_step(stance.at, direction_of(stance.heading), hit.distance)};
}

static SupportScore turned_from(double degrees, const char *fault)
{
    const bool is_lost = fabs(degrees) > SUPPORT_SLACK;
    return (SupportScore){slope_of_angle(fabs(degrees)) + (is_lost ? SUPPORT_WEIGHT : 0),
                          is_lost ? fault : NULL};
}

static SupportScore seat_score(const PartyActivity *activity, uint32_t person,
                               const PlacedPerson *posed)
{
    const Placement *placement = activity->placement;
    const Furniture *seat = posed->fit.surface;
    if (seat->has_heading && !seat->supports[POSTURE_LIE]) {
        // One can sit a good way round on a chair.
        const SupportScore score =
            turned_from(degrees_turned(seat->heading, posed->stance.heading) / 2,
                        "faces away from the seat's front");
        if (score.fault != NULL ||
            is_well_seated(&placement->to, &placement->person_list.items[person], posed->stance,
                           seat))
            return score;
        return (SupportScore){score.cost + 2 * PREFERENCE, NULL};
    }
    if (is_well_seated(&placement->to, &placement->person_list.items[person], posed->stance, seat))
        return (SupportScore){0};
    return activity->people[person].was_well_seated
               ? (SupportScore){SUPPORT_WEIGHT, "lacks leg room, or faces away from a table"}
               : (SupportScore){2 * PREFERENCE, NULL};
}

static SupportScore bed_score(const PartyActivity *activity, const PlacedPerson *posed)
{
    const Room *room = &activity->placement->to;
    const double head_end = activity->head_ends[posed->fit.surface - room->pieces];
    if (isnan(head_end))
        return (SupportScore){0};
    SupportScore score = turned_from(degrees_turned(head_end, posed->stance.heading),
                                     "does not lie toward the bed's head end");
    const Point beyond_head = point_step(posed->body.spine.to, direction_of(posed->stance.heading),
                                         posed->body.radius + PILLOW);
    if (footprint_contains(&posed->fit.surface->footprint, beyond_head))
        score.cost += 2 * PREFERENCE;
    return score;
}

// Whether the support goes on to both sides of the point that is leant on.
static bool is_flat_at(const Footprint *prop, Point nearest, Point from)
{
    const Point across = direction_of(degrees_of(point_minus(nearest, from)) + 90);
    const Point left = point_step(nearest, across, HALF_BACK);
    const Point right = point_step(nearest, across, -HALF_BACK);
    return footprint_gap(prop, (Segment){left, left}) +
               footprint_gap(prop, (Segment){right, right}) <
           HALF_BACK / 2;
}

static SupportScore lean_score(const PartyActivity *activity, uint32_t person,
                               const PlacedPerson *posed)
{
    const Point at = posed->stance.at;
    const Furniture *prop =
        nearest_support(&activity->placement->to, POSTURE_LEAN, at, posed->body.radius + 1);
    if (prop == NULL)
        return (SupportScore){0};
    const Point nearest = footprint_nearest(&prop->footprint, at);
    SupportScore score = turned_from(fabs(bearing_of_point(at, posed->stance.heading, nearest)) -
                                         fabs(activity->people[person].lean_bearing),
                                     "leans with the support on another side");
    // As close to it as the pose allows.
    score.cost += greater(point_distance(at, nearest) - posed->body.radius - 0.04, 0);
    score.cost += is_flat_at(&prop->footprint, nearest, at) ? 0 : PREFERENCE;
    return score;
}

SupportScore support_score(const PartyActivity *activity, uint32_t person,
                           const PlacedPerson *posed)
{
    const Posture posture = activity->placement->person_list.items[person].posture;
    if (posture == POSTURE_STAND)
        return (SupportScore){0};
    if (posture == POSTURE_LEAN)
        return lean_score(activity, person, posed);
    SupportScore score =
        posture == POSTURE_SIT ? seat_score(activity, person, posed) : bed_score(activity, posed);
    const Furniture *old = activity->people[person].support;
    if (old != NULL && old->kind != posed->fit.surface->kind &&
        activity->people[person].has_like_support)
        score.cost += PREFERENCE;
    return score;
}

// The paper's angle cannot tell facing the key object from facing away.
static double cost_of_idling(const PartyActivity *activity, uint32_t person, Stance stance)
{
    const Placement *placement = activity->placement;
    const KeyEdge key = key_edge_of(&placement->to, POSTURE_STAND, stance.at);
    return PREFERENCE * fabs(portable_sine(placement->features[person].bearing) -
                             portable_sine(degrees_wrapped(stance.heading - key.degrees)));
}

double activity_cost_alone(const PartyActivity *activity, uint32_t person,
                           const PlacedPerson *posed)
{
    const Room *room = &activity->placement->to;
    const PersonActivity *doing = &activity->people[person];
    const Posture posture = activity->placement->person_list.items[person].posture;
    double cost = support_score(activity, person, posed).cost;
    for (const Facing *facing = doing->facings; facing < doing->facings + doing->facing_count;
         facing++) {
        if (facing->counterparts.best != NULL)
            cost += facing_score(room, facing, posed->stance).cost;
    }
    if (posture == POSTURE_STAND && doing->facing_count + doing->pair_count == 0)
        cost += cost_of_idling(activity, person, posed->stance);
    if ((posture == POSTURE_STAND || posture == POSTURE_LEAN) && doing->had_open_view &&
        !has_open_view(room, posed->stance))
        cost += 2 * PREFERENCE;
    return cost;
}
