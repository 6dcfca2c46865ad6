#include "synthesis/placement/arrangement.h"

static const double SOCIAL_DISTANCE = 1.2;
static const double LEAST_DISTANCE = 0.01; // ours: equation 7 has no value at 0

PlacedPerson posed_at(const Placement *placement, uint32_t person, Stance stance)
{
    const Person *who = &placement->person_list.items[person];
    PlacedPerson posed = {.stance = stance, .body = body_of(who, stance)};
    posed.fit = fit_of(&placement->to, who, stance, &posed.body);
    return posed;
}

static double interaction_of(const Placement *placement, uint32_t person, Stance stance)
{
    const PlaceFeatures *old = &placement->features[person];
    const KeyEdge key =
        key_edge_of(&placement->to, placement->person_list.items[person].posture, stance.at);
    return fabs(old->distance - key.distance) / (2 * placement->farthest) +
           fabs(folded_angle(old->bearing) - folded_angle(stance.heading - key.degrees)) / 180;
}

static double distribution_of(const Arrangement *arrangement, uint32_t person)
{
    const Placement *placement = arrangement->placement;
    if (placement->person_list.count == 1)
        return 0;
    return fabs(placement->features[person].density * placement->density_scale -
                nearest_mean(&arrangement->nearest[person], placement->person_list.count)) /
           placement->diagonal;
}

double social_crowding(double distance)
{
    return distance < SOCIAL_DISTANCE ? SOCIAL_DISTANCE / greater(distance, LEAST_DISTANCE) - 1 : 0;
}

static void set_pose(Arrangement *arrangement, uint32_t person, PlacedPerson posed)
{
    const PlacedPerson *old = &arrangement->poses[person];
    CostSums *sums = &arrangement->sums;
    posed.interaction = interaction_of(arrangement->placement, person, posed.stance);
    sums->interaction += posed.interaction - old->interaction;
    sums->unsupported = sums->unsupported + posed.fit.is_unsupported - old->fit.is_unsupported;
    sums->obstructed = sums->obstructed + posed.fit.is_obstructed - old->fit.is_obstructed;
    arrangement->poses[person] = posed;
    arrangement->stances[person] = posed.stance;
}

Arrangement arrangement_of_poses(const Placement *placement, const PlacedPerson *poses, Pool *pool)
{
    const uint32_t count = placement->person_list.count;
    Arrangement arrangement = {.placement = placement,
                               .poses = POOL_NEW(pool, PlacedPerson, count),
                               .stances = POOL_NEW(pool, Stance, count),
                               .nearest = POOL_NEW(pool, NearestDistances, count),
                               .earlier_nearest = POOL_NEW(pool, NearestDistances, count)};
    const Stance *stances = arrangement.stances;
    for (uint32_t i = 0; i < count; i++)
        set_pose(&arrangement, i, poses[i]);
    for (uint32_t i = 0; i < count; i++) {
        arrangement.nearest[i] = nearest_of(stances, count, i);
        arrangement.sums.distribution += distribution_of(&arrangement, i);
        for (uint32_t other = 0; other < i; other++)
            arrangement.sums.social +=
                social_crowding(point_distance(stances[i].at, stances[other].at));
    }
    return arrangement;
}

Arrangement arrangement_of(const Placement *placement, const Stance *stances, Pool *pool)
{
    PlacedPerson *poses = POOL_NEW(pool, PlacedPerson, placement->person_list.count);
    for (uint32_t i = 0; i < placement->person_list.count; i++)
        poses[i] = posed_at(placement, i, stances[i]);
    return arrangement_of_poses(placement, poses, pool);
}

static void set_nearest(Arrangement *arrangement, uint32_t person, NearestDistances nearest)
{
    const double before = distribution_of(arrangement, person);
    arrangement->nearest[person] = nearest;
    arrangement->sums.distribution += distribution_of(arrangement, person) - before;
}

