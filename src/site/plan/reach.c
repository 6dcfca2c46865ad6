#include "site/plan/reach.h"

// m. The default body, with the clearance that paths keep.
static const double BODY_RADIUS = 0.21;

// m. Gaps on a map that are narrower than this are mostly errors of drawing.
static const double NARROWEST_WAY = 0.8;

// m. An exit may be drawn this far beyond the floor.
static const double EXIT_REACH = 0.5;

const Geometry *reach_largest(GeometryStore *store, const Geometry *area)
{
    const GeometryList parts = geometry_parts(store, area, GEOMETRY_AREAS);
    const Geometry *largest = NULL;
    double most = 0;
    for (size_t i = 0; i < parts.count; i++) {
        const double size = geometry_area(store, parts.items[i]);
        largest = size > most ? parts.items[i] : largest;
        most = greater(most, size);
    }
    return largest;
}

const Geometry *reach_opened(GeometryStore *store, const Geometry *floor, bool only_largest)
{
    const Geometry *core = geometry_grown(store, floor, -NARROWEST_WAY / 2);
    core = only_largest ? reach_largest(store, core) : core;
    // A little too far, so that the result has the floor's own edges and no near copies of them.
    const Geometry *open =
        geometry_within(store, floor, geometry_grown(store, core, NARROWEST_WAY / 2 + 0.02));
    open = geometry_simplified(store, open, 0.02);
    return only_largest ? reach_largest(store, open) : open;
}

static bool has_exit(const SitePlan *plan, const Geometry *area, double reach, GeometryStore *store)
{
    for (size_t i = 0; i < plan->exits.count; i++) {
        if (geometry_meets(store, area, geometry_grown(store, plan->exits.items[i].area, reach)))
            return true;
    }
    return false;
}

void reach_drop_sealed(SitePlan *plan, const Geometry *ground, SiteWork *work)
{
    GeometryStore *store = work->store;
    const GeometryList wholes = geometry_parts(store, ground, GEOMETRY_AREAS);
    const GeometryList parts = geometry_parts(store, plan->floor, GEOMETRY_AREAS);
    size_t *owners = POOL_NEW(&work->pool, size_t, parts.count);
    double *largest = POOL_NEW(&work->pool, double, wholes.count + 1);
    for (size_t i = 0; i < parts.count; i++) {
        const Point inner = geometry_inner_point(store, parts.items[i]);
        while (owners[i] < wholes.count && !geometry_holds(store, wholes.items[owners[i]], inner))
            owners[i]++;
        largest[owners[i]] = greater(largest[owners[i]], geometry_area(store, parts.items[i]));
    }
    GeometryList kept = {0};
    double lost = 0;
    const Geometry *largest_lost = NULL;
    for (size_t i = 0; i < parts.count; i++) {
        const Geometry *part = parts.items[i];
        const double size = geometry_area(store, part);
        const bool is_wanted = size == largest[owners[i]] || has_exit(plan, part, 0, store);
        if (is_wanted && geometry_clear_of_edges(store, part, BODY_RADIUS) != NULL) {
            geometry_list_add(store, &kept, part);
        } else {
            lost += size;
            largest_lost = size > geometry_area(store, largest_lost) ? part : largest_lost;
        }
    }
    plan->floor = geometry_union_all(store, kept);
    if (lost < 0.05)
        return;
    const Point at = geometry_inner_point(store, largest_lost);
    text_print(
        &work->notes,
        "%sparts of the floor that are sealed off or too narrow for a body were dropped (%zu, "
        "with %.1f m2); the largest is at (%.1f, %.1f)\n",
        lost > 0.1 * geometry_area(store, plan->floor) ? "warning: " : "", parts.count - kept.count,
        lost, at.x, at.y);
}

static void drop_far_exits(SitePlan *plan, const Geometry *core, SiteWork *work)
{
    GeometryStore *store = work->store;
    size_t count = 0;
    for (size_t i = 0; i < plan->exits.count; i++) {
        PlanExit exit = plan->exits.items[i];
        const Point at = geometry_inner_point(store, exit.area);
        const double gap =
            geometry_meets(store, core, exit.area) ? 0 : geometry_distance(store, core, exit.area);
        if (gap > BODY_RADIUS + EXIT_REACH) {
            text_print(&work->notes,
                       "warning: the exit at (%.1f, %.1f) is not on the floor, and was dropped\n",
                       at.x, at.y);
            continue;
        }
        if (gap > BODY_RADIUS + 0.001) {
            exit.area = geometry_grown(store, exit.area, gap - BODY_RADIUS + 0.01);
            text_print(&work->notes,
                       "the exit at (%.1f, %.1f) was widened by %.2f m to reach the floor\n", at.x,
                       at.y, gap - BODY_RADIUS + 0.01);
        }
        exit.area = geometry_rounded(store, exit.area);
        if (exit.area != NULL)
            plan->exits.items[count++] = exit;
    }
    plan->exits.count = count;
}

bool reach_settle_exits(SitePlan *plan, SiteWork *work, Error *error)
{
    GeometryStore *store = work->store;
    const bool has_spawn = plan->spawn != NULL;
    plan->spawn = geometry_within(store, plan->spawn, plan->floor);
    if (plan->exits.count > 0) {
        const Geometry *core = geometry_clear_of_edges(store, plan->floor, BODY_RADIUS);
        drop_far_exits(plan, core, work);
        if (plan->exits.count == 0)
            return FAIL(error, FAULT_DATA,
                        "no exit touches the floor; draw the exits on it, or leave them out with "
                        "--layers ignore=LAYER");
        const GeometryList parts = geometry_parts(store, core, GEOMETRY_AREAS);
        GeometryList trapped = {0};
        for (size_t i = 0; i < parts.count; i++) {
            if (!has_exit(plan, parts.items[i], BODY_RADIUS + 0.005, store))
                geometry_list_add(store, &trapped,
                                  geometry_grown(store, parts.items[i], BODY_RADIUS));
        }
        const Geometry *start = has_spawn ? plan->spawn : plan->floor;
        const Geometry *lost = geometry_within(store, start, geometry_union_all(store, trapped));
        if (lost != NULL) {
            const Point at = geometry_inner_point(store, reach_largest(store, lost));
            plan->spawn = geometry_without(store, start, geometry_union_all(store, trapped));
            text_print(&work->notes,
                       "warning: no exit can be reached from %.1f m2 of the floor, as at (%.1f, "
                       "%.1f), so nobody starts there\n",
                       geometry_area(store, lost), at.x, at.y);
        }
    }
    plan->spawn = geometry_rounded(store, plan->spawn);
    return !has_spawn || geometry_clear_of_edges(store, plan->spawn, 0.05) != NULL ||
           FAIL(error, FAULT_DATA,
                "no spawn area lies on floor from which people can leave; open a door in the walls "
                "round it, or leave it out with --layers ignore=LAYER");
}
