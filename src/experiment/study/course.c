#include "experiment/study/course.h"

#include "engine/sim/sim.h"
#include "engine/sim/visitor_place.h"
#include "models/street/state.h"

#include <stdlib.h>
#include <string.h>

static const double WALKING_SPEED = 1.2; // m/s, for the expected length
static const float AT_CORNER = 0.15F;    // m
static const float SHORT_OF_END = 1;     // m, as in the street model

static bool is_street(const Scenario *scenario)
{
    return strcmp(scenario->model->name, "street") == 0;
}

static const ObserverPath *street_way(const Scenario *scenario)
{
    const StreetMap *map = scenario->model_map;
    return &map->way;
}

static bool find_room(const World *world, VisitorPose pose, Vec2 *position)
{
    *position = visitor_position(world, pose);
    return roadmap_step_inside(&world->roadmap, position) &&
           (roadmap_fits(&world->roadmap, *position) ||
            roadmap_make_room(&world->roadmap, position));
}

static bool place_point(const World *world, const ObservationPoint *point, CourseGoal *goal,
                        Error *error)
{
    *goal = (CourseGoal){point, .pose = {point->at, 0, NAN}};
    if (*point->level != '\0') {
        uint32_t level = 0;
        if (world->sheets == NULL)
            return FAIL(error, FAULT_DATA, "the scenario has no world.levels; leave `level` blank");
        if (!building_find_level(&world->sheets->building, point->level, &level, error))
            return false;
        goal->pose.floor = world->sheets->building.levels[level].elevation;
    }
    // In a building, a pose that is far off the plan is brought to its level's edge.
    if (!find_room(world, goal->pose, &goal->position) ||
        point_distance(world_plan_point(world, goal->position), point->at) > point->radius)
        return FAIL(error, FAULT_DATA,
                    "(%g, %g) is not on the floor of %s, or has no room for a body; move the point",
                    point->at.x, point->at.y, world->file);
    goal->pose.floor = visitor_pose_at(world, goal->position, (Vec2){1, 0}).floor;
    return true;
}

static bool place_goals(TrialCourse *course, const ScheduledTrial *trial, Error *error)
{
    const TrialCondition *condition = trial->condition;
    const World *world = &course->scenario->world;
    const size_t count = condition->point_count;
    course->goals = POOL_NEW(&course->pool, CourseGoal, count + 1);
    for (size_t i = 0; i < count; i++) {
        const ObservationPoint *point = &condition->points[trial->is_reversed ? count - 1 - i : i];
        if (!place_point(world, point, &course->goals[course->goal_count++], error))
            return FAIL_AT(error, "%s", point->place);
    }
    if (condition->settings.ends == ENDS_AT_STREET) {
        const ObserverPath *way = street_way(course->scenario);
        const Vec2 end = way->bends[way->count - 1].at;
        course->goals[course->goal_count++] =
            (CourseGoal){NULL, visitor_pose_at(world, end, (Vec2){1, 0}), end};
    }
    return true;
}

static bool time_walk(TrialCourse *course, const TrialSettings *settings, Error *error)
{
    const Scenario *scenario = course->scenario;
    const VisitorPose start = scenario->visitor.start;
    Vec2 from = {0};
    if (course->goal_count > 0 && !find_room(&scenario->world, start, &from))
        return FAIL(error, FAULT_DATA,
                    "the start at (%g, %g) has no room for a body; change visitor.start",
                    start.at.x, start.at.y);
    for (const CourseGoal *goal = course->goals; goal < course->goals + course->goal_count;
         goal++) {
        if (!search_to_point(&course->search, from, goal->position))
            return FAIL(error, FAULT_DATA,
                        "%s: no walk leads from the start at (%g, %g) to (%g, %g); move the point, "
                        "or visitor.start",
                        goal->point != NULL ? goal->point->place : "the street's end", start.at.x,
                        start.at.y, goal->pose.at.x, goal->pose.at.y);
        course->seconds +=
            course->search.length / (settings->carried ? settings->carried_speed : WALKING_SPEED) +
            (goal->point != NULL ? goal->point->wait : 0);
        from = goal->position;
    }
    return true;
}

