#include "engine/sim/stairs.h"

// A few people on a landing are near more flights than this, and most are near none.
enum { GHOSTS_AN_AGENT = 2, SPARE_GHOSTS = 64, VISITOR_GHOSTS = 8 };

static uint32_t most_ghosts(const Sheets *sheets, const Crowd *crowd)
{
    return sheets != NULL && sheets->portal_count > 0
               ? GHOSTS_AN_AGENT * crowd->count + SPARE_GHOSTS
               : 0;
}

uint32_t stairs_start(const Sheets *sheets, Crowd *crowd, Pool *pool)
{
    const uint32_t most =
        most_ghosts(sheets, crowd) + (crowd->visitor != NO_VISITOR ? VISITOR_GHOSTS : 0);
    if (most > 0)
        crowd->ghosts = POOL_NEW(pool, GhostBody, most);
    return most;
}

static Vec2 along_escalator(const Sheets *sheets, uint32_t flight, Vec2 position, float radius)
{
    const Portal *out = portal_out_of(sheets, flight, 1 - sheets->building.flights[flight].entry);
    return vec_scale(
        vec_unit_or(vec_sub(portal_aim(out, position, radius, radius), position), out->through),
        sheets->paces[flight].belt);
}

void stairs_set_speeds(const Roadmap *map, const Crowd *crowd, Range range)
{
    const Sheets *sheets = map->sheets;
    for (uint32_t i = range.begin; i < range.end; i++) {
        const uint32_t agent = crowd->present[i];
        const Vec2 position = crowd->position[agent];
        Vec2 *preferred = &crowd->preferred[agent];
        const uint32_t sheet = sheet_at(sheets, position);
        // Someone who is only jostled onto the first step can still step back.
        if (sheet >= sheets->level_count && sheets->paces[sheet - sheets->level_count].belt > 0)
            *preferred =
                along_escalator(sheets, sheet - sheets->level_count, position, map->radius);
        else
            *preferred = vec_scale(*preferred, sheets_speed_factor(sheets, position, *preferred,
                                                                   vec_length(*preferred)));
    }
}

static inline void add_images(const Sheets *sheets, Crowd *crowd, uint32_t agent, uint32_t most)
{
    const Vec2 position = crowd->position[agent];
    const Sheet *sheet = &sheets->items[sheet_at(sheets, position)];
    for (uint32_t k = 0; k < sheet->portal_count && crowd->ghost_count < most; k++) {
        if (sheets_is_seen_through(sheets, sheet->portals[k], position))
            crowd->ghosts[crowd->ghost_count++] =
                (GhostBody){agent, vec_add(position, sheets->portals[sheet->portals[k]].shift)};
    }
}

void stairs_list_ghosts(const Sheets *sheets, Crowd *crowd)
{
    const uint32_t most = most_ghosts(sheets, crowd);
    crowd->ghost_count = 0;
    for (uint32_t i = 0; sheets != NULL && i < crowd->present_count; i++)
        add_images(sheets, crowd, crowd->present[i], most);
    if (crowd->visitor == NO_VISITOR)
        return;
    const uint32_t first = crowd->ghost_count++;
    crowd->ghosts[first] = (GhostBody){crowd->visitor, crowd->position[crowd->visitor]};
    if (sheets != NULL)
        add_images(sheets, crowd, crowd->visitor, first + VISITOR_GHOSTS);
    crowd->visitor_ghost_count = crowd->ghost_count - first;
}

void stairs_pass_portals(const Sheets *sheets, const Crowd *crowd, Route *routes, float dt)
{
    enum { ENDS = 2 }; // a long step may cross the whole of a short flight
    for (uint32_t i = 0; i < crowd->present_count; i++) {
        const uint32_t agent = crowd->present[i];
        Vec2 *position = &crowd->position[agent];
        for (int passed = 0; passed < ENDS; passed++) {
            const Portal *portal = sheets_portal_passed(
                sheets, vec_step(*position, crowd->velocity[agent], -dt), *position);
            if (portal == NULL)
                break;
            *position = vec_add(*position, portal->shift);
            route_pass_portal(&routes[agent], portal);
        }
    }
}
