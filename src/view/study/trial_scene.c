#include "view/study/trial_scene.h"

#include "base/output.h"
#include "experiment/study/study_tables.h"
#include "experiment/study/trial_measures.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

// The renderer builds a new scene in its first frames, whose length must not count as time in it.
enum { DARK_FRAMES = 3 };

static const double EXACTLY = 1e-3; // s

// So that a rehearsed trace says what it is, wherever it is copied to.
static const char SYNTHETIC_NOTE[] =
    "who,what,value,seconds\neveryone,note,synthetic: the visitor is a scripted participant,\n";

static const char *file_of(TrialScene *scene, const char *name)
{
    return pool_print(&scene->pool, "%s/%s", scene->setup.folder, name);
}

static bool open_session(TrialScene *scene, Text *notes, Error *error)
{
    const ScheduledTrial *trial = scene->setup.trial;
    const TrialCondition *condition = trial->condition;
    Words assignments = {0};
    if (trial->seed != 0)
        LIST_PUSH(assignments, pool_print(&scene->pool, "run.seed=%" PRIu64, trial->seed));
    for (size_t i = 0; i < condition->assignments.count; i++)
        LIST_PUSH(assignments, condition->assignments.items[i]);
    const char *trace = scene->setup.folder != NULL ? file_of(scene, TRIAL_TRACE) : NULL;
    const LiveSetup setup = {condition->settings.scenario, &assignments, "its settings", trace,
                             .is_rehearsal = scene->setup.is_rehearsal};
    if (trace == NULL || output_make_folders(trace, error))
        scene->session = live_open(&setup, notes, error);
    free((void *)assignments.items);
    scene->has_own_seed =
        scene->session != NULL &&
        (trial->seed == 0 || live_scenario(scene->session)->run.seed != trial->seed);
    return scene->session != NULL;
}

static bool open_view(TrialScene *scene, Text *notes, Error *error)
{
    PlaybackSetup setup = scene->setup.playback;
    setup.trace = scene->setup.trial->condition->settings.scenario;
    setup.live = scene->session;
    setup.time = NAN;
    setup.speed = 1;
    setup.look_seed += scene->setup.trial->look_seed;
    scene->has_playback = true;
    if (!playback_open(&scene->playback, &setup, notes, error) ||
        !visit_begin(&scene->visit, &scene->playback, (Ride){0}, error))
        return false;
    scene->playback.is_paused = true;
    scene->visit.allowed = 0;
    scene->carried_to = scene->visit.first.at;
    scene->ends_at = live_status(scene->session).duration;
    return true;
}

bool trial_scene_open(TrialScene *scene, const TrialSceneSetup *setup, Text *notes, Error *error)
{
    *scene = (TrialScene){*setup, .was_signal_down = true, .way = {1, 0}};
    if (!open_session(scene, notes, error) ||
        !course_plan(&scene->course, setup->trial, live_scenario(scene->session), notes, error) ||
        !open_view(scene, notes, error))
        return FAIL_AT(error, "%s", setup->trial->condition->place);
    if (setup->folder == NULL)
        return true;
    if (setup->is_rehearsal && !live_give_cues(scene->session, SYNTHETIC_NOTE, error))
        return false;
    scene->head_log = log_file_open_in_place(file_of(scene, TRIAL_HEAD_LOG),
                                             head_log_header(&scene->playback.scene), error);
    return scene->head_log != NULL && study_write_points(setup->folder, &scene->course, error);
}

static VisitorPose pose_now(const TrialScene *scene)
{
    const SceneMesh *mesh = &scene->playback.scene;
    const Standpoint now = visitor_standpoint(&scene->visit.visitor);
    return (VisitorPose){point_from_local(now.at, scene->playback.replay.origin), now.heading,
                         scene_has_levels(mesh) ? mesh->ground + now.z : NAN};
}

static Vec3 in_scene(const TrialScene *scene, VisitorPose pose)
{
    const SceneMesh *mesh = &scene->playback.scene;
    return standpoint_step(mesh, point_to_local(pose.at, scene->playback.replay.origin),
                           isnan(pose.floor) ? 0 : (float)pose.floor - mesh->ground);
}

static bool is_ending(const TrialScene *scene)
{
    return scene->ended_by != ENDS_BY_TIME;
}

static void begin_to_end(TrialScene *scene)
{
    const double end = scene->playback.replay.time + scene->setup.fade;
    if (!is_ending(scene))
        scene->ends_at = fmin(scene->ends_at, end);
    scene->ended_by = scene->setup.trial->condition->settings.ends;
    scene->visit.allowed = 0;
}

static void chime(const TrialScene *scene, Prompts *prompts)
{
    prompts->chimes++;
    prompts->chime_at = visitor_head(&scene->visit.visitor).origin;
}

// One chime says to stay and look, and the next to go on.
static void follow_course(TrialScene *scene, bool is_located, Prompts *prompts)
{
    TrialCourse *course = &scene->course;
    const double time = scene->playback.replay.time;
    const VisitorPose pose = pose_now(scene);
    if (scene->next_goal == course->goal_count || is_ending(scene))
        return;
    const CourseGoal *goal = &course->goals[scene->next_goal];
    const VisitorPath *path = &course->carried;
    const bool has_reached = path->count > 0 ? time >= path->times[path->count - 1]
                                             : is_located && course_has_reached(course, pose, goal);
    if (!scene->is_at_goal && has_reached) {
        scene->is_at_goal = true;
        scene->leaves_at = time + (goal->point != NULL ? goal->point->wait : 0);
        if (scene->leaves_at > time)
            chime(scene, prompts);
    }
    if (scene->is_at_goal && time >= scene->leaves_at - EXACTLY) {
        const TrialEnding ends = scene->setup.trial->condition->settings.ends;
        scene->is_at_goal = false;
        if (goal->point != NULL)
            chime(scene, prompts);
        if (++scene->next_goal == course->goal_count &&
            (ends == ENDS_AT_POINTS || ends == ENDS_AT_STREET))
            begin_to_end(scene);
    } else if (!scene->is_at_goal && path->count == 0) {
        const Point aim = course_aim(course, pose, goal);
        scene->way =
            vec_unit_or((Vec2){(float)(aim.x - pose.at.x), (float)(aim.y - pose.at.y)}, scene->way);
        prompts->has_goal = true;
        prompts->goal = in_scene(scene, goal->pose);
        prompts->way = scene->way;
    }
}

