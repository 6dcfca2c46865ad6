// Lays out the line of a queue, slot by slot, going back from a dead end to try another turn.
#include "models/walk/queue_layout.h"

#include <stdlib.h>

// m from the counters to the head of the line, and the share of the row's width that is added.
static const float HEAD_DISTANCE = 1.6F;
static const float HEAD_SHARE = 0.1F;

// In spacings: between two stretches of a line, and to the way out if the floor allows it.
static const float LINES_APART = 1.6F;
static const float WAY_OUT_ROOM = 1.5F;

// A line starts to bend when a wall is this many slots ahead.
enum { LOOK_AHEAD = 3 };

// m. From this near to where people come from, the line just goes straight on.
static const float NEAR_ORIGIN = 2;

static const double TURNS[] = {0, -15, 15, -30, 30, -45, 45, -70, 70, -90, 90}; // degrees
enum { TURN_COUNT = COUNT_OF(TURNS), TRIES_PER_SLOT = 8, LEAST_TRIES = 500 };

typedef struct {
    Vec2 heading;
    bool seeks_origin;
    float costs[TURN_COUNT]; // INFINITY for a turn that is barred, or has been tried
} LineStep;

typedef struct {
    const QueueLayout *layout;
    const PathContext *path_context;
    const PointList *taken, *way_out;
    Vec2 origin;
    Vec2 *slots;
    LineStep *steps; // by slot
} LineSearch;

static float distance_to(const Vec2 *points, size_t count, Vec2 from)
{
    float least_sq = INFINITY;
    for (size_t i = 0; i < count; i++)
        least_sq = min_float(least_sq, vec_distance_sq(points[i], from));
    return sqrtf(least_sq);
}

static Vec2 turned_by(Vec2 heading, size_t turn)
{
    const Vec2 by = vec_at_degrees(TURNS[turn]);
    return vec_step(vec_scale(heading, by.x), vec_left(heading), by.y);
}

// To the ways that lead from the head of the line to the counters.
static float distance_to_walk_up(const LineSearch *search, Vec2 point)
{
    float least = INFINITY;
    for (uint32_t i = 0; i < search->layout->counter_count; i++) {
        const Edge way = {search->slots[0], search->layout->counters[i]};
        const Vec2 nearest =
            vec_distance_sq(way.from, way.to) > 0 ? edge_nearest(way, point) : way.to;
        least = min_float(least, vec_distance(point, nearest));
    }
    return least;
}

// Whether the line could go from its last slot straight to this point.
static bool is_free(const LineSearch *search, uint32_t last, Vec2 point)
{
    const QueueLayout *layout = search->layout;
    const float apart = LINES_APART * layout->spacing;
    return roadmap_is_clear(search->path_context->search->map, search->slots[last], point) &&
           distance_to(search->slots, last - min_u32(last, 1), point) >= apart &&
           distance_to_walk_up(search, point) >= (last > 1 ? apart : layout->spacing / 2) &&
           distance_to(search->taken->items, search->taken->count, point) >= apart;
}

static float cost_of(const LineSearch *search, uint32_t last, Vec2 direction, Vec2 wished)
{
    const float spacing = search->layout->spacing;
    const Vec2 next = vec_step(search->slots[last], direction, spacing);
    if (!is_free(search, last, next))
        return INFINITY;
    uint32_t ahead = 1;
    while (ahead < LOOK_AHEAD &&
           is_free(search, last, vec_step(next, direction, (float)ahead * spacing)))
        ahead++;
    const float to_way_out = distance_to(search->way_out->items, search->way_out->count, next);
    return (1 - vec_dot(direction, search->steps[last].heading)) +
           (1 - vec_dot(direction, wished)) + 0.6F * (float)(LOOK_AHEAD - ahead) +
           4 * max_float(1 - to_way_out / (WAY_OUT_ROOM * spacing), 0);
}

