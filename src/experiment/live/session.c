#include "experiment/live/session.h"

#include "base/background.h"
#include "base/clock.h"
#include "engine/sim/scenario_load.h"
#include "experiment/live/stepper.h"
#include "models/registry.h"

#include <stdlib.h>

// All in seconds. A step is taken this long before its frame is first needed.
static const double LEAD = 0.03;
static const double LONGEST_LAG = 2; // beyond this, time is lost and not made up
static const double PAUSE = 0.5;
static const double SHORT_OF_A_FRAME = 1e-4;

struct LiveSession {
    Settings settings;
    Scenario scenario;
    LiveStepper stepper; // the thread's, while it runs
    uint64_t frame_count;
    pthread_t thread;
    bool has_thread;

    pthread_mutex_t lock; // for the fields that follow; never held during a step
    pthread_cond_t has_work;
    double wanted, newest; // the viewer's time, and the last frame's
    double advanced_at;    // on the clock
    VisitorPose pose;
    bool has_pose, is_ending, has_ended;
    LIST(const CueRow *) waiting;
    double waiting_since;
    size_t given_count;
    Text timeline;
    LiveStatus status;
    Error failure;
    Pool pool;

    pthread_mutex_t finish_lock;
    bool is_finished;
    RunResult result;
};

// With the lock held, which it lets go meanwhile.
static void take_step(LiveSession *session, bool is_last)
{
    LiveStepper *stepper = &session->stepper;
    const VisitorPose pose = session->pose;
    const bool is_tracked = session->has_pose && session->scenario.visitor.path.count == 0;
    const CueRow **rows = session->waiting.items;
    const size_t count = session->waiting.count;
    const double since = session->waiting_since;
    const size_t written = stepper->cues.length;
    memset(&session->waiting, 0, sizeof session->waiting);
    session->has_ended = is_last || stepper->sim.tick + 1 >= stepper->sim.last_tick;
    pthread_mutex_unlock(&session->lock);
    Error error = {0};
    const bool ok = stepper_step(stepper, is_tracked ? &pose : NULL, rows, count, is_last, &error);
    free((void *)rows);
    pthread_mutex_lock(&session->lock);
    session->newest = sim_seconds(&stepper->sim, stepper->sim.tick);
    session->has_ended = !ok || stepper->sim.status != STATUS_RUNNING;
    if (!ok)
        session->failure = error;
    text_add(&session->timeline, stepper->cues.bytes + written, stepper->cues.length - written);
    session->status.cue_count += count;
    if (count > 0)
        session->status.longest_cue_wait =
            fmax(session->status.longest_cue_wait, clock_seconds() - since);
}

static bool is_step_due(const LiveSession *session)
{
    return !session->has_ended && session->newest <= session->wanted + LEAD;
}

static void *keep_ahead(void *context)
{
    LiveSession *session = context;
    background_give_way();
    pthread_mutex_lock(&session->lock);
    while (!session->is_ending) {
        if (is_step_due(session))
            take_step(session, false);
        else
            pthread_cond_wait(&session->has_work, &session->lock);
    }
    pthread_mutex_unlock(&session->lock);
    return NULL;
}

static bool load(LiveSession *session, const LiveSetup *setup, Text *notes, Error *error)
{
    Settings *settings = &session->settings;
    bool ok = settings_read_file(settings, pool_copy(&session->pool, setup->scenario), error);
    for (size_t i = 0; ok && setup->assignments != NULL && i < setup->assignments->count; i++)
        ok = settings_override(settings, setup->assignments->items[i],
                               pool_copy(&session->pool, setup->place), error);
    const ScenarioSource source = {settings, MODELS, .threads = parallel_default_threads(),
                                   .progress = setup->progress, .is_live = true};
    ok = ok && run_check_settings(settings, error) &&
         settings_override(settings, "visitor.live=true", "--live", error) &&
         scenario_load(&session->scenario, source, error);
    text_print(notes, "%s", text_string(&session->scenario.notes));
    return ok;
}

// The first step is taken at once, since a picture lies between two frames.
static bool start(LiveSession *session, const LiveSetup *setup, Text *notes, Error *error)
{
    const Sim *sim = &session->stepper.sim;
    if (!stepper_start(&session->stepper, &session->scenario, setup->trace, notes, error))
        return false;
    session->frame_count = (uint64_t)sim->last_tick + 1;
    session->status.duration = sim_seconds(sim, sim->last_tick);
    session->has_ended = sim->status != STATUS_RUNNING;
    text_print(&session->timeline, TIMELINE_HEADER);
    pthread_mutex_lock(&session->lock);
    if (is_step_due(session))
        take_step(session, false);
    pthread_mutex_unlock(&session->lock);
    *error = session->failure;
    if (session->failure.fault != FAULT_NONE || setup->is_rehearsal)
        return session->failure.fault == FAULT_NONE;
    const int failure = pthread_create(&session->thread, NULL, keep_ahead, session);
    session->has_thread = failure == 0;
    return failure == 0 || FAIL(error, FAULT_UNAVAILABLE,
                                "cannot start the simulation's thread: %s", strerror(failure));
}

LiveSession *live_open(const LiveSetup *setup, Text *notes, Error *error)
{
    LiveSession *session = NEW(LiveSession, 1);
    pthread_mutex_init(&session->lock, NULL);
    pthread_mutex_init(&session->finish_lock, NULL);
    pthread_cond_init(&session->has_work, NULL);
    session->advanced_at = -INFINITY;
    if (load(session, setup, notes, error) && start(session, setup, notes, error))
        return session;
    live_close(session);
    return NULL;
}

