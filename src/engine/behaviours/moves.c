#include "engine/behaviours/moves.h"

#include "base/random.h"
#include "engine/behaviours/sight.h"
#include "engine/locomotion/visitor_clearance.h"

static const float SIDESTEP_LENGTH = 0.6F; // m
static const float SIDESTEP_SPEED = 0.8F;  // m/s
static const float BEYOND_THE_WAY = 1.5F;  // m, where a walk across ends
static const float CONFRONTING_GAP = 0.1F; // m between the bodies, where a walk toward ends
static const float ON_GOAL = 0.05F;        // m
static const float AT_EDGE = 0.1F;         // m from an area, which may be a mere strip along a wall
static const double SETTLING_SECONDS = 10; // to find a spot in a place
static const double TURNING_RATE = 360;    // degrees a second

static Vec2 observer_seen_from(const RuleStage *stage, Vec2 position)
{
    return sheets_seen_from(stage->map->sheets, position, stage->crowd->position[stage->observer]);
}

ObserverLine observer_line_now(const RuleStage *stage, uint32_t agent)
{
    if (stage->observer == NO_OBSERVER)
        return (ObserverLine){{1, 0}, 0};
    const Vec2 position = stage->crowd->position[agent];
    const Crowd *crowd = stage->crowd;
    // A visitor's facing is that of the head, which looks about as they walk.
    const bool is_walking = stage->observer == crowd->visitor && visitor_is_walking(crowd);
    const Vec2 way = (is_walking ? crowd->velocity : crowd->facing)[stage->observer];
    const Vec2 left = vec_left(vec_unit_or(way, (Vec2){1, 0}));
    const float offset = vec_dot(vec_sub(observer_seen_from(stage, position), position), left);
    return (ObserverLine){vec_scale(left, offset >= 0 ? 1 : -1), fabsf(offset)};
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

static PathContext paths_to(PathContext paths, const RuleArea *area)
{
    paths.exits = area->goal != NULL ? &area->goal->shortest : NULL;
    return paths;
}

// Returns the way's length; INFINITY if there is none.
static float plan_way(Route *route, PathContext paths, const RuleArea *area, Vec2 from)
{
    paths = paths_to(paths, area);
    if (area->goal == NULL)
        return route_to_point(route, &paths, from, area->named.centre) ? paths.search->length
                                                                       : INFINITY;
    if (area->goal->area.count == 0 || !route_to_exit(route, &paths, from))
        return INFINITY;
    return route_length_to_exit(route, &paths, from);
}

static bool plan_journey(Move *move, const RuleStage *stage, const RuleBook *book, uint32_t goal)
{
    float shortest = INFINITY;
    for (uint32_t i = 0; i < book->area_count; i++) {
        const RuleArea *area = &book->areas[i];
        if (goal == NEAREST_EXIT ? !area->named.is_exit : i != goal)
            continue;
        Route route = {.aim = move->last_at, .goal = move->last_at, .exit_edge = NO_EDGE};
        const float length = area_holds(area, area->goal, move->last_at)
                                 ? 0
                                 : plan_way(&route, stage->paths, area, move->last_at);
        if (length < shortest) {
            shortest = length;
            move->route = route;
            move->area = i;
        }
    }
    return shortest < INFINITY;
}

bool move_plan(Move *move, const RuleStage *stage, const RuleBook *book, const Rule *rule,
               uint32_t agent, ObserverLine line, double seconds)
{
    const Vec2 from = stage->crowd->position[agent];
    *move = (Move){rule->movement, .is_moving = rule->movement >= MOVE_STEP_ASIDE,
                   .seconds = seconds, .last_at = from};
    if (move->kind == MOVE_STEP_ASIDE) {
        move->goal = sidestep_goal(stage->map, from, line.across);
        move->seconds += SIDESTEP_LENGTH / SIDESTEP_SPEED;
    } else if (move->kind == MOVE_CROSS_PATH) {
        const float wanted = line.distance + BEYOND_THE_WAY;
        move->goal =
            vec_step(from, line.across, free_length(stage->map, from, line.across, wanted));
        move->seconds += wanted / stage->speed[agent];
    } else if (move->kind == MOVE_GO_TO) {
        move->seconds = INFINITY;
        return plan_journey(move, stage, book, rule->goal);
    }
    return true;
}

Vec2 move_velocity(Move *move, const RuleStage *stage, const RuleBook *book, PathContext paths,
                   uint32_t agent, bool checks_route)
{
    if (!move->is_moving)
        return (Vec2){0, 0};
    const Vec2 position = stage->crowd->position[agent];
    const float speed = move->kind == MOVE_STEP_ASIDE ? SIDESTEP_SPEED : (float)stage->speed[agent];
    if (move->kind == MOVE_GO_TO && !move->has_arrived) {
        paths = paths_to(paths, &book->areas[move->area]);
        if (checks_route)
            route_check(&move->route, &paths, position, stage->crowd->velocity[agent]);
        return route_steer(&move->route, &paths, position, speed);
    }
    Vec2 rest = vec_sub(move->goal, position);
    if (move->kind == MOVE_APPROACH_OBSERVER) {
        const Vec2 observer = observer_seen_from(stage, position);
        rest =
            vec_limit(vec_sub(observer, position),
                      max_float(gap_between(stage->map, position, observer) - CONFRONTING_GAP, 0));
    }
    return vec_limit(vec_scale(rest, 1 / paths.dt), speed);
}

// Someone who stopped at the edge of a place would keep the others out.
static Vec2 spot_within(const RuleStage *stage, const RuleArea *area, uint32_t agent, Vec2 from)
{
    enum { TRIES = 20 };
    const Vec2 reach = {area->named.radius, area->named.radius};
    const Vec2 low = area->goal != NULL ? area->goal->area.low : vec_sub(area->named.centre, reach);
    const Vec2 high =
        area->goal != NULL ? area->goal->area.high : vec_add(area->named.centre, reach);
    Random random = random_stream(stage->seed, agent, stage->purpose);
    for (int i = 0; i < TRIES; i++) {
        Vec2 spot = low;
        spot.x += (high.x - low.x) * (float)random_uniform(&random);
        spot.y += (high.y - low.y) * (float)random_uniform(&random);
        if (area_holds(area, area->goal, spot) && roadmap_is_clear(stage->map, from, spot))
            return spot;
    }
    return from;
}

static void review_journey(Move *move, const RuleStage *stage, const RuleArea *area, uint32_t agent,
                           double seconds)
{
    const Vec2 position = stage->crowd->position[agent];
    const Vec2 before = move->last_at;
    move->last_at = position;
    if (sheets_differ(stage->map->sheets, before, position)) {
        const Vec2 stepped = sheets_seen_from(stage->map->sheets, before, position);
        const Portal *portal = sheets_portal_passed(stage->map->sheets, before, stepped);
        if (portal != NULL)
            route_pass_portal(&move->route, portal);
        else
            plan_way(&move->route, stage->paths, area, position);
        return;
    }
    const Vec2 goal = move->route.goal;
    move->has_arrived = area_holds(area, area->goal, position) ||
                        (route_is_on_last_leg(&move->route) &&
                         (vec_distance(position, goal) <= AT_EDGE ||
                          vec_dot(vec_sub(before, goal), vec_sub(position, goal)) < 0));
    if (move->has_arrived) {
        move->goal = spot_within(stage, area, agent, position);
        move->seconds = seconds + SETTLING_SECONDS;
    }
}

void move_review(Move *move, const RuleStage *stage, const RuleBook *book, uint32_t agent,
                 uint32_t ticks)
{
    if (!move->is_moving)
        return;
    const double seconds = stage_seconds(stage, ticks);
    if (move->kind == MOVE_GO_TO && !move->has_arrived)
        review_journey(move, stage, &book->areas[move->area], agent, seconds);
    else if (seconds >= move->seconds ||
             (move->kind != MOVE_APPROACH_OBSERVER &&
              vec_distance(stage->crowd->position[agent], move->goal) < ON_GOAL))
        move->is_moving = false;
}

Vec2 move_turn(const Move *move, const RuleStage *stage, uint32_t agent, Vec2 facing, bool looks)
{
    const Vec2 position = stage->crowd->position[agent];
    Vec2 toward;
    if (move->is_moving && move->kind == MOVE_GO_TO)
        toward = stage->crowd->velocity[agent];
    else if (move->is_moving && move->kind == MOVE_CROSS_PATH)
        toward = vec_sub(move->goal, position);
    else if (looks || move->kind == MOVE_FACE_OBSERVER ||
             (move->is_moving && move->kind == MOVE_APPROACH_OBSERVER))
        toward = vec_sub(observer_seen_from(stage, position), position);
    else
        return facing;
    return vec_turn_toward(facing, vec_unit_or(toward, facing),
                           vec_at_degrees(fmin(TURNING_RATE * stage->dt, 180)));
}