static void weigh_turns(const LineSearch *search, uint32_t last)
{
    LineStep *step = &search->steps[last];
    const Vec2 at = search->slots[last];
    Vec2 wished = step->heading;
    if (step->seeks_origin) {
        const Vec2 toward = queue_way_toward(search->path_context, at, search->origin, wished);
        step->seeks_origin =
            vec_distance(at, search->origin) > NEAR_ORIGIN && vec_dot(toward, wished) > -0.3F;
        wished = step->seeks_origin ? toward : wished;
    }
    for (size_t turn = 0; turn < TURN_COUNT; turn++)
        step->costs[turn] = cost_of(search, last, turned_by(step->heading, turn), wished);
}

// False if no turn is left to try.
static bool extend(const LineSearch *search, uint32_t last)
{
    LineStep *step = &search->steps[last];
    size_t best = 0;
    for (size_t turn = 1; turn < TURN_COUNT; turn++)
        best = step->costs[turn] < step->costs[best] ? turn : best;
    if (step->costs[best] == INFINITY)
        return false;
    step->costs[best] = INFINITY;
    const Vec2 heading = turned_by(step->heading, best);
    search->slots[last + 1] = vec_step(search->slots[last], heading, search->layout->spacing);
    search->steps[last + 1] = (LineStep){heading, .seeks_origin = step->seeks_origin};
    weigh_turns(search, last + 1);
    return true;
}

// In front of the counters, and to one side if those who leave pass there.
static Vec2 find_head(const LineSearch *search)
{
    static const float SIDESTEPS[] = {0, 0.5F, -0.5F, 1, -1, 1.5F, -1.5F}; // spacings
    const QueueLayout *layout = search->layout;
    const Roadmap *map = search->path_context->search->map;
    const float width =
        vec_distance(layout->counters[0], layout->counters[layout->counter_count - 1]);
    const float wanted = max_float(HEAD_DISTANCE, 2 * layout->spacing) + HEAD_SHARE * width;
    Vec2 head = layout->middle;
    float least = INFINITY;
    for (int quarters = 4; quarters > 0; quarters--) {
        const Vec2 front = vec_step(layout->middle, layout->outward, wanted * (float)quarters / 4);
        for (size_t i = 0; i < COUNT_OF(SIDESTEPS); i++) {
            const Vec2 at =
                vec_step(front, vec_left(layout->outward), SIDESTEPS[i] * layout->spacing);
            const float to_way_out =
                distance_to(search->way_out->items, search->way_out->count, at);
            const float cost = (float)(4 - quarters) + 0.2F * fabsf(SIDESTEPS[i]) +
                               max_float(1 - to_way_out / (WAY_OUT_ROOM * layout->spacing), 0);
            if (cost < least && roadmap_is_clear(map, layout->middle, at)) {
                least = cost;
                head = at;
            }
        }
    }
    return head;
}

void queue_lay_line(QueueLayout *layout, uint32_t wanted, Vec2 origin, const PointList *taken,
                    const PointList *way_out, const PathContext *path_context, Pool *pool)
{
    const LineSearch search = {
        layout, path_context, taken, way_out, origin, NEW(Vec2, wanted), NEW(LineStep, wanted)};
    layout->slots = POOL_NEW(pool, Vec2, wanted);
    layout->slots[0] = search.slots[0] = find_head(&search);
    layout->slot_count = 1;
    search.steps[0] = (LineStep){layout->outward, .seeks_origin = true};
    weigh_turns(&search, 0);
    uint32_t count = 1;
    for (uint32_t tries = LEAST_TRIES + TRIES_PER_SLOT * wanted;
         tries > 0 && count > 0 && count < wanted; tries--) {
        count = extend(&search, count - 1) ? count + 1 : count - 1;
        if (count > layout->slot_count) {
            memcpy(layout->slots, search.slots, count * sizeof *search.slots);
            layout->slot_count = count;
        }
    }
    free(search.slots);
    free(search.steps);
}
