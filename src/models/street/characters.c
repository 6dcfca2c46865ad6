// Where the characters stand, and what they do once the observer is in their zone.
#include "models/street/state.h"

enum { DRAW_SPOT = DRAW_MODEL, DRAW_FACING };

static const float BLOCKING_GAP = 0.5F; // m

// A character's draws depend on the seed and its number alone, and never on the scene.
void characters_place(Sim *sim, StreetState *street)
{
    const StreetMap *map = sim->scenario->model_map;
    uint32_t *free_spawn_points = POOL_NEW(&sim->pool, uint32_t, map->spawn_points.count);
    uint32_t free_count = map->spawn_points.count;
    for (uint32_t i = 0; i < free_count; i++)
        free_spawn_points[i] = i;
    street->characters = POOL_NEW(&sim->pool, Character, sim->crowd.count);
    for (uint32_t agent = FIRST_CHARACTER; agent < sim->crowd.count; agent++) {
        Random spot_draw = sim_random(sim, agent, DRAW_SPOT);
        Random facing_draw = sim_random(sim, agent, DRAW_FACING);
        const uint32_t pick = random_below(&spot_draw, free_count);
        const SpawnPoint *spot = &map->spawn_points.items[free_spawn_points[pick]];
        free_spawn_points[pick] = free_spawn_points[--free_count];
        street->characters[agent] =
            (Character){.role = &map->cast.roles[agent - FIRST_CHARACTER],
                        .spot = spot,
                        .facing = vec_at_degrees(360 * random_uniform(&facing_draw) - 180)};
        sim->crowd.position[agent] = spot->at;
    }
}

// The street's own actions are also its events' details.
static uint16_t detail_of(const Rule *rule)
{
    return rule->is_own ? rule->action : rule->detail;
}

static void emit(Sim *sim, const Character *character, uint32_t agent, uint16_t kind, double value)
{
    const StreetMap *map = sim->scenario->model_map;
    const Event event = {.kind = kind,
                         .detail = detail_of(rule_of(sim, character->role)),
                         .place = (int32_t)(character->spot - map->spawn_points.items),
                         .value = value};
    sim_emit(sim, event, (const uint32_t[]){agent, OBSERVER}, 2);
}

// A visitor goes along the street wherever they look, so their line does not turn with their head.
static ObserverLine visitor_line(const Sim *sim, const Character *character, uint32_t agent)
{
    const Vec2 across = character->spot->across;
    const float offset =
        vec_dot(vec_sub(sim->crowd.position[OBSERVER], sim->crowd.position[agent]), across);
    return (ObserverLine){vec_scale(across, offset >= 0 ? 1 : -1), fabsf(offset)};
}

static bool start_behaviour(Sim *sim, const Character *character, uint32_t agent)
{
    const StreetSettings *settings = sim->scenario->model_settings;
    const ObserverLine planned = {character->spot->across,
                                  observer_passing_distance(sim, character->spot)};
    const ObserverLine line = sim->visitor != NULL ? visitor_line(sim, character, agent) : planned;
    return player_cast(sim->player, agent, character->role->rule, line, settings->act_time);
}

// A zone is not entered through a wall, but passing behind a post does not leave it.
static void watch_zone(Sim *sim, Character *character, uint32_t agent, float gap)
{
    const bool is_inside =
        gap <= character->role->zone_radius &&
        (character->has_observer ||
         sight_is_clear(&sim->scenario->world.roadmap, sim->crowd.position[agent],
                        sim->crowd.position[OBSERVER]));
    if (is_inside != character->has_observer)
        emit(sim, character, agent, is_inside ? EVENT_ENTER : EVENT_EXIT, gap);
    character->has_observer = is_inside;
    if (!is_inside || character->phase != PHASE_WAITING || sim_is_reacting(sim, agent))
        return;
    character->was_reached = true;
    if (start_behaviour(sim, character, agent)) {
        character->phase = PHASE_ACTIVE;
        character->start_tick = sim->tick;
        emit(sim, character, agent, EVENT_START, character->role->affect);
    }
}

