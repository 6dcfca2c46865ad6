#include "synthesis/placement/activity_search.h"

#include "synthesis/placement/likely_stance.h"

// Shares of the moves. The rest nudge one person.
static const double REGROUPS = 0.03;
static const double JUMPS = 0.1;
static const double GROUP_SHIFTS = 0.07;

static const double GOOD_ENOUGH = 0.05; // a cost at which no better stance is looked for

enum {
    USUAL_GROUP = 6, // a larger group is moved whole only as often as keeps the time in proportion
    CANDIDATES = 8,  // admissible stances, of which someone takes the best
    DRAWS_EACH = 4,
    POLISHES = 6,
    START_TRIES = 12,
};

typedef struct {
    const Placement *placement;
    Gathering gathering;
    Arrangement now;
    // The move that is under way.
    uint32_t *movers, mover_count;
    bool *is_mover;
    Attendee *earlier; // by place among the movers
    ActivitySums earlier_sums;
    CostSums earlier_cost_sums;
    bool is_arranged;
    PlacedPerson *best;
} ActivitySearch;

static void add_mover(ActivitySearch *search, uint32_t person)
{
    search->is_mover[person] = true;
    search->earlier[search->mover_count] = search->gathering.people[person];
    search->movers[search->mover_count++] = person;
}

// The person and those who are linked to them by pairs, the nearest links first.
static void add_group(ActivitySearch *search, uint32_t person, uint32_t most)
{
    if (search->is_mover[person])
        return;
    const uint32_t first = search->mover_count;
    add_mover(search, person);
    for (uint32_t next = first; next < search->mover_count; next++) {
        const uint32_t member = search->movers[next];
        const PersonActivity *doing = &search->gathering.activity->people[member];
        for (uint32_t i = 0; i < doing->pair_count && search->mover_count - first < most; i++) {
            const uint32_t other = doing->pairs[i]->people[doing->pairs[i]->people[0] == member];
            if (!search->is_mover[other])
                add_mover(search, other);
        }
    }
}

static void take_movers(ActivitySearch *search)
{
    for (uint32_t i = 0; i < search->mover_count; i++) {
        if (search->gathering.people[search->movers[i]].is_present)
            gathering_take(&search->gathering, search->movers[i]);
    }
}

// The best place that has been offered to someone who is absent.
typedef struct {
    uint32_t person;
    double cost;
    Attendee attendee;
} BestPlace;

static bool offer(const Gathering *gathering, BestPlace *best, Stance stance)
{
    PlacedPerson posed;
    if (!gathering_admits(gathering, best->person, stance, &posed))
        return false;
    Attendee attendee = {0};
    const double cost = gathering_assess(gathering, best->person, &posed, best->cost, &attendee);
    if (cost < best->cost) {
        best->cost = cost;
        best->attendee = attendee;
    }
    return true;
}

static bool put_at_best(Gathering *gathering, const BestPlace *best)
{
    if (isfinite(best->cost))
        gathering_put(gathering, best->person, &best->attendee);
    return isfinite(best->cost);
}

static bool put_at(Gathering *gathering, uint32_t person, Stance stance)
{
    BestPlace best = {person, .cost = INFINITY};
    return offer(gathering, &best, stance) && put_at_best(gathering, &best);
}

// `fallback` is tried if nothing else is admissible.
static bool put_somewhere(ActivitySearch *search, uint32_t person, Stance fallback, Random *random)
{
    Gathering *gathering = &search->gathering;
    BestPlace best = {person, .cost = INFINITY};
    for (int draw = 0, found = 0;
         draw < CANDIDATES * DRAWS_EACH && found < CANDIDATES && best.cost > GOOD_ENOUGH; draw++) {
        // Where seats are scarce, the free ones are those that the movers have left.
        const Attendee *left = &search->earlier[random_below(random, search->mover_count)];
        found +=
            offer(gathering, &best,
                  draw % 8 == 7 && left->is_present ? left->posed.stance
                                                    : likely_stance(gathering, person, random));
    }
    if (isinf(best.cost))
        offer(gathering, &best, fallback);
    return put_at_best(gathering, &best);
}

