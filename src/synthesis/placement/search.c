#include "synthesis/placement/search.h"

// The paper names its three moves, but gives neither their shares nor their sizes.
static const double TRANSLATIONS = 0.5;
static const double ROTATIONS = 0.3;
static const double TRANSLATION_SD = 0.5; // m
static const double ROTATION_SD = 30;     // degrees
static const double JUMPS = 0.2;

enum {
    EQUAL_HEADINGS = 4,
    MOVE_SCALES = 7,      // the default halves a move's size up to this many times, less one
    MOST_ROLLBACKS = 100, // in one of the paper's iterations
    START_DRAWS = 200,
    ITERATIONS_EACH = 3000,
    MOST_ITERATIONS = 2000000,
};

typedef struct {
    const PlaceRun *run;
    Arrangement now;
    bool has_moved;
    Stance *best;
} PlacementSearch;

CoolingSchedule place_schedule(const PlaceRun *run)
{
    if (run->method == PLACE_PAPER)
        return (CoolingSchedule){COOLING_LINEAR,      .start = 1,   .drop = 0.05,     .period = 10,
                                 .iterations = 10000, .window = 20, .tolerance = 0.05};
    const Placement *placement = run->placement;
    const double *weights = placement->objective.weights;
    // One person's share of the terms that vary, since that is what a move can change.
    const double share =
        greater(weights[TERM_INTERACTION] + weights[TERM_DISTRIBUTION] + weights[TERM_SOCIAL],
                1e-9) /
        placement->person_list.count;
    const uint32_t usual = min_u32(ITERATIONS_EACH * placement->person_list.count, MOST_ITERATIONS);
    const double activity_share =
        run->method == PLACE_ACTIVITY
            ? placement->objective.activity_weight / placement->person_list.count
            : 0;
    return (CoolingSchedule){COOLING_GEOMETRIC, .start = 0.03 * (share + 2 * activity_share),
                             .end = 1e-4 * share,
                             .iterations = run->iterations > 0 ? run->iterations : usual};
}

// The headings that make one angle with an edge, from the likest to the old bearing: the same, then
// facing the same side of the edge, and then the two that face the other side.
static double equal_heading(const Placement *placement, uint32_t person, Point at, double bearing,
                            uint32_t rank)
{
    const double bearings[EQUAL_HEADINGS] = {bearing, 180 - bearing, -bearing, 180 + bearing};
    const KeyEdge key =
        key_edge_of(&placement->to, placement->person_list.items[person].posture, at);
    return degrees_wrapped(key.degrees + bearings[rank]);
}

// With the old angle to the key edge, and mostly with the old bearing too.
static Stance aligned(const Placement *placement, uint32_t person, Point at, Random *random)
{
    const uint32_t draw = random_below(random, 2 * EQUAL_HEADINGS);
    return (Stance){at, equal_heading(placement, person, at, placement->features[person].bearing,
                                      draw < EQUAL_HEADINGS ? draw : 0)};
}

static PlacementMove move_of(const Placement *placement, uint32_t person, Stance stance)
{
    return (PlacementMove){1, {person}, {posed_at(placement, person, stance)}};
}

static PlacementMove draw_swap(const PlacementSearch *search, uint32_t person, bool aligns,
                               Random *random)
{
    const Placement *placement = search->run->placement;
    const uint32_t count = placement->person_list.count;
    PlacementMove move = {
        2, .people = {person, (person + 1 + random_below(random, count - 1)) % count}};
    for (size_t i = 0; i < 2; i++) {
        const uint32_t who = move.people[i];
        const Point at = search->now.stances[move.people[1 - i]].at;
        move.poses[i] = posed_at(placement, who,
                                 aligns ? aligned(placement, who, at, random)
                                        : (Stance){at, search->now.stances[who].heading});
    }
    return move;
}

// One of the paper's three, at `scale` times its size.
static PlacementMove draw_move(const PlacementSearch *search, double scale, bool aligns,
                               Random *random)
{
    const Placement *placement = search->run->placement;
    const uint32_t person = random_below(random, placement->person_list.count);
    const double kind =
        random_uniform(random) * (placement->person_list.count > 1 ? 1 : TRANSLATIONS + ROTATIONS);
    if (kind >= TRANSLATIONS + ROTATIONS && placement->person_list.count > 1)
        return draw_swap(search, person, aligns, random);
    Stance stance = search->now.stances[person];
    if (kind < TRANSLATIONS) {
        stance.at.x += scale * TRANSLATION_SD * random_gaussian(random);
        stance.at.y += scale * TRANSLATION_SD * random_gaussian(random);
    } else {
        stance.heading =
            degrees_wrapped(stance.heading + scale * ROTATION_SD * random_gaussian(random));
    }
    return move_of(placement, person,
                   aligns ? aligned(placement, person, stance.at, random) : stance);
}

