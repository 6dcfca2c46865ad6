// Where the characters stand, and what they do once the observer is in their zone.
#include "models/street/state.h"

enum { DRAW_SPOT = DRAW_MODEL, DRAW_FACING };

static const float SIDESTEP_LENGTH = 0.6F; // m
static const float SIDESTEP_SPEED = 0.8F;  // m/s
static const float BEYOND_THE_WAY = 1.5F;  // m, where a walk across ends
static const float CONFRONTING_GAP = 0.1F; // m between the bodies, where a walk toward ends
static const float BLOCKING_GAP = 0.5F;    // m
static const float ON_GOAL = 0.05F;        // m
static const double TURNING_RATE = 360;    // degrees a second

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

Vec2 character_velocity(const Sim *sim, uint32_t agent)
{
    const StreetState *street = sim->state;
    const Character *character = &street->characters[agent];
    const Vec2 position = sim->crowd.position[agent];
    if (!character->is_moving)
        return (Vec2){0, 0};
    Vec2 rest = vec_sub(character->goal, position);
    if (character->role->action == ACTION_WALK_TOWARD)
        rest = vec_limit(vec_sub(sim->crowd.position[OBSERVER], position),
                         max_float(gap_to_observer(sim, position) - CONFRONTING_GAP, 0));
    const bool steps_aside = character->role->action == ACTION_SIDESTEP;
    return vec_limit(vec_scale(rest, 1 / sim->dt),
                     steps_aside ? SIDESTEP_SPEED : (float)sim->speed[agent]);
}

// How far a body can go straight before a wall stops it, up to `length`.
static float free_length(const Roadmap *map, Vec2 from, Vec2 direction, float length)
{
    enum { PARTS = 24 };
    for (uint32_t part = PARTS; part > 0; part--) {
        const float tried = length * (float)part / PARTS;
        if (roadmap_is_clear(map, from, vec_step(from, direction, tried)))
            return tried;
    }
    return 0;
}

// Away from the observer's way; with a wall there, along it.
static Vec2 sidestep_goal(const Roadmap *map, Vec2 from, Vec2 across)
{
    const Vec2 directions[] = {vec_scale(across, -1), vec_left(across), vec_right(across)};
    Vec2 goal = from;
    float longest = 0;
    for (size_t i = 0; i < COUNT_OF(directions) && longest < SIDESTEP_LENGTH / 2; i++) {
        const float length = free_length(map, from, directions[i], SIDESTEP_LENGTH);
        if (length > longest)
            goal = vec_step(from, directions[i], length);
        longest = max_float(longest, length);
    }
    return goal;
}

static void plan_move(const Sim *sim, Character *character, uint32_t agent)
{
    const StreetSettings *settings = sim->scenario->model_settings;
    const Roadmap *map = &sim->scenario->world.roadmap;
    const Vec2 from = sim->crowd.position[agent];
    const Vec2 across = character->spot->across;
    const StreetAction action = character->role->action;
    character->is_moving =
        action == ACTION_SIDESTEP || action == ACTION_WALK_ACROSS || action == ACTION_WALK_TOWARD;
    character->move_seconds = settings->act_time;
    if (action == ACTION_SIDESTEP) {
        character->goal = sidestep_goal(map, from, across);
        character->move_seconds += SIDESTEP_LENGTH / SIDESTEP_SPEED;
    } else if (action == ACTION_WALK_ACROSS) {
        const float wanted = observer_passing_distance(sim, character->spot) + BEYOND_THE_WAY;
        character->goal = vec_step(from, across, free_length(map, from, across, wanted));
        character->move_seconds += wanted / sim->speed[agent];
    }
}

static void emit(Sim *sim, const Character *character, uint32_t agent, uint16_t kind, double value)
{
    const StreetMap *map = sim->scenario->model_map;
    const Event event = {.kind = kind,
                         .detail = (uint16_t)character->role->action,
                         .place = (int32_t)(character->spot - map->spawn_points.items),
                         .value = value};
    sim_emit(sim, event, (const uint32_t[]){agent, OBSERVER}, 2);
}

static bool sees_observer(const Sim *sim, uint32_t agent)
{
    const Roadmap *map = &sim->scenario->world.roadmap;
    const SweptDisc sight =
        sweep_between(sim->crowd.position[agent], sim->crowd.position[OBSERVER], map->slack);
    return edge_grid_obstacle(&map->walls, &sight) == NO_EDGE;
}

// A zone is not entered through a wall, but passing behind a post does not leave it.
static void watch_zone(Sim *sim, Character *character, uint32_t agent, float gap)
{
    const StreetSettings *settings = sim->scenario->model_settings;
    const bool is_inside = gap <= settings->zone_radius[character->role->zone] &&
                           (character->has_observer || sees_observer(sim, agent));
    if (is_inside != character->has_observer)
        emit(sim, character, agent, is_inside ? EVENT_ENTER : EVENT_EXIT, gap);
    character->has_observer = is_inside;
    if (is_inside && character->phase == PHASE_WAITING && !sim_is_reacting(sim, agent)) {
        character->phase = PHASE_ACTIVE;
        character->start_tick = sim->tick;
        plan_move(sim, character, agent);
        emit(sim, character, agent, EVENT_START, character->role->affect);
    }
}

static void end_behaviour(Sim *sim, Character *character, uint32_t agent)
{
    character->phase = PHASE_DONE;
    emit(sim, character, agent, EVENT_END, sim_seconds(sim, character->active_ticks));
}

static void carry_on(Sim *sim, Character *character, uint32_t agent)
{
    const StreetSettings *settings = sim->scenario->model_settings;
    character->active_ticks = sim->tick - character->start_tick;
    const double seconds = sim_seconds(sim, character->active_ticks);
    const bool has_arrived = character->role->action != ACTION_WALK_TOWARD &&
                             vec_distance(sim->crowd.position[agent], character->goal) < ON_GOAL;
    if (has_arrived || seconds >= character->move_seconds)
        character->is_moving = false;
    if (!character->is_moving && !character->has_observer && seconds >= settings->act_time)
        end_behaviour(sim, character, agent);
}

// Walkers face where they go, and others the observer if they look at it. A sidestep is no walk.
static void turn(const Sim *sim, Character *character, uint32_t agent)
{
    const StreetAction action = character->role->action;
    const bool crosses = character->is_moving && action == ACTION_WALK_ACROSS;
    const bool approaches = character->is_moving && action == ACTION_WALK_TOWARD;
    if (!crosses && !approaches && !character->role->looks)
        return;
    const Vec2 aim = crosses ? character->goal : sim->crowd.position[OBSERVER];
    const Vec2 wanted = vec_unit_or(vec_sub(aim, sim->crowd.position[agent]), character->facing);
    character->facing = vec_turn_toward(
        character->facing, wanted, vec_at_degrees(fmin(TURNING_RATE * sim->scenario->run.dt, 180)));
}

static StreetAction action_now(const Character *character)
{
    const StreetAction action = character->role->action;
    const bool gestures = action == ACTION_POINT || action == ACTION_YELL;
    return character->phase == PHASE_ACTIVE && (gestures || character->is_moving) ? action
                                                                                  : ACTION_IDLE;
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
        if (character->phase == PHASE_ACTIVE)
            turn(sim, character, agent);
        watch_zone(sim, character, agent, gap);
        if (character->phase == PHASE_ACTIVE)
            carry_on(sim, character, agent);
        const bool is_active = character->phase == PHASE_ACTIVE;
        sim->crowd.facing[agent] = character->facing;
        street->action[agent] = (uint8_t)action_now(character);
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