// Those who came first did not know where the others would be.
static void polish(ActivitySearch *search, uint32_t person, Random *random)
{
    Gathering *gathering = &search->gathering;
    BestPlace best = {person, .cost = gathering_take(gathering, person)};
    best.attendee = gathering->people[person];
    for (int draw = 0; draw < POLISHES && best.cost > 4 * GOOD_ENOUGH; draw++)
        offer(gathering, &best,
              draw < POLISHES / 3
                  ? likely_stance(gathering, person, random)
                  : nudged_stance(search->placement, person, best.attendee.posed.stance, random));
    put_at_best(gathering, &best);
}

static bool regroup(ActivitySearch *search, const Stance *fallbacks, Random *random)
{
    take_movers(search);
    for (uint32_t i = 0; i < search->mover_count; i++) {
        if (!put_somewhere(search, search->movers[i], fallbacks[search->movers[i]], random))
            return false;
    }
    for (uint32_t i = 0; i < search->mover_count; i++)
        polish(search, search->movers[i], random);
    return true;
}

// As one body, about its first member.
static bool shift_group(ActivitySearch *search, Random *random)
{
    const Stance from = search->earlier[0].posed.stance;
    const Stance to = nudged_stance(search->placement, search->movers[0], from, random);
    const Point turn = direction_of(degrees_wrapped(to.heading - from.heading));
    take_movers(search);
    for (uint32_t i = 0; i < search->mover_count; i++) {
        const Stance old = search->earlier[i].posed.stance;
        const Point offset = point_minus(old.at, from.at);
        const Stance stance = {
            point_step(point_step(to.at, turn, offset.x), point_left(turn), offset.y),
            degrees_wrapped(old.heading + to.heading - from.heading)};
        if (!put_at(&search->gathering, search->movers[i], stance))
            return false;
    }
    return true;
}

static void begin_move(ActivitySearch *search)
{
    for (uint32_t i = 0; i < search->mover_count; i++)
        search->is_mover[search->movers[i]] = false;
    search->mover_count = 0;
    search->earlier_sums = search->gathering.sums;
    search->is_arranged = false;
}

static void restore_gathering(ActivitySearch *search)
{
    for (uint32_t i = 0; i < search->mover_count; i++)
        search->gathering.people[search->movers[i]] = search->earlier[i];
    search->gathering.sums = search->earlier_sums;
}

static void arrange_movers(ActivitySearch *search)
{
    for (uint32_t i = 0; i < search->mover_count; i++) {
        const uint32_t person = search->movers[i];
        arrangement_move(&search->now,
                         &(PlacementMove){1, {person}, {search->gathering.people[person].posed}});
    }
}

static bool make_move(ActivitySearch *search, Random *random)
{
    const uint32_t count = search->placement->person_list.count;
    const uint32_t person = random_below(random, count);
    const double kind = random_uniform(random);
    if (kind < REGROUPS + GROUP_SHIFTS) {
        const double most = USUAL_GROUP / greater(random_uniform(random), 1e-3);
        add_group(search, person, (uint32_t)most);
        if (kind >= REGROUPS)
            return shift_group(search, random);
        // Somebody else may be where this group should go.
        if (random_below(random, 2) == 0)
            add_group(search, random_below(random, count), USUAL_GROUP);
        return regroup(search, search->now.stances, random);
    }
    add_mover(search, person);
    take_movers(search);
    return put_at(
        &search->gathering, person,
        kind < REGROUPS + GROUP_SHIFTS + JUMPS
            ? likely_stance(&search->gathering, person, random)
            : nudged_stance(search->placement, person, search->now.stances[person], random));
}

static double propose_move(void *state, Random *random)
{
    ActivitySearch *search = state;
    begin_move(search);
    if (!make_move(search, random))
        return INFINITY;
    search->earlier_cost_sums = search->now.sums;
    search->is_arranged = true;
    arrange_movers(search);
    return gathering_cost(&search->gathering, &search->now).cost.total;
}