static bool is_allowed(const PlacementSearch *search, const PlacementMove *move)
{
    const PlaceRun *run = search->run;
    for (uint32_t i = 0; i < move->count; i++) {
        const PlacedPerson *posed = &move->poses[i];
        if (run->method == PLACE_PAPER
                ? posed->fit.is_obstructed
                : !pose_is_allowed(run->placement, run->packing->must_sit_well, move->people[i],
                                   posed))
            return false;
    }
    return run->method == PLACE_PAPER || !arrangement_would_collide(&search->now, move);
}

static double make_if_allowed(PlacementSearch *search, const PlacementMove *move)
{
    search->has_moved = is_allowed(search, move);
    if (!search->has_moved)
        return INFINITY;
    arrangement_move(&search->now, move);
    return arrangement_cost(&search->now).total;
}

// A move into the scene is rolled back, and another is chosen.
static double propose_as_published(void *state, Random *random)
{
    double cost = INFINITY;
    for (int draw = 0; draw < MOST_ROLLBACKS && isinf(cost); draw++) {
        const PlacementMove move = draw_move(state, 1, false, random);
        cost = make_if_allowed(state, &move);
    }
    return cost;
}

static PlacementMove draw_jump(const PlacementSearch *search, uint32_t person, Random *random)
{
    const Placement *placement = search->run->placement;
    const Stance stance = stance_on_support(placement, person, random);
    return move_of(placement, person,
                   random_below(random, 4) > 0 ? aligned(placement, person, stance.at, random)
                                               : stance);
}

static double propose(void *state, Random *random)
{
    PlacementSearch *search = state;
    if (random_uniform(random) < JUMPS) {
        const PlacementMove jump = draw_jump(
            search, random_below(random, search->run->placement->person_list.count), random);
        return make_if_allowed(search, &jump);
    }
    const uint32_t style = random_below(random, 2 * MOVE_SCALES);
    const PlacementMove move = draw_move(search, 1.0 / (1U << style / 2), style % 2 == 0, random);
    return make_if_allowed(search, &move);
}

static void settle(void *state, bool is_accepted)
{
    PlacementSearch *search = state;
    if (search->has_moved && !is_accepted)
        arrangement_undo(&search->now);
}

static void keep(void *state)
{
    PlacementSearch *search = state;
    memcpy(search->best, search->now.stances,
           search->run->placement->person_list.count * sizeof(Stance));
}

// From the packing, everyone goes to a random place that the method allows, if one turns up.
static void scatter(PlacementSearch *search, Random *random)
{
    const Placement *placement = search->run->placement;
    const Footprint *floor = &room_floor(&placement->to)->footprint;
    for (uint32_t person = 0; person < placement->person_list.count; person++) {
        double cost = INFINITY;
        for (int draw = 0; draw < START_DRAWS && isinf(cost); draw++) {
            const PlacementMove move =
                search->run->method == PLACE_PAPER
                    ? move_of(placement, person, stance_within(floor, random))
                    : draw_jump(search, person, random);
            cost = make_if_allowed(search, &move);
        }
    }
}

// The cost cannot tell facing an object from facing away, so of the headings that cost the same the
// person takes the likest to their old one.
static void face_as_before(PlacementSearch *search, uint32_t person)
{
    const Placement *placement = search->run->placement;
    const PlacedPerson posed = search->now.poses[person];
    const Point at = posed.stance.at;
    const double edge = equal_heading(placement, person, at, 0, 0);
    const double angle = folded_angle(posed.stance.heading - edge);
    const double quadrants[] = {angle, 180 - angle, 180 + angle, 360 - angle};
    const double bearing = quadrants[(size_t)(placement->features[person].bearing / 90)];
    for (uint32_t rank = 0; rank < EQUAL_HEADINGS; rank++) {
        const PlacementMove turn = move_of(
            placement, person, (Stance){at, equal_heading(placement, person, at, bearing, rank)});
        if (turn.poses[0].fit.is_unsupported == posed.fit.is_unsupported &&
            !isinf(make_if_allowed(search, &turn)))
            return;
    }
}

Arrangement place_people(const PlaceRun *run, uint32_t *iterations, ConvergenceCurve *curve,
                         Pool *pool)
{
    const Placement *placement = run->placement;
    const CoolingSchedule schedule = place_schedule(run);
    Pool scratch = {0};
    Random random = random_stream(run->seed, 0, 0);
    PlacementSearch search = {run, arrangement_of(placement, run->packing->stances, &scratch),
                              .best = POOL_NEW(&scratch, Stance, placement->person_list.count)};
    scatter(&search, &random);
    const AnnealingProblem annealed = {&search, arrangement_cost(&search.now).total,
                                       run->method == PLACE_PAPER ? propose_as_published : propose,
                                       settle, keep};
    *iterations = anneal(&annealed, &schedule, &random, curve).iteration;
    search.now = arrangement_of(placement, search.best, &scratch);
    for (uint32_t person = 0; person < placement->person_list.count; person++)
        face_as_before(&search, person);
    const Arrangement result = arrangement_of(placement, search.now.stances, pool);
    pool_free(&scratch);
    return result;
}
