#include "engine/navigation/sheets.h"

// m. Someone who stands on the line is not passed to and fro.
static const float WELL_THROUGH = 0.02F;

static float depth_in(const Portal *portal, Vec2 point)
{
    return vec_dot(vec_sub(point, portal->left), portal->through);
}

// From 0 at the left end to 1 at the right.
static float share_across(const Portal *portal, Vec2 point)
{
    const Vec2 across = vec_sub(portal->right, portal->left);
    return vec_dot(vec_sub(point, portal->left), across) / vec_dot(across, across);
}

// The portal that the point is behind, or before by at most this many times its inset.
static const Portal *portal_near(const Sheets *sheets, Vec2 point, float insets)
{
    const Sheet *sheet = &sheets->items[sheet_at(sheets, point)];
    for (uint32_t i = 0; i < sheet->portal_count; i++) {
        const Portal *portal = &sheets->portals[sheet->portals[i]];
        const float depth = depth_in(portal, point);
        if (depth < -insets * portal->inset || depth > portal->beyond)
            continue;
        const float share = share_across(portal, point);
        if (share >= 0 && share <= 1)
            return portal;
    }
    return NULL;
}

uint32_t sheets_flight_at(const Sheets *sheets, Vec2 point)
{
    if (sheets == NULL)
        return NO_FLIGHT;
    const uint32_t sheet = sheet_at(sheets, point);
    if (sheet >= sheets->level_count)
        return sheet - sheets->level_count;
    const Portal *portal = portal_near(sheets, point, 1);
    return portal != NULL ? portal->flight : NO_FLIGHT;
}

static uint32_t flight_under(const Sheets *sheets, uint32_t sheet, Point at)
{
    return sheets_flight_at(
        sheets, vec_add(point_to_local(at, sheets->origin), sheets->items[sheet].offset));
}

float sheets_height(const Sheets *sheets, uint32_t sheet, Point at)
{
    const Building *building = &sheets->building;
    const uint32_t flight = flight_under(sheets, sheet, at);
    return (float)(flight != NO_FLIGHT ? flight_height_at(building, &building->flights[flight], at)
                                       : building->levels[sheet].elevation);
}

uint32_t sheets_level(const Sheets *sheets, uint32_t sheet, Point at)
{
    const uint32_t flight = flight_under(sheets, sheet, at);
    return flight != NO_FLIGHT ? flight_level_at(&sheets->building.flights[flight], at) : sheet;
}

bool sheets_counts_on(const Sheets *sheets, uint32_t sheet, Vec2 position)
{
    if (sheet >= sheets->level_count)
        return sheets_flight_at(sheets, position) == sheet - sheets->level_count;
    return sheets_level(sheets, sheet_at(sheets, position),
                        sheets_plan_point(sheets, sheets->origin, position)) == sheet;
}

static float height_of(const Sheets *sheets, Vec2 point)
{
    return sheets_height(sheets, sheet_at(sheets, point),
                         sheets_plan_point(sheets, sheets->origin, point));
}

float sheets_guess_distance(const Sheets *sheets, Vec2 from, Vec2 to)
{
    const float to_stairs = 15; // m
    const float for_a_metre_of_height = 5;
    if (!sheets_differ(sheets, from, to))
        return vec_distance(from, to);
    return vec_distance(from, sheets_seen_from(sheets, from, to)) + to_stairs +
           for_a_metre_of_height * fabsf(height_of(sheets, from) - height_of(sheets, to));
}

const Portal *sheets_portal_behind(const Sheets *sheets, Vec2 point)
{
    return sheets != NULL ? portal_near(sheets, point, 0) : NULL;
}

// An image beyond the floor behind the other portal could stand among people under the stairs.
bool sheets_is_seen_through(const Sheets *sheets, uint32_t portal, Vec2 point)
{
    const float aside = 1; // m
    const Portal *own = &sheets->portals[portal];
    const float depth = depth_in(own, point);
    if (depth > 2 * WELL_THROUGH || depth < -sheets->portals[portal ^ 1].beyond)
        return false;
    const float margin = depth < -own->inset ? aside / vec_distance(own->left, own->right) : 0;
    const float share = share_across(own, point);
    return share >= -margin && share <= 1 + margin;
}

float sheets_speed_factor(const Sheets *sheets, Vec2 point, Vec2 direction, float level_speed)
{
    const uint32_t flight = sheets_flight_at(sheets, point);
    if (flight == NO_FLIGHT)
        return 1;
    const FlightPace *pace = &sheets->paces[flight];
    if (pace->belt > 0)
        return pace->belt / max_float(level_speed, pace->belt);
    // Within 60 degrees of the flight's own direction, it is all up or all down.
    const float upward = vec_dot(vec_unit_or(direction, pace->upward), pace->upward);
    return pace->down + (pace->up - pace->down) * clamp_float(upward + 0.5F, 0, 1);
}

const Portal *sheets_portal_passed(const Sheets *sheets, Vec2 before, Vec2 now)
{
    if (sheets == NULL)
        return NULL;
    const Sheet *sheet = &sheets->items[sheet_at(sheets, now)];
    for (uint32_t i = 0; i < sheet->portal_count; i++) {
        const Portal *portal = &sheets->portals[sheet->portals[i]];
        const float depth = depth_in(portal, now);
        const float earlier = depth_in(portal, before);
        // The factor allows for rounding in `before`.
        if (depth <= WELL_THROUGH || earlier > 2 * WELL_THROUGH)
            continue;
        const float share = share_across(
            portal, earlier < 0 ? vec_mix(before, now, earlier / (earlier - depth)) : before);
        if (share >= 0 && share <= 1)
            return portal;
    }
    return NULL;
}

Vec2 portal_aim(const Portal *portal, Vec2 from, float margin, float radius)
{
    const float farthest = 0.5F; // m
    const float side = min_float(margin / vec_distance(portal->left, portal->right), 0.5F);
    const float share = clamp_float(share_across(portal, from), side, 1 - side);
    return vec_step(vec_mix(portal->left, portal->right, share), portal->through,
                    clamp_float(portal->beyond - 1.1F * radius, 2 * WELL_THROUGH, farthest));
}
