#include "engine/navigation/search.h"

#include "base/heap.h"
#include "engine/navigation/parts.h"
#include "engine/navigation/visibility.h"

#include <stdlib.h>

// m. On a large plan, the search for a goal beyond this uses the landmarks.
static const float FAR_GOAL = 300;

// A grid of streets has a great many ways of nearly one length. With this weight on what is left of
// a way, a search follows one of them, which is longer than the shortest by this factor at most.
static const float HASTE = 1.001F;

static bool comes_before(OpenNode a, OpenNode b)
{
    return a.estimate < b.estimate;
}

static void push(PathSearch *search, OpenNode candidate)
{
    HEAP_PUSH(search->heap, candidate, comes_before);
}

static OpenNode pop(PathSearch *search)
{
    const OpenNode best = search->heap.items[0];
    HEAP_REMOVE_FIRST(search->heap, comes_before);
    return best;
}

static void begin(PathSearch *search)
{
    if (search->visits == NULL || search->serial == UINT32_MAX) {
        free(search->visits);
        search->visits = NEW(NodeVisit, search->map->node_count);
        search->serial = 0;
    }
    search->serial++;
    search->heap.count = 0;
    search->nodes.count = 0;
    search->limit = INFINITY;
}

void search_free(PathSearch *search)
{
    free(search->visits);
    free(search->slope_visits);
    free(search->heap.items);
    free(search->nodes.items);
    *search = (PathSearch){0};
}

// A lower bound on the rest of the way from a node, but for HASTE.
static inline float rest_from(const PathSearch *search, uint32_t node, Vec2 goal)
{
    const Roadmap *map = search->map;
    const Vec2 at = map->nodes[node].at;
    const float straight = vec_distance(at, sheets_seen_from(map->sheets, at, goal));
    return search->bounds != NULL
               ? HASTE * max_float(straight, goal_least_length(search->bounds, node))
               : straight;
}

static inline void open_link(PathSearch *search, uint32_t node, RoadmapLink link, const Vec2 *goal)
{
    NodeVisit *visit = &search->visits[link.to];
    const float length = search->visits[node].length + link.length;
    if (visit->closed == search->serial ||
        (visit->opened == search->serial && visit->length <= length))
        return;
    *visit = (NodeVisit){length, node, search->serial, visit->closed};
    const float rest = goal != NULL ? rest_from(search, link.to, *goal) : 0;
    if (length + rest <= search->limit)
        push(search, (OpenNode){length + rest, link.to, node});
}

// With no goal, the search runs backward from the exits.
static void open_neighbours(PathSearch *search, uint32_t node, const Vec2 *goal)
{
    const Roadmap *map = search->map;
    const float longest = search->limit - search->visits[node].length;
    const uint32_t end = map->first_link[node + 1];
    for (uint32_t k = map->first_link[node]; k < end;) {
        const uint32_t block_end = min_u32((k / LINKS_A_BLOCK + 1) * LINKS_A_BLOCK, end);
        if (map->shortest_link[k / LINKS_A_BLOCK] > longest)
            k = block_end;
        for (; k < block_end; k++) {
            if (map->links[k].length <= longest)
                open_link(search, node, map->links[k], goal);
        }
    }
    if (roadmap_portal_at(map, node) == NULL)
        return;
    const uint32_t twin = roadmap_twin_of(map, node);
    const float toll = roadmap_portal_at(map, goal != NULL ? node : twin)->toll;
    if (toll < INFINITY)
        open_link(search, node, (RoadmapLink){twin, toll}, goal);
}

static void trace_back(PathSearch *search, uint32_t last)
{
    for (uint32_t node = last; node != NO_NODE; node = search->visits[node].via)
        LIST_PUSH(search->nodes, node);
    uint32_t *nodes = search->nodes.items;
    for (size_t i = 0, j = search->nodes.count - 1; i < j; i++, j--) {
        const uint32_t kept = nodes[i];
        nodes[i] = nodes[j];
        nodes[j] = kept;
    }
}

