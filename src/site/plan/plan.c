#include "site/plan/plan.h"

#include <stdlib.h>

void site_plan_free(SitePlan *plan)
{
    free(plan->exits.items);
    free(plan->objects.items);
    free(plan->attractions.items);
    free(plan->waypoints.items);
    free(plan->levels.items);
    free(plan->flights.items);
}

Point plan_flight_point(const PlanFlight *flight, FlightEndName end, double across, double beyond)
{
    const Point bottom = flight->middles[FLIGHT_BOTTOM];
    const Point top = flight->middles[FLIGHT_TOP];
    const double length = point_distance(bottom, top);
    const Point up = {(top.x - bottom.x) / length, (top.y - bottom.y) / length};
    const double along = end == FLIGHT_TOP ? beyond : -beyond;
    return (Point){flight->middles[end].x + up.x * along - up.y * across,
                   flight->middles[end].y + up.y * along + up.x * across};
}