static void end_behaviour(Sim *sim, Character *character, uint32_t agent)
{
    character->phase = PHASE_DONE;
    emit(sim, character, agent, EVENT_END, sim_seconds(sim, character->active_ticks));
    player_end(sim->player, agent);
}

// A rule without seconds lasts until the observer has gone by.
static void carry_on(Sim *sim, Character *character, uint32_t agent)
{
    const StreetSettings *settings = sim->scenario->model_settings;
    character->active_ticks = sim->tick - character->start_tick;
    if (player_review(sim->player, agent) ||
        (isnan(rule_of(sim, character->role)->seconds) &&
         !sim->player->plays[agent].move.is_moving && !character->has_observer &&
         sim_seconds(sim, character->active_ticks) >= settings->act_time))
        end_behaviour(sim, character, agent);
}

// One of the street's own who moves stands idle once it has arrived.
static uint8_t action_now(const Sim *sim, const Character *character, uint32_t agent)
{
    const Rule *rule = rule_of(sim, character->role);
    return character->phase == PHASE_ACTIVE &&
                   (rule->movement == MOVE_STAY || sim->player->plays[agent].move.is_moving)
               ? rule->action
               : ACTION_IDLE;
}

static void turn(const Sim *sim, Character *character, uint32_t agent)
{
    const Play *play = &sim->player->plays[agent];
    if (character->phase == PHASE_ACTIVE)
        character->facing = move_turn(&play->move, &sim->player->stage, agent, character->facing,
                                      character->role->looks);
    else if (sim_is_taken(sim, agent))
        character->facing = play->facing;
}

void characters_note_seen(const Sim *sim, StreetState *street)
{
    const Crowd *crowd = &sim->crowd;
    for (uint32_t agent = FIRST_CHARACTER; agent < crowd->count; agent++) {
        Character *character = &street->characters[agent];
        character->seen_ticks +=
            character->phase == PHASE_ACTIVE && sim->status == STATUS_RUNNING &&
            is_in_view(&sim->scenario->world.roadmap, crowd->position[OBSERVER],
                       crowd->facing[OBSERVER], crowd->position[agent]);
    }
}

void characters_resolve(Sim *sim, StreetState *street)
{
    street->affect[OBSERVER] = 0;
    for (uint32_t agent = FIRST_CHARACTER; agent < sim->crowd.count; agent++) {
        if (sim->is_leaving[agent])
            continue;
        Character *character = &street->characters[agent];
        const float gap = gap_to_observer(sim, sim->crowd.position[agent]);
        street->nearest_gap = min_float(street->nearest_gap, gap);
        turn(sim, character, agent);
        watch_zone(sim, character, agent, gap);
        if (character->phase == PHASE_ACTIVE)
            carry_on(sim, character, agent);
        const bool is_active = character->phase == PHASE_ACTIVE;
        sim->crowd.facing[agent] = character->facing;
        street->action[agent] = action_now(sim, character, agent);
        street->active[agent] = is_active;
        street->affect[agent] = is_active ? (float)character->role->affect : 0;
        street->affect[OBSERVER] = max_float(street->affect[OBSERVER], street->affect[agent]);
    }
}

bool characters_clear_way(Sim *sim, StreetState *street)
{
    bool has_cleared = false;
    for (uint32_t agent = FIRST_CHARACTER; agent < sim->crowd.count; agent++) {
        Character *character = &street->characters[agent];
        const float gap = gap_to_observer(sim, sim->crowd.position[agent]);
        if (sim->is_leaving[agent] || gap > BLOCKING_GAP)
            continue;
        if (character->phase == PHASE_ACTIVE)
            end_behaviour(sim, character, agent);
        emit(sim, character, agent, EVENT_LEAVE, gap);
        text_print(&sim->message, "character %u blocked the observer, and left the floor at %g s\n",
                   agent, sim_seconds(sim, sim->tick));
        sim_remove(sim, agent);
        has_cleared = true;
    }
    return has_cleared;
}