// The least of a straight leg into the patch and then a way that its slope lies under. The leg is
// at least as long as its part along the line to the centre.
static float least_through(const NodePatch *patch, DistanceBound slope, Vec2 from)
{
    const Vec2 offset = vec_sub(patch->centre, from);
    const float distance = vec_length(offset);
    const Vec2 direction = vec_scale(offset, 1 / max_float(distance, 1e-6F));
    return distance + slope.length - vec_distance(direction, slope.downhill) * patch->radius;
}

static DistanceBound slope_toward(const NodePatch *patch, Vec2 goal, float slack)
{
    const Vec2 offset = vec_sub(goal, patch->centre);
    const float distance = vec_length(offset);
    return (DistanceBound){vec_scale(offset, 1 / max_float(distance, 1e-6F)), distance - slack};
}

// After its first leg a way is the field's, or with none is taken to run straight to `toward`.
typedef struct {
    Vec2 from, toward;
    const ExitField *field;
} FirstLegs;

static void offer_patch(PathSearch *search, const FirstLegs *legs, uint32_t index)
{
    const NodePatch *patch = &search->map->patches[index];
    const DistanceBound slope = legs->field != NULL
                                    ? legs->field->slopes[index]
                                    : slope_toward(patch, legs->toward, search->map->slack);
    const float least = least_through(patch, slope, legs->from);
    if (least < search->limit)
        push(search, (OpenNode){least, index, WHOLE_PATCH});
}

static void offer_all_patches(PathSearch *search, const FirstLegs *legs)
{
    const Roadmap *map = search->map;
    if (map->searches_nearby) {
        offer_patch(search, legs, map->patch_count - 1);
        return;
    }
    for (uint32_t i = 0; i < map->patch_count; i++) {
        if (map->patches[i].first_half == NO_PATCH)
            offer_patch(search, legs, i);
    }
}

// Offers the halves of a large patch, and the first legs into a small one.
static void open_patch(PathSearch *search, const FirstLegs *legs, uint32_t index)
{
    const Roadmap *map = search->map;
    const NodePatch *patch = &map->patches[index];
    if (patch->first_half != NO_PATCH) {
        offer_patch(search, legs, patch->first_half);
        offer_patch(search, legs, index - 1);
        return;
    }
    const float limit = map->searches_nearby ? search->limit : INFINITY;
    for (uint32_t k = patch->begin; k < patch->end; k++) {
        const uint32_t node = map->by_patch[k];
        const Vec2 at = map->nodes[node].at;
        if (!roadmap_may_join(map, &map->nodes[node], legs->from))
            continue;
        const float rest =
            legs->field != NULL ? legs->field->length[node] : vec_distance(at, legs->toward);
        const float estimate = vec_distance(legs->from, at) + rest;
        if (estimate < limit)
            push(search, (OpenNode){estimate, node, NO_NODE});
    }
}

// A*, from the first legs that have been offered.
static bool find_path(PathSearch *search, const FirstLegs *legs, Vec2 to)
{
    const Roadmap *map = search->map;
    const Vec2 from = legs->from;
    while (search->heap.count > 0) {
        const OpenNode next = pop(search);
        if (next.via == WHOLE_PATCH) {
            open_patch(search, legs, next.node);
            continue;
        }
        const RoadmapNode *node = &map->nodes[next.node];
        NodeVisit *visit = &search->visits[next.node];
        if (visit->closed == search->serial)
            continue;
        if (next.via == NO_NODE) {
            // Most first legs never come to the top, so they are only checked when they do.
            if (!roadmap_is_clear(map, from, node->at))
                continue;
            *visit = (NodeVisit){.length = vec_distance(from, node->at), .via = NO_NODE};
        }
        visit->closed = search->serial;
        // The estimate is exact if the goal is in view, and no other is lower.
        if (roadmap_may_join(map, node, to) && roadmap_is_clear(map, to, node->at)) {
            search->length =
                search->bounds != NULL ? visit->length + vec_distance(node->at, to) : next.estimate;
            trace_back(search, next.node);
            return true;
        }
        open_neighbours(search, next.node, &to);
    }
    return false;
}

static bool search_within(PathSearch *search, const FirstLegs *legs, Vec2 to, float limit)
{
    begin(search);
    search->limit = limit;
    offer_all_patches(search, legs);
    return find_path(search, legs, to);
}

