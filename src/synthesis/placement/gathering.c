#include "synthesis/placement/gathering.h"

// A collision outweighs anything that one person could keep by it, and each further part adds a
// little, so that the search can find the way out.
static const double CLASH = 12;
static const double CLASH_EACH = 0.5;

Gathering gathering_empty(const PartyActivity *activity, Pool *pool)
{
    return (Gathering){activity,
                       .people = POOL_NEW(pool, Attendee, activity->placement->person_list.count)};
}

static bool is_overlapping(const Gathering *gathering, const BodyFootprint *body)
{
    const Attendee *end = gathering->people + gathering->activity->placement->person_list.count;
    for (const Attendee *other = gathering->people; other < end; other++) {
        if (other->is_present && boxes_meet(body->box, other->posed.body.box) &&
            bodies_overlap(body, &other->posed.body))
            return true;
    }
    return false;
}

bool gathering_admits(const Gathering *gathering, uint32_t person, Stance stance,
                      PlacedPerson *posed)
{
    const Placement *placement = gathering->activity->placement;
    const Person *who = &placement->person_list.items[person];
    *posed = posed_at(placement, person, stance);
    // Someone who was seen leaning far has their feet well away from the support.
    if (who->posture == POSTURE_LEAN && who->pose != NULL && posed->fit.is_unsupported &&
        !posed->fit.is_obstructed && posed->fit.surface->supports[POSTURE_STAND]) {
        const PosedBody body = posed_body_of(&placement->to, who, stance, posed->fit.surface);
        posed->fit.is_unsupported =
            nearest_support(&placement->to, POSTURE_LEAN, stance.at, posed->body.radius) != NULL ||
            !posed_body_leans(&placement->to, &body);
    }
    return fit_is_admissible(posed->fit) && !is_overlapping(gathering, &posed->body);
}

// With those who are present.
static ActivitySums sums_of_pairs(const Gathering *gathering, uint32_t person, Stance stance)
{
    const PersonActivity *doing = &gathering->activity->people[person];
    ActivitySums sums = {0};
    for (uint32_t i = 0; i < doing->pair_count; i++) {
        const ActivityPair *pair = doing->pairs[i];
        const bool is_first = pair->people[0] == person;
        const Attendee *other = &gathering->people[pair->people[is_first]];
        if (!other->is_present)
            continue;
        const Stance first = is_first ? stance : other->posed.stance;
        const Stance second = is_first ? other->posed.stance : stance;
        sums.activity += pair_score(&gathering->activity->placement->to, pair, first, second).cost;
        sums.waived += pair_waived_crowding(pair, first.at, second.at);
    }
    return sums;
}

static double clashes_with_others(const Gathering *gathering, const PosedBody *body)
{
    const Attendee *end = gathering->people + gathering->activity->placement->person_list.count;
    double sum = 0;
    for (const Attendee *other = gathering->people; other < end; other++) {
        if (other->is_present && boxes_meet(body->box, other->body.box) &&
            posed_bodies_touch(body, &other->body))
            sum += CLASH;
    }
    return sum;
}

double gathering_assess(const Gathering *gathering, uint32_t person, const PlacedPerson *posed,
                        double limit, Attendee *attendee)
{
    const Placement *placement = gathering->activity->placement;
    const Person *who = &placement->person_list.items[person];
    attendee->alone.activity = activity_cost_alone(gathering->activity, person, posed);
    attendee->shared = sums_of_pairs(gathering, person, posed->stance);
    const double activity = attendee->alone.activity + attendee->shared.activity;
    if (activity > limit)
        return INFINITY;
    attendee->posed = *posed;
    attendee->body = posed_body_of(&placement->to, who, posed->stance, posed->fit.surface);
    const BodyCollisions inside =
        posed_body_collisions(&placement->to, who->posture, &attendee->body);
    attendee->alone.clashes = (inside.joints > 0 ? CLASH : 0) + (inside.limbs > 0 ? CLASH : 0) +
                              CLASH_EACH * (inside.joints + inside.limbs);
    attendee->shared.clashes = clashes_with_others(gathering, &attendee->body);
    return activity + attendee->alone.clashes + attendee->shared.clashes;
}

static void add_sums(Gathering *gathering, const Attendee *attendee, double sign)
{
    gathering->sums.activity += sign * (attendee->alone.activity + attendee->shared.activity);
    gathering->sums.clashes += sign * (attendee->alone.clashes + attendee->shared.clashes);
    gathering->sums.waived += sign * attendee->shared.waived;
}

void gathering_put(Gathering *gathering, uint32_t person, const Attendee *attendee)
{
    gathering->people[person] = *attendee;
    gathering->people[person].is_present = true;
    add_sums(gathering, attendee, 1);
}

double gathering_take(Gathering *gathering, uint32_t person)
{
    Attendee *attendee = &gathering->people[person];
    attendee->is_present = false;
    attendee->shared = sums_of_pairs(gathering, person, attendee->posed.stance);
    attendee->shared.clashes = clashes_with_others(gathering, &attendee->body);
    add_sums(gathering, attendee, -1);
    return attendee->alone.activity + attendee->shared.activity + attendee->alone.clashes +
           attendee->shared.clashes;
}

Gathering gathering_of(const PartyActivity *activity, const PlacedPerson *poses, Pool *pool)
{
    Gathering gathering = gathering_empty(activity, pool);
    for (uint32_t i = 0; i < activity->placement->person_list.count; i++) {
        Attendee attendee = {0};
        gathering_assess(&gathering, i, &poses[i], INFINITY, &attendee);
        gathering_put(&gathering, i, &attendee);
    }
    return gathering;
}

ActivityCost gathering_cost(const Gathering *gathering, const Arrangement *arrangement)
{
    const PlacementObjective *objective = &arrangement->placement->objective;
    const uint32_t count = arrangement->placement->person_list.count;
    ActivityCost whole = {arrangement_cost(arrangement),
                          greater(gathering->sums.activity, 0) / count,
                          gathering->sums.clashes / count};
    double *terms = whole.cost.terms;
    terms[TERM_SOCIAL] = greater(terms[TERM_SOCIAL] - gathering->sums.waived / count, 0);
    double all_weights = objective->activity_weight;
    whole.cost.total = objective->activity_weight * whole.activity;
    for (size_t term = 0; term < TERM_COUNT; term++) {
        whole.cost.total += objective->weights[term] * terms[term];
        all_weights += objective->weights[term];
    }
    whole.cost.total += all_weights * whole.clashes;
    return whole;
}
