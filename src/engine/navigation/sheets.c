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

bool sheets_is_past_portal(const Sheets *sheets, Vec2 point)
{
    return sheets != NULL && portal_near(sheets, point, 0) != NULL;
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