static void settle_move(void *state, bool is_accepted)
{
    ActivitySearch *search = state;
    if (is_accepted)
        return;
    restore_gathering(search);
    if (search->is_arranged && search->mover_count == 1) {
        arrangement_undo(&search->now);
    } else if (search->is_arranged) {
        arrange_movers(search);
        search->now.sums = search->earlier_cost_sums;
    }
}

static void keep_best(void *state)
{
    ActivitySearch *search = state;
    for (uint32_t i = 0; i < search->placement->person_list.count; i++)
        search->best[i] = search->gathering.people[i].posed;
}

static double own_cost(const Gathering *gathering)
{
    return gathering->sums.activity + gathering->sums.clashes;
}

// Puts each group where the best of a few tries has it. False if some group finds no place.
static bool gather_groups(ActivitySearch *search, const Stance *fallbacks, Random *random)
{
    const uint32_t count = search->placement->person_list.count;
    for (uint32_t person = 0; person < count; person++) {
        const Attendee *attendee = &search->gathering.people[person];
        for (int tries = attendee->is_present ? 0 : START_TRIES; tries > 0; tries--) {
            const double before = attendee->is_present ? own_cost(&search->gathering) : INFINITY;
            begin_move(search);
            add_group(search, person, count);
            if (!regroup(search, fallbacks, random) || own_cost(&search->gathering) >= before)
                restore_gathering(search);
        }
        if (!attendee->is_present)
            return false;
    }
    return true;
}

// Everyone as they were, about the floor's middle, which suits a large group in a similar room.
static bool copy_old_layout(ActivitySearch *search, const Stance *fallbacks, Random *random)
{
    const Placement *placement = search->placement;
    const Point shift = point_minus(room_floor(&placement->to)->footprint.middle,
                                    room_floor(&placement->from)->footprint.middle);
    begin_move(search);
    for (uint32_t person = 0; person < placement->person_list.count; person++) {
        const Stance old = placement_old_stance(placement, person);
        if (!put_at(&search->gathering, person,
                    (Stance){point_step(old.at, shift, 1), old.heading}))
            add_mover(search, person);
    }
    return regroup(search, fallbacks, random);
}

// The packing is the one start that is sure to exist.
static void choose_start(ActivitySearch *search, const PackedPeople *packing, Random *random,
                         Pool *pool)
{
    const PartyActivity *activity = search->gathering.activity;
    Gathering best = gathering_of(
        activity, arrangement_of(search->placement, packing->stances, pool).poses, pool);
    for (int way = 0; way < 2; way++) {
        search->gathering = gathering_empty(activity, pool);
        if ((way == 0 ? gather_groups : copy_old_layout)(search, packing->stances, random) &&
            own_cost(&search->gathering) <= own_cost(&best))
            best = search->gathering;
    }
    search->gathering = best;
}

Arrangement place_keeping_activity(const PlaceRun *run, const PartyActivity *activity,
                                   uint32_t *iterations, ConvergenceCurve *curve, Pool *pool)
{
    const uint32_t count = run->placement->person_list.count;
    const CoolingSchedule schedule = place_schedule(run);
    Pool scratch = {0};
    Random random = random_stream(run->seed, 0, 0);
    ActivitySearch search = {.placement = run->placement,
                             .gathering = {.activity = activity},
                             .movers = POOL_NEW(&scratch, uint32_t, count),
                             .is_mover = POOL_NEW(&scratch, bool, count),
                             .earlier = POOL_NEW(&scratch, Attendee, count),
                             .best = POOL_NEW(&scratch, PlacedPerson, count)};
    choose_start(&search, run->packing, &random, &scratch);
    keep_best(&search);
    search.now = arrangement_of_poses(run->placement, search.best, &scratch);
    const AnnealingProblem annealed = {&search,
                                       gathering_cost(&search.gathering, &search.now).cost.total,
                                       propose_move, settle_move, keep_best};
    *iterations = anneal(&annealed, &schedule, &random, curve).iteration;
    const Arrangement result = arrangement_of_poses(run->placement, search.best, pool);
    pool_free(&scratch);
    return result;
}
