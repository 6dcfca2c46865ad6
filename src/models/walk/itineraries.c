// Looks up the names in people's routes, and refuses a route that cannot be followed.
#include "base/suggest.h"
#include "base/ticks.h"
#include "models/walk/state.h"

enum { MAX_STOPS = 1000 };

static bool add_places(const Scenario *scenario, WalkMap *map, Error *error)
{
    const WalkSettings *settings = scenario->model_settings;
    map->target_count = map->exit_count;
    for (uint32_t i = 0; i < scenario->places.count; i++) {
        const Place *place = &scenario->places.items[i];
        for (uint32_t exit = 0; exit < map->exit_count; exit++) {
            if (text_same_name(map->targets[exit].name, place->name))
                return FAIL(error, FAULT_DATA,
                            "%s:%u: '%s' is also the name of an exit in %s; give each its own",
                            scenario->world_settings.places, place->line, place->name,
                            settings->exit);
        }
        map->targets[map->target_count++] = (Target){place->name, .area = place->standing_area};
    }
    return true;
}

static void list_names(const WalkMap *map, uint32_t begin, uint32_t end, const char *plural,
                       const char *key, Error *error)
{
    enum { MOST_LISTED = 12 };
    if (begin == end)
        error_append(error, "; %s is not set", key);
    else
        error_append(error, "; the %s are", plural);
    for (uint32_t target = begin; target < min_u32(end, begin + MOST_LISTED); target++)
        error_append(error, "%s %s", target > begin ? "," : "", map->targets[target].name);
    error_append(error, "%s", end > begin + MOST_LISTED ? " and more" : "");
}

void itineraries_list_exits(const WalkMap *map, Error *error)
{
    list_names(map, 0, map->exit_count, "exits", "walk.exit", error);
}

static bool find_target(const WalkMap *map, const char *name, uint32_t *target, Error *error)
{
    for (*target = 0; *target < map->target_count; ++*target) {
        if (text_same_name(map->targets[*target].name, name))
            return true;
    }
    Suggestion suggestion = {.typed = name};
    for (uint32_t known = 0; known < map->target_count; known++)
        suggestion_offer(&suggestion, map->targets[known].name);
    error_set(error, FAULT_DATA, "there is no place or exit '%.60s'", name);
    if (strpbrk(name, ",;>") != NULL) {
        error_append(error, "; put only spaces between the names");
    } else if (!suggestion_append(&suggestion, error)) {
        list_names(map, map->exit_count, map->target_count, "places", "world.places", error);
        itineraries_list_exits(map, error);
    }
    return false;
}

static bool is_ever_open(const Scenario *scenario, OpeningTicks opening)
{
    return opening.opens != NEVER &&
           opening.opens <=
               seconds_to_ticks(scenario->run.duration, scenario->run.dt, TICK_AT_OR_AFTER);
}

static bool check_exit(const Scenario *scenario, const WalkMap *map, uint32_t exit, bool is_last,
                       Error *error)
{
    const WalkSettings *settings = scenario->model_settings;
    const char *name = map->targets[exit].name;
    if (!is_last)
        return FAIL(error, FAULT_DATA,
                    "the exit '%s' is in the middle; an exit can only come last, so to pass "
                    "through there, add a place to world.places",
                    name);
    if (map->targets[exit].area.count == 0)
        return FAIL(error, FAULT_DATA,
                    "the exit '%s' is unreachable: it is outside the walkable area, or too narrow; "
                    "mend it in %s",
                    name, settings->exit);
    return is_ever_open(scenario, map->opening[exit]) ||
           FAIL(
               error, FAULT_DATA,
               "the exit '%s' is closed for all of the run's %g s; change its times in %s, or name "
               "another exit",
               name, scenario->run.duration, settings->exit);
}

// A spreadsheet may hold a no-break space where a space was meant.
static size_t space_length(const char *at)
{
    if (at[0] == '\xC2' && at[1] == '\xA0')
        return 2;
    return *at != '\0' && strchr(" \t\r\n", *at) != NULL ? 1 : 0;
}

static void split_names(char *names, Words *words)
{
    bool is_in_word = false;
    for (char *at = names; *at != '\0';) {
        const size_t space = space_length(at);
        if (space == 0 && !is_in_word)
            LIST_PUSH(*words, at);
        is_in_word = space == 0;
        memset(at, 0, space);
        at += max_size(space, 1);
    }
}

static bool resolve_one(Scenario *scenario, const WalkMap *map, const char *names, Stops *stops,
                        Error *error)
{
    Pool scratch = {0};
    Words words = {0};
    split_names(pool_copy(&scratch, names), &words);
    pool_adopt(&scratch, (void *)words.items);
    bool ok =
        words.count <= MAX_STOPS ||
        FAIL(error, FAULT_DATA, "it has %zu stops, over the limit of %d", words.count, MAX_STOPS);
    if (ok)
        *stops = (Stops){POOL_NEW(&scenario->pool, uint32_t, words.count), (uint32_t)words.count};
    for (size_t i = 0; ok && i < words.count; i++)
        ok = find_target(map, words.items[i], &stops->targets[i], error) &&
             (is_place(map, stops->targets[i]) ||
              check_exit(scenario, map, stops->targets[i], i + 1 == words.count, error));
    pool_free(&scratch);
    return ok;
}

