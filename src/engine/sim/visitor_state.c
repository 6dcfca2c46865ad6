#include "engine/sim/visitor_state.h"

#include "engine/behaviours/sight.h"
#include "engine/sim/visitor_place.h"

// Hall's social and personal distances, in metres between bodies. The rest is assumed.
static const float GLANCE_GAP = 3.6F;
static const float STARE_GAP = 1.2F;
static const double GLANCE_DEGREES = 75;
static const double GLANCE_SECONDS = 1.5;
static const double SHORTEST_REST = 3; // s, to which an agent's number adds up to 4

const MetricInfo VISITOR_METRICS[] = {
    {"visitor_distance", "Visitor's distance", "m",
     "How far the visitor walked, without teleports."},
    {"visitor_nearest", "Least distance to the visitor", "m",
     "The least distance from the visitor's centre to anyone else's on the same level or flight."},
    {"visitor_mean_nearest", "Mean distance to the visitor", "m",
     "The mean distance from the visitor's centre to the nearest such person's, over the steps at "
     "which there was one."},
    {0},
};

bool scenario_has_glances(const Scenario *scenario)
{
    return scenario_has_visitor(scenario) && scenario->visitor_settings.glances &&
           !scenario->model->is_seated && !model_hooks(scenario->model)->has_observer;
}

static float radius_of(const Scenario *scenario, uint32_t agent)
{
    return people_radius(&scenario->people, agent, scenario->world.roadmap.radius);
}

static bool is_vacant(const Scenario *scenario, const Crowd *crowd, uint32_t agent, Vec2 point)
{
    for (uint32_t i = 0; i < crowd->present_count; i++) {
        const uint32_t other = crowd->present[i];
        if (other != agent && vec_distance(point, crowd->position[other]) <
                                  radius_of(scenario, agent) + radius_of(scenario, other))
            return false;
    }
    return true;
}

// To the nearest vacant place or, in a packed crowd, to the nearest that is clear of the visitor.
static void move_aside(const Scenario *scenario, Crowd *crowd, uint32_t agent, float clearance)
{
    enum { RINGS = 6, DIRECTIONS = 24 };
    const Roadmap *map = &scenario->world.roadmap;
    const Vec2 from = crowd->position[agent];
    float least = INFINITY;
    for (int ring = 0; ring < RINGS; ring++) {
        for (int i = 0; i < DIRECTIONS; i++) {
            const Vec2 to =
                vec_step(crowd->position[crowd->visitor], vec_at_degrees(360.0 * i / DIRECTIONS),
                         clearance + 0.01F + map->radius * (float)ring);
            if (!roadmap_fits(map, to) || !sight_is_clear(map, from, to))
                continue;
            const float cost =
                vec_distance(from, to) + (is_vacant(scenario, crowd, agent, to) ? 0.0F : 100.0F);
            if (cost < least) {
                least = cost;
                crowd->position[agent] = to;
            }
        }
    }
}

static void leave_the_present(Crowd *crowd)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < crowd->present_count; i++) {
        crowd->present[kept] = crowd->present[i];
        kept += crowd->present[i] != crowd->visitor;
    }
    crowd->present_count = kept;
}

static void place(VisitorState *visitor, const World *world, Crowd *crowd, VisitorPose pose)
{
    visitor->pose = pose;
    pose.floor = isnan(pose.floor) ? visitor->last_floor : pose.floor;
    const Vec2 position = crowd->position[crowd->visitor] = visitor_position(world, pose);
    const Vec2 facing = crowd->facing[crowd->visitor] =
        vec_at_degrees(remainder(pose.heading, 360));
    visitor->last_floor = visitor_pose_at(world, position, facing).floor;
}

VisitorState *visitor_state_create(const Scenario *scenario, Crowd *crowd, Pool *pool)
{
    VisitorState *visitor = POOL_NEW(pool, VisitorState, 1);
    visitor->last_floor = visitor->nearest = NAN;
    if (scenario_has_glances(scenario)) {
        visitor->is_looking = POOL_NEW(pool, int32_t, (size_t)crowd->count + 1);
        visitor->glance_from = POOL_NEW(pool, uint32_t, crowd->count);
    }
    leave_the_present(crowd);
    place(visitor, &scenario->world, crowd, scenario->visitor.start);
    for (uint32_t i = 0; !scenario->model->is_seated && i < crowd->present_count; i++) {
        const uint32_t agent = crowd->present[i];
        const float clearance = visitor_clearance(radius_of(scenario, agent));
        if (vec_distance(crowd->position[agent], crowd->position[crowd->visitor]) < clearance)
            move_aside(scenario, crowd, agent, clearance);
    }
    return visitor;
}

void visitor_state_move(VisitorState *visitor, const Scenario *scenario, Crowd *crowd,
                        VisitorPose pose)
{
    const double dt = scenario->run.dt;
    const Vec2 stride = point_to_local(pose.at, visitor->pose.at);
    const bool is_teleport = vec_length(stride) > VISITOR_FASTEST_WALK * dt;
    place(visitor, &scenario->world, crowd, pose);
    crowd->preferred[crowd->visitor] = crowd->velocity[crowd->visitor] =
        is_teleport ? (Vec2){0, 0} : vec_scale(stride, (float)(1 / dt));
    crowd->walked[crowd->visitor] += is_teleport ? 0 : vec_length(stride);
}

static void update_glances(VisitorState *visitor, const Scenario *scenario, const Crowd *crowd,
                           uint32_t tick)
{
    const Roadmap *map = &scenario->world.roadmap;
    const Vec2 at = crowd->position[crowd->visitor];
    for (uint32_t i = 0; visitor->is_looking != NULL && i < crowd->present_count; i++) {
        const uint32_t agent = crowd->present[i];
        const Vec2 eye = crowd->position[agent];
        const float gap = gap_between(map, eye, at);
        visitor->is_looking[agent] = 0;
        if (gap > GLANCE_GAP || !is_ahead(eye, crowd->facing[agent], at, GLANCE_DEGREES) ||
            !sight_is_clear(map, eye, at))
            continue;
        uint32_t *from = &visitor->glance_from[agent];
        if (*from == 0 ||
            (tick + 1 - *from) * scenario->run.dt >= GLANCE_SECONDS + SHORTEST_REST + agent % 5)
            *from = tick + 1;
        visitor->is_looking[agent] =
            gap <= STARE_GAP || (tick + 1 - *from) * scenario->run.dt < GLANCE_SECONDS;
    }
}

void visitor_state_observe(VisitorState *visitor, const Scenario *scenario, const Crowd *crowd,
                           uint32_t tick)
{
    const Vec2 at = crowd->position[crowd->visitor];
    float least = INFINITY;
    for (uint32_t i = 0; i < crowd->present_count; i++) {
        const Vec2 other = crowd->position[crowd->present[i]];
        if (vec_distance_sq(at, other) < least && !sheets_differ(scenario->world.sheets, at, other))
            least = vec_distance_sq(at, other);
    }
    if (least < INFINITY) {
        visitor->nearest = fmin(visitor->nearest, sqrtf(least));
        visitor->nearest_sum += sqrtf(least);
        visitor->nearest_count++;
    }
    update_glances(visitor, scenario, crowd, tick);
}

void visitor_state_summarise(const VisitorState *visitor, const Crowd *crowd, Summary *summary)
{
    const double values[] = {crowd->walked[crowd->visitor], visitor->nearest,
                             ratio(visitor->nearest_sum, visitor->nearest_count)};
    summary_add(summary, VISITOR_METRICS, values);
}