typedef struct {
    PathSearch *search;
    const FirstLegs *legs;
} FarSearch;

static bool offer_first_leg(void *context, uint32_t index)
{
    const FarSearch *far = context;
    PathSearch *search = far->search;
    const RoadmapNode *node = &search->map->nodes[index];
    if (roadmap_may_join(search->map, node, far->legs->from))
        push(search, (OpenNode){vec_distance(far->legs->from, node->at) +
                                    rest_from(search, index, far->legs->toward),
                                index, NO_NODE});
    return true;
}

static bool search_far(PathSearch *search, const FirstLegs *legs)
{
    const GoalBounds bounds = landmarks_bound_goal(search->map, legs->toward);
    begin(search);
    search->bounds = &bounds;
    visibility_visit(search->map, legs->from, offer_first_leg, &(FarSearch){search, legs});
    const bool is_found = find_path(search, legs, legs->toward);
    search->bounds = NULL;
    return is_found;
}

bool search_to_point(PathSearch *search, Vec2 from, Vec2 to)
{
    const Roadmap *map = search->map;
    search->nodes.count = 0;
    search->length = vec_distance(from, to);
    if (roadmap_is_clear(map, from, to))
        return true;
    // First legs stay in the sheet where they start.
    const FirstLegs legs = {from, sheets_seen_from(map->sheets, from, to), NULL};
    if (map->searches_nearby && map->sheets == NULL && search->length > FAR_GOAL)
        return parts_join_points(map, from, to) && search_far(search, &legs);
    if (map->searches_nearby) {
        // Most ways are nearly straight, which rules out the links that lead far down a street.
        if (search_within(search, &legs, to, 1.5F * vec_distance(from, legs.toward) + 10))
            return true;
        // A search that fails has tried the whole plan.
        if (!parts_join_points(map, from, to))
            return false;
    }
    return search_within(search, &legs, to, INFINITY);
}

bool search_can_reach(PathSearch *search, Vec2 from, Vec2 to)
{
    const Roadmap *map = search->map;
    // An escalator leads one way only, which parts do not tell.
    return map->sheets != NULL ? search_to_point(search, from, to)
                               : parts_join_points(map, from, to);
}

void search_spread_field(const Roadmap *map, const ExitField *field)
{
    PathSearch search = {.map = map};
    begin(&search);
    for (uint32_t i = 0; i < map->node_count; i++) {
        search.visits[i] = (NodeVisit){field->length[i], NO_NODE, search.serial, 0};
        if (field->length[i] < INFINITY)
            push(&search, (OpenNode){field->length[i], i, NO_NODE});
    }
    while (search.heap.count > 0) {
        const uint32_t node = pop(&search).node;
        if (search.visits[node].closed != search.serial) {
            if (search.visits[node].via != NO_NODE)
                field->edge[node] = field->edge[search.visits[node].via];
            search.visits[node].closed = search.serial;
            open_neighbours(&search, node, NULL);
        }
    }
    for (uint32_t i = 0; i < map->node_count; i++) {
        field->length[i] = search.visits[i].length;
        field->onward[i] = search.visits[i].via;
    }
    search_free(&search);
}

bool search_to_exit(PathSearch *search, const ExitField *field, Vec2 from)
{
    const Roadmap *map = search->map;
    begin(search);
    search->length = exit_straight_length(map, field->area, from, true, &search->exit_edge);
    search->limit = search->length;
    const FirstLegs legs = {from, from, field};
    offer_all_patches(search, &legs);
    while (search->heap.count > 0 && search->heap.items[0].estimate < search->length) {
        const OpenNode next = pop(search);
        if (next.via == WHOLE_PATCH) {
            open_patch(search, &legs, next.node);
            continue;
        }
        if (!roadmap_is_clear(map, from, map->nodes[next.node].at))
            continue;
        search->length = next.estimate;
        search->exit_edge = field->edge[next.node];
        for (uint32_t node = next.node; node != NO_NODE; node = field->onward[node])
            LIST_PUSH(search->nodes, node);
        break;
    }
    return search->length < INFINITY;
}