// The same run with nobody in it, so that the path passes each character as the model's does.
static bool record_observer(TrialCourse *course, bool must_arrive, Error *error)
{
    Scenario unvisited = *course->scenario;
    unvisited.visitor_settings = (VisitorSettings){0};
    LIST(double) times = {0};
    LIST(VisitorPose) poses = {0};
    Sim sim;
    bool ok = sim_start(&sim, &unvisited, (SimOptions){unvisited.run.seed, KERNEL_AUTO, 1}, error);
    while (ok) {
        LIST_PUSH(times, sim_seconds(&sim, sim.tick));
        LIST_PUSH(poses,
                  visitor_pose_at(&unvisited.world, sim.crowd.position[OBSERVER], (Vec2){1, 0}));
        course->seconds = sim_seconds(&sim, sim.tick);
        if (sim.status != STATUS_RUNNING)
            break;
        sim_step(&sim);
    }
    course->carried = (VisitorPath){pool_adopt(&course->pool, times.items),
                                    pool_adopt(&course->pool, poses.items), times.count};
    if (ok && must_arrive && sim.status == STATUS_STALLED)
        ok = FAIL(error, FAULT_DATA,
                  "the street's observer is stuck after %g s with the seed %llu, so the "
                  "participant cannot be carried to the end; widen the street",
                  course->seconds, (unsigned long long)unvisited.run.seed);
    course->seconds += ok && sim.status == STATUS_TIMEOUT ? 1 : 0;
    sim_free(&sim);
    return ok;
}

static bool check_scenario(const TrialCondition *condition, const Scenario *scenario, Error *error)
{
    const TrialSettings *settings = &condition->settings;
    const bool follows_observer = settings->carried && condition->point_count == 0;
    if (scenario->visitor_settings.path != NULL)
        return FAIL(error, FAULT_DATA, "the participant is the visitor, so leave out visitor.path");
    if (settings->ends == ENDS_AT_STREET && !is_street(scenario))
        return FAIL(error, FAULT_DATA,
                    "`ends = street` needs the street model, and %s has %s; end it another way",
                    settings->scenario, scenario->model->name);
    if (follows_observer && !is_street(scenario))
        return FAIL(error, FAULT_DATA,
                    "`carried` needs the street model, or `points` to be carried to");
    return !follows_observer || scenario->visitor_settings.start == NULL ||
           FAIL(error, FAULT_DATA,
                "a carried participant starts where the street does, so leave out visitor.start");
}

bool course_plan(TrialCourse *course, const ScheduledTrial *trial, const Scenario *scenario,
                 Text *notes, Error *error)
{
    const TrialCondition *condition = trial->condition;
    const TrialSettings *settings = &condition->settings;
    *course = (TrialCourse){scenario, .search.map = &scenario->world.roadmap};
    if (!check_scenario(condition, scenario, error) || !place_goals(course, trial, error) ||
        !time_walk(course, settings, error) ||
        (settings->carried && condition->point_count == 0 &&
         !record_observer(course, settings->ends == ENDS_AT_STREET, error)))
        return false;
    if (course->goal_count > 0 && course->seconds > scenario->run.duration)
        text_print(notes, "%s: at a walk, run.duration (%g s) is over before the route is\n",
                   condition->place, scenario->run.duration);
    const bool ends_on_arrival =
        settings->ends == ENDS_AT_POINTS || settings->ends == ENDS_AT_STREET;
    course->seconds = fmin(ends_on_arrival ? course->seconds : INFINITY, scenario->run.duration);
    return true;
}

void course_free(TrialCourse *course)
{
    search_free(&course->search);
    pool_free(&course->pool);
}

Point course_aim(TrialCourse *course, VisitorPose from, const CourseGoal *goal)
{
    const World *world = &course->scenario->world;
    // No body "fits" on a flight, but a path may start there.
    Vec2 position = {0};
    if (!find_room(world, from, &position))
        position = visitor_position(world, from);
    if (!roadmap_step_inside(&world->roadmap, &position) ||
        !search_to_point(&course->search, position, goal->position))
        return goal->pose.at;
    for (size_t i = 0; i < course->search.nodes.count; i++) {
        const Point corner =
            world_plan_point(world, world->roadmap.nodes[course->search.nodes.items[i]].at);
        if (point_distance(corner, from.at) > AT_CORNER)
            return corner;
    }
    return goal->pose.at;
}

TrialPoint course_point(const TrialCourse *course, const CourseGoal *goal)
{
    return (TrialPoint){goal->point->name, goal->point->at, goal->point->radius,
                        course->scenario->world.sheets != NULL ? goal->pose.floor : NAN};
}

bool course_has_reached(const TrialCourse *course, VisitorPose pose, const CourseGoal *goal)
{
    if (goal->point != NULL) {
        const TrialPoint point = course_point(course, goal);
        return trial_point_holds(&point, pose.at, pose.floor);
    }
    const ObserverPath *way = street_way(course->scenario);
    return way_locate(way, visitor_position(&course->scenario->world, pose)).station >=
           way_length(way) - SHORT_OF_END;
}