// Only those who had the mover among their nearest look at everyone again, and in the plane they
// are at most six for each of the three ranks.
static void follow_step(Arrangement *arrangement, uint32_t mover, Point from)
{
    const uint32_t count = arrangement->placement->person_list.count;
    const Stance *stances = arrangement->stances;
    for (uint32_t other = 0; other < count; other++) {
        if (other == mover)
            continue;
        const double before = point_distance(stances[other].at, from);
        const double after = point_distance(stances[other].at, stances[mover].at);
        NearestDistances nearest = arrangement->nearest[other];
        arrangement->sums.social += social_crowding(after) - social_crowding(before);
        if (before <= nearest.distances[NEAREST_COUNT - 1]) {
            set_nearest(arrangement, other, nearest_of(stances, count, other));
        } else if (after < nearest.distances[NEAREST_COUNT - 1]) {
            nearest_offer(&nearest, after);
            set_nearest(arrangement, other, nearest);
        }
    }
    set_nearest(arrangement, mover, nearest_of(stances, count, mover));
}

static bool changes_position(const Stance *a, const Stance *b)
{
    return a->at.x != b->at.x || a->at.y != b->at.y;
}

void arrangement_move(Arrangement *arrangement, const PlacementMove *move)
{
    const uint32_t first = move->people[0];
    const Stance from = arrangement->stances[first];
    arrangement->earlier_sums = arrangement->sums;
    arrangement->undoing = *move;
    for (uint32_t i = 0; i < move->count; i++) {
        arrangement->undoing.poses[i] = arrangement->poses[move->people[i]];
        set_pose(arrangement, move->people[i], move->poses[i]);
    }
    if (!changes_position(&from, &move->poses[0].stance))
        return;
    memcpy(arrangement->earlier_nearest, arrangement->nearest,
           arrangement->placement->person_list.count * sizeof(NearestDistances));
    if (move->count == 1) {
        follow_step(arrangement, first, from.at);
        return;
    }
    // An exchange leaves the same positions taken.
    set_nearest(arrangement, first, arrangement->earlier_nearest[move->people[1]]);
    set_nearest(arrangement, move->people[1], arrangement->earlier_nearest[first]);
}

void arrangement_undo(Arrangement *arrangement)
{
    const PlacementMove *undoing = &arrangement->undoing;
    if (changes_position(&arrangement->stances[undoing->people[0]], &undoing->poses[0].stance)) {
        NearestDistances *spare = arrangement->nearest;
        arrangement->nearest = arrangement->earlier_nearest;
        arrangement->earlier_nearest = spare;
    }
    for (uint32_t i = 0; i < undoing->count; i++) {
        arrangement->poses[undoing->people[i]] = undoing->poses[i];
        arrangement->stances[undoing->people[i]] = undoing->poses[i].stance;
    }
    arrangement->sums = arrangement->earlier_sums;
}

bool arrangement_would_collide(const Arrangement *arrangement, const PlacementMove *move)
{
    const uint32_t last = move->count - 1;
    for (uint32_t i = 0; i < move->count; i++) {
        for (uint32_t other = 0; other < arrangement->placement->person_list.count; other++) {
            if (other != move->people[0] && other != move->people[last] &&
                bodies_overlap(&move->poses[i].body, &arrangement->poses[other].body))
                return true;
        }
    }
    return move->count == 2 && bodies_overlap(&move->poses[0].body, &move->poses[1].body);
}

PlacementCost arrangement_cost(const Arrangement *arrangement)
{
    const Placement *placement = arrangement->placement;
    const CostSums *sums = &arrangement->sums;
    const double totals[] = {[TERM_INTERACTION] = sums->interaction,
                             [TERM_DISTRIBUTION] = sums->distribution,
                             [TERM_ADMISSIBILITY] = max_u32(sums->unsupported, sums->obstructed),
                             [TERM_SOCIAL] = sums->social};
    PlacementCost cost = {0};
    for (size_t term = 0; term < TERM_COUNT; term++) {
        // A running sum can round to just under 0.
        cost.terms[term] = greater(totals[term], 0) / placement->person_list.count;
        cost.total += placement->objective.weights[term] * cost.terms[term];
    }
    return cost;
}

uint32_t arrangement_inadmissible(const Arrangement *arrangement)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < arrangement->placement->person_list.count; i++)
        count += !fit_is_admissible(arrangement->poses[i].fit);
    return count;
}

uint32_t arrangement_collisions(const Arrangement *arrangement)
{
    uint32_t count = arrangement->sums.obstructed;
    for (uint32_t i = 0; i < arrangement->placement->person_list.count; i++) {
        for (uint32_t other = 0; other < i; other++)
            count += bodies_overlap(&arrangement->poses[i].body, &arrangement->poses[other].body);
    }
    return count;
}
