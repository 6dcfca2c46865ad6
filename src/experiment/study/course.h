// Where a trial takes its participant in a loaded scenario: to observation points, to the street's
// end, or along the path of the street's observer.
#ifndef THRONG_EXPERIMENT_STUDY_COURSE_H
#define THRONG_EXPERIMENT_STUDY_COURSE_H

#include "engine/navigation/search.h"
#include "engine/sim/scenario.h"
#include "experiment/study/schedule.h"
#include "experiment/study/trial_files.h"

typedef struct {
    const ObservationPoint *point; // NULL for the street's end
    VisitorPose pose;
    Vec2 position; // in the simulation, with room for a body
} CourseGoal;

typedef struct {
    const Scenario *scenario;
    CourseGoal *goals; // in the order of the visits
    size_t goal_count;
    VisitorPath carried; // empty unless the participant is carried as the street's observer walks
    double seconds;      // that the trial is expected to take
    PathSearch search;
    Pool pool;
} TrialCourse;

// Refuses a course that cannot be walked. It needs course_free even after a failure.
MUST_USE bool course_plan(TrialCourse *course, const ScheduledTrial *trial,
                          const Scenario *scenario, Text *notes, Error *error);
void course_free(TrialCourse *course);

// The point of the plan to head for on the shortest walk to a goal. Off the floor, it is the goal.
Point course_aim(TrialCourse *course, VisitorPose from, const CourseGoal *goal);

// Of a goal that is an observation point.
TrialPoint course_point(const TrialCourse *course, const CourseGoal *goal);

bool course_has_reached(const TrialCourse *course, VisitorPose pose, const CourseGoal *goal);

#endif