static void stop_thread(LiveSession *session)
{
    pthread_mutex_lock(&session->lock);
    session->is_ending = true;
    pthread_cond_signal(&session->has_work);
    const bool has_thread = session->has_thread;
    session->has_thread = false;
    pthread_mutex_unlock(&session->lock);
    if (has_thread)
        pthread_join(session->thread, NULL);
}

static void finish(LiveSession *session)
{
    stop_thread(session);
    pthread_mutex_lock(&session->lock);
    if (!session->has_ended)
        take_step(session, true);
    Error error = session->failure;
    const double lost = session->status.time_lost;
    pthread_mutex_unlock(&session->lock);
    const bool ok =
        stepper_finish(&session->stepper, error.fault != FAULT_NONE, &session->result, &error);
    if (lost > 0)
        text_print(&session->result.message,
                   "the session fell %.1f s behind real time; use fewer agents, or a faster disk\n",
                   lost);
    pthread_mutex_lock(&session->lock);
    if (!ok)
        session->failure = error;
    pthread_mutex_unlock(&session->lock);
}

bool live_finish(LiveSession *session, const RunResult **result, Error *error)
{
    pthread_mutex_lock(&session->finish_lock);
    if (!session->is_finished)
        finish(session);
    session->is_finished = true;
    pthread_mutex_unlock(&session->finish_lock);
    if (result != NULL)
        *result = &session->result;
    if (session->failure.fault != FAULT_NONE)
        *error = session->failure;
    return session->failure.fault == FAULT_NONE;
}

void live_close(LiveSession *session)
{
    if (session == NULL)
        return;
    stop_thread(session);
    stepper_free(&session->stepper, session->wanted > 0);
    run_result_free(&session->result);
    scenario_free(&session->scenario);
    settings_free(&session->settings);
    free((void *)session->waiting.items);
    text_free(&session->timeline);
    pool_free(&session->pool);
    free(session);
}

const Scenario *live_scenario(const LiveSession *session)
{
    return &session->scenario;
}

const TraceHeader *live_header(const LiveSession *session)
{
    return &session->stepper.shown.header;
}

uint64_t live_frame_count(const LiveSession *session)
{
    return session->frame_count;
}

static double time_to_show(const LiveSession *session)
{
    const bool is_whole = session->newest >= session->status.duration;
    return fmin(session->wanted, session->newest - (is_whole ? 0 : SHORT_OF_A_FRAME));
}

double live_advance(LiveSession *session, double seconds)
{
    pthread_mutex_lock(&session->lock);
    session->wanted += fmax(seconds, 0);
    session->advanced_at = clock_seconds();
    while (!session->has_thread && !session->is_ending && is_step_due(session))
        take_step(session, false);
    const double excess = session->wanted - session->newest - LONGEST_LAG;
    if (excess > 0 && !session->has_ended) {
        session->wanted -= excess;
        session->status.time_lost += excess;
    }
    if (is_step_due(session))
        pthread_cond_signal(&session->has_work);
    const double time = time_to_show(session);
    pthread_mutex_unlock(&session->lock);
    return time;
}

void live_set_pose(LiveSession *session, VisitorPose pose)
{
    if (!isfinite(pose.at.x) || !isfinite(pose.at.y) || !isfinite(pose.heading))
        return;
    pthread_mutex_lock(&session->lock);
    session->pose = pose;
    session->has_pose = true;
    pthread_mutex_unlock(&session->lock);
}

// It takes over the rows and the blocks of their pool.
static bool enqueue(LiveSession *session, CueRows *rows, Pool *pool, Error *error)
{
    if (session->has_ended || session->is_ending)
        return FAIL(error, FAULT_INCOMPLETE, "the session has ended");
    if (session->given_count + rows->count > MAX_LIVE_CUES)
        return FAIL(error, FAULT_INCOMPLETE, "a session takes at most %d cues", MAX_LIVE_CUES);
    session->given_count += rows->count;
    session->waiting_since = session->waiting.count > 0 ? session->waiting_since : clock_seconds();
    for (size_t i = 0; i < rows->count; i++)
        LIST_PUSH(session->waiting, &rows->items[i]);
    pool_adopt(&session->pool, rows->items);
    rows->items = NULL;
    for (; pool->count > 0; pool->count--)
        pool_adopt(&session->pool, pool->items[pool->count - 1]);
    return true;
}

bool live_give_cues(LiveSession *session, const char *text, Error *error)
{
    CueRows rows = {0};
    Pool pool = {0};
    bool ok = cue_rows_read(&session->scenario, text, &rows, &pool, error);
    if (ok) {
        pthread_mutex_lock(&session->lock);
        ok = enqueue(session, &rows, &pool, error);
        pthread_mutex_unlock(&session->lock);
    }
    free(rows.items);
    pool_free(&pool);
    return ok;
}

LiveStatus live_status(LiveSession *session)
{
    pthread_mutex_lock(&session->lock);
    LiveStatus status = session->status;
    status.time = fmax(time_to_show(session), 0);
    status.is_over = session->failure.fault != FAULT_NONE || session->is_ending ||
                     (session->has_ended && status.time >= status.duration);
    status.is_paused = !status.is_over && clock_seconds() - session->advanced_at > PAUSE;
    pthread_mutex_unlock(&session->lock);
    return status;
}

void live_copy_frame(LiveSession *session, uint64_t index, FrameCopy *copy)
{
    recent_frames_copy(&session->stepper.recent, index, copy);
}

void live_copy_timeline(LiveSession *session, Text *timeline)
{
    pthread_mutex_lock(&session->lock);
    text_add(timeline, session->timeline.bytes, session->timeline.length);
    pthread_mutex_unlock(&session->lock);
}