static bool fail_at_route(const Itinerary *itinerary, Error *error)
{
    return FAIL_AT(error, "%s: the route '%.100s'", itinerary->source, itinerary->names);
}

static bool check_some_exit_opens(const Scenario *scenario, const WalkMap *map, Error *error)
{
    const WalkSettings *settings = scenario->model_settings;
    bool is_needed = false;
    for (uint32_t agent = 0; agent < scenario->people.count && !is_needed; agent++)
        is_needed = !is_given(scenario->people.goal, agent);
    for (uint32_t exit = 0; exit < map->exit_count; exit++)
        is_needed &= !is_ever_open(scenario, map->opening[exit]);
    if (!is_needed)
        return true;
    error_set(error, FAULT_DATA,
              "%s: every exit is closed for all of the run's %g s, so change opens or closes",
              settings->exit, scenario->run.duration);
    itineraries_list_exits(map, error);
    return false;
}

bool itineraries_resolve(Scenario *scenario, WalkMap *map, Error *error)
{
    const People *people = &scenario->people;
    if (!add_places(scenario, map, error))
        return false;
    map->stops = POOL_NEW(&scenario->pool, Stops, people->itinerary_count);
    for (uint32_t i = 0; i < people->itinerary_count; i++) {
        if (!resolve_one(scenario, map, people->itineraries[i].names, &map->stops[i], error))
            return fail_at_route(&people->itineraries[i], error);
    }
    return !map->has_times || check_some_exit_opens(scenario, map, error);
}

static bool refuse_way(const Sim *sim, uint32_t agent, uint32_t target, Error *error)
{
    const Scenario *scenario = sim->scenario;
    const WalkMap *map = scenario->model_map;
    const Point start = world_plan_point(&scenario->world, sim->crowd.position[agent]);
    if (target != NO_TARGET)
        error_set(error, FAULT_DATA, "the %s '%s'", is_place(map, target) ? "place" : "exit",
                  map->targets[target].name);
    else
        error_set(error, FAULT_DATA, "%s that could follow it",
                  is_given(scenario->people.goal, agent) ? "the goal" : "every exit");
    error_append(
        error,
        " is unreachable from (%.2f, %.2f)%s, where person %d starts, for a radius of %g m; "
        "widen the way in %s, or lower crowd.radius",
        start.x, start.y, sheets_where(scenario->world.sheets, sim->crowd.position[agent]),
        scenario->people.id[agent], scenario->crowd.radius, scenario->world.file);
    return fail_at_route(&scenario->people.itineraries[scenario->people.itinerary[agent]], error);
}

// Ways run in both directions, so whoever can reach each stop from the start can go from one to the
// next.
bool itineraries_check_ways(const Sim *sim, Error *error)
{
    const WalkMap *map = sim->scenario->model_map;
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++) {
        const Stops *stops = stops_of(sim->scenario, agent);
        const bool goes_on = stops->count > 0 && is_place(map, stops->targets[stops->count - 1]) &&
                             (map->exit_count > 0 || is_given(sim->scenario->people.goal, agent));
        for (uint32_t i = 0; i < stops->count + goes_on; i++) {
            const uint32_t target = i < stops->count ? stops->targets[i] : NO_TARGET;
            Route route = {0};
            if (walk_plan_from(sim, 0, agent, target, sim->crowd.position[agent], &route) ==
                INFINITY)
                return refuse_way(sim, agent, target, error);
        }
    }
    return true;
}

static bool can_anyone_reach(const Sim *sim, uint32_t exit)
{
    const WalkState *walk = sim->state;
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++) {
        if (walk->target[agent] == exit)
            return true;
    }
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++) {
        Route route = {0};
        if (walk_plan_from(sim, 0, agent, exit, sim->crowd.position[agent], &route) < INFINITY)
            return true;
    }
    return false;
}

// These are not refused, since shutting one exit of several is a usual experiment.
void itineraries_note_useless_exits(Sim *sim)
{
    enum { MOST_NAMED = 5 };
    const Scenario *scenario = sim->scenario;
    const WalkMap *map = scenario->model_map;
    if (!map->uses_targets || map->exit_count < 2)
        return;
    for (uint32_t exit = 0, named = 0; exit < map->exit_count && named < MOST_NAMED; exit++) {
        const char *name = map->targets[exit].name;
        // A polygon without room of its own is a piece of a larger exit.
        if (map->targets[exit].area.count == 0)
            continue;
        if (!is_ever_open(scenario, map->opening[exit]))
            text_print(&sim->message, "the exit '%s' is closed for all of the run's %g s\n", name,
                       scenario->run.duration);
        else if (!can_anyone_reach(sim, exit))
            text_print(&sim->message,
                       "the exit '%s' is unreachable from everyone's start, for a radius of %g m\n",
                       name, scenario->crowd.radius);
        else
            continue;
        named++;
    }
}