// The room moves and never turns, so the participant may still lean and look about.
static void carry(TrialScene *scene, double seconds, Prompts *prompts)
{
    const TrialSettings *settings = &scene->setup.trial->condition->settings;
    Visitor *visitor = &scene->visit.visitor;
    Vec2 to = scene->carried_to;
    if (scene->course.carried.count > 0)
        to = ground_under(
            in_scene(scene, visitor_path_at(&scene->course.carried, scene->playback.replay.time)));
    else if (prompts->has_goal)
        to = vec_step(to, prompts->way, (float)(settings->carried_speed * seconds));
    visitor->origin = vec_add(visitor->origin, vec_sub(to, scene->carried_to));
    scene->carried_to = to;
    const Standpoint now = visitor_standpoint(visitor);
    playback_move_visitor(&scene->playback, standpoint_feet(now), now.heading);
    prompts->has_goal = false;
}

static void heed_signal(TrialScene *scene, const Tracking *tracking)
{
    const bool is_down = tracking->is_down[BUTTON_PAUSE];
    if (is_down && !scene->was_signal_down && tracking->is_focused)
        begin_to_end(scene);
    scene->was_signal_down = is_down || !tracking->is_focused;
}

static void begin(TrialScene *scene, FrameTime moment)
{
    const TrialCondition *condition = scene->setup.trial->condition;
    scene->has_begun = true;
    scene->first_frame = moment;
    scene->playback.is_paused = false;
    scene->visit.allowed = (condition->allows_teleport ? ALLOWS_TELEPORT : 0U) |
                           (condition->allows_turn ? ALLOWS_TURN : 0U);
}

static bool log_head(TrialScene *scene, const Tracking *tracking, FrameTime moment, Error *error)
{
    if (scene->head_log == NULL)
        return true;
    moment.frame -= scene->first_frame.frame;
    moment.real_time -= scene->first_frame.real_time;
    scene->row.length = 0;
    head_log_add(&scene->row, moment, &scene->visit, tracking);
    log_file_add(scene->head_log, scene->row.bytes);
    return !log_file_has_failed(scene->head_log) || log_file_finish(scene->head_log, true, error);
}

bool trial_scene_step(TrialScene *scene, const Tracking *tracking, FrameTime moment, double seconds,
                      Prompts *prompts, Error *error)
{
    const TrialSettings *settings = &scene->setup.trial->condition->settings;
    const double before = scene->playback.replay.time;
    *prompts = (Prompts){.darkness = 1,
                         .chimes = prompts->chimes,
                         .chime_at = prompts->chime_at,
                         .has_countdown = settings->countdown,
                         .wrist_line = settings->reminder,
                         .is_carried = settings->carried};
    if (!visit_step(&scene->visit, tracking, seconds, error))
        return false;
    const double time = scene->playback.replay.time;
    const LiveStatus status = live_status(scene->session);
    prompts->seconds_left = fmax(status.duration - time, 0);
    if (!scene->has_begun) {
        scene->dark_frames += scene->visit.is_placed && tracking->is_focused;
        if (scene->dark_frames < DARK_FRAMES)
            return true;
        begin(scene, moment);
    }
    follow_course(scene, has_measured_position(&tracking->head), prompts);
    if (settings->carried)
        carry(scene, time - before, prompts);
    if (settings->ends == ENDS_BY_SIGNAL)
        heed_signal(scene, tracking);
    scene->is_over = status.is_over || time >= scene->ends_at - EXACTLY;
    if (scene->is_over && settings->countdown && !is_ending(scene))
        chime(scene, prompts);
    const double fade = scene->setup.fade;
    prompts->darkness =
        fade > 0 ? (float)fmin(fmax(1 - fmin(time, scene->ends_at - time) / fade, 0), 1) : 0;
    return log_head(scene, tracking, moment, error);
}

bool trial_scene_save(TrialScene *scene, Text *notes, Error *error)
{
    if (!scene->has_begun)
        return true;
    const RunResult *result = NULL;
    const bool has_log = scene->head_log == NULL || log_file_finish(scene->head_log, true, error);
    if (!live_finish(scene->session, &result, error))
        return false;
    if (scene->head_log != NULL)
        text_print(notes, "%s", text_string(&result->message));
    return has_log;
}

void trial_scene_close(TrialScene *scene)
{
    Error unused;
    // Without rows it removes its file, and with them it has been saved.
    if (scene->head_log != NULL && !log_file_finish(scene->head_log, false, &unused))
        scene->has_begun = true;
    log_file_free(scene->head_log);
    visit_free(&scene->visit);
    if (scene->has_playback)
        playback_close(&scene->playback);
    course_free(&scene->course);
    live_close(scene->session);
    if (scene->setup.folder != NULL && !scene->has_begun) {
        unlink(file_of(scene, TRIAL_POINTS));
        rmdir(scene->setup.folder);
    }
    text_free(&scene->row);
    pool_free(&scene->pool);
    *scene = (TrialScene){0};
}
