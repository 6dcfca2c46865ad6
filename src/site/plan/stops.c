#include "site/plan/stops.h"

#include "base/maths.h"
#include "site/plan/reach.h"

#include <stdlib.h>

// m. A shop is mapped inside its building, and its stop may be this far from it.
static const double FARTHEST = 60;

// m from any wall, so that a group that stands there leaves room to pass.
static const double ROOMY = 1.5;

static const double MOST_WAYPOINTS = 2000;

static bool move_onto(GeometryStore *store, const Geometry *area, double step, Point *at)
{
    enum { BEARINGS = 16 };
    for (int ring = 0; ring * step <= FARTHEST; ring++) {
        for (int i = 0; i < (ring > 0 ? BEARINGS : 1); i++) {
            const double degrees = 360.0 * i / BEARINGS + 7 * ring;
            const Point point = {at->x + ring * step * portable_sine(90 - degrees),
                                 at->y + ring * step * portable_sine(degrees)};
            if (geometry_holds(store, area, point)) {
                *at = point;
                return true;
            }
        }
    }
    return false;
}

static PlanWaypoint *nearest_within(const SitePlan *plan, Point at, double metres)
{
    PlanWaypoint *nearest = NULL;
    for (size_t i = 0; i < plan->waypoints.count; i++) {
        PlanWaypoint *other = &plan->waypoints.items[i];
        if (fabs(other->at.x - at.x) < metres && point_distance(other->at, at) < metres) {
            metres = point_distance(other->at, at);
            nearest = other;
        }
    }
    return nearest;
}

static int most_attractive_first(const void *left, const void *right)
{
    const PlanWaypoint *a = left;
    const PlanWaypoint *b = right;
    if (a->attractiveness != b->attractiveness)
        return a->attractiveness < b->attractiveness ? 1 : -1;
    if (a->at.y != b->at.y)
        return a->at.y > b->at.y ? 1 : -1;
    return (a->at.x > b->at.x) - (a->at.x < b->at.x);
}

static void fill(SitePlan *plan, const Geometry *area, double spacing, GeometryStore *store)
{
    const Box box = geometry_bounds(store, area);
    const double step = spacing / 6;
    for (int row = 0; box.low.y + row * step < box.high.y; row++) {
        for (int column = 0; box.low.x + column * step < box.high.x; column++) {
            const Point at = {box.low.x + (column + 0.5) * step, box.low.y + (row + 0.5) * step};
            if (geometry_holds(store, area, at) && nearest_within(plan, at, spacing) == NULL)
                LIST_PUSH(plan->waypoints, (PlanWaypoint){at, 1, false});
        }
    }
}

void stops_place(SitePlan *plan, SiteWork *work)
{
    GeometryStore *store = work->store;
    if (plan->attractions.count == 0)
        return;
    const Geometry *connected = reach_largest(store, geometry_grown(store, plan->floor, -0.3));
    const Geometry *roomy = geometry_grown(store, connected, 0.3 - ROOMY);
    roomy = geometry_area(store, roomy) > 0.2 * geometry_area(store, connected) ? roomy : connected;
    if (roomy == NULL)
        return;
    const Box box = geometry_bounds(store, roomy);
    const double box_area = (box.high.x - box.low.x) * (box.high.y - box.low.y);
    const double spacing =
        greater(lesser(greater(sqrt(box_area) / 12, 2), 25), sqrt(box_area / MOST_WAYPOINTS));
    qsort(plan->attractions.items, plan->attractions.count, sizeof(PlanWaypoint),
          most_attractive_first);
    size_t lost = 0;
    for (size_t i = 0; i < plan->attractions.count; i++) {
        PlanWaypoint stop = plan->attractions.items[i];
        if (!move_onto(store, roomy, lesser(spacing / 8, 2), &stop.at)) {
            lost++;
            continue;
        }
        PlanWaypoint *near = nearest_within(plan, stop.at, spacing);
        if (near != NULL)
            near->attractiveness += stop.attractiveness;
        else
            LIST_PUSH(plan->waypoints, stop);
    }
    if (lost > 0)
        text_print(&work->notes,
                   "attractions over %g m from the walkable area were dropped (%zu)\n", FARTHEST,
                   lost);
    if (plan->waypoints.count > 0)
        fill(plan, roomy, 1.5 * spacing, store);
}
