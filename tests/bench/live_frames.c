// Plays a live session at a headset's rate, and times each frame:
// live_frames SCENARIO.ini FOLDER CUE_ROW [SECTION.KEY=VALUE]...
// docs/performance.md says what is counted.
#include "base/clock.h"
#include "base/log_file.h"
#include "base/order.h"
#include "view/render/camera.h"
#include "view/render/framing.h"
#include "view/render/headless.h"
#include "view/sound/sound.h"
#include "view/visit/head_log.h"

#include <stdio.h>
#include <stdlib.h>

enum { FRAME_RATE = 90, WARM_UP = FRAME_RATE, TIMED_FRAMES = 30 * FRAME_RATE };
enum { POLLS_A_CUE = 4 };

static const double POLL_SECONDS = 0.093; // out of step with the simulation, as a tutor is

typedef struct {
    LiveSession *session;
    const char *cue;
    Playback playback;
    Visit visit;
    LogFile *log;
    Sound *sound;
    Renderer renderer;
    RenderTarget target;
    double visit_part[TIMED_FRAMES], whole[TIMED_FRAMES], processor[TIMED_FRAMES]; // s
} LiveBench;

static Error failure;

static void insist(bool ok, const Error *error)
{
    if (!ok) {
        fprintf(stderr, "live_frames: %s\n", error->message);
        exit(1);
    }
}

static double thread_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void sleep_until(double seconds)
{
    const struct timespec time = {(time_t)seconds, (long)(1e9 * fmod(seconds, 1))};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
}

// Reads the newest frame and writes it as text, as the console does for its page, and gives cues.
static void *act_as_tutor(void *context)
{
    const LiveBench *bench = context;
    Pool pool = {0};
    FrameCopy copy = frame_copy_create(live_header(bench->session), &pool);
    const char *cue = pool_print(&pool, "who,what,value,seconds\n%s\n", bench->cue);
    for (unsigned poll = 1; !live_status(bench->session).is_over; poll++) {
        Text state = {0};
        live_copy_frame(bench->session, UINT64_MAX, &copy);
        for (uint32_t i = 0; i < copy.frame.count; i++)
            text_print(&state, "[%d,%.2f,%.2f],", copy.ids[i], copy.x[i], copy.y[i]);
        text_free(&state);
        Error error;
        if (poll % POLLS_A_CUE == 0 && live_status(bench->session).time > 1)
            insist(live_give_cues(bench->session, cue, &error) || error.fault == FAULT_INCOMPLETE,
                   &error);
        sleep_until(clock_seconds() + POLL_SECONDS);
    }
    pool_free(&pool);
    return NULL;
}

// The head goes round a circle of 0.8 m, and looks from side to side.
static Viewpoint head_at(double seconds)
{
    const Vec2 round = vec_at_degrees((float)(60 * seconds));
    return (Viewpoint){vec3_at(vec_scale(round, 0.8F), STANDING_EYE_HEIGHT), 60 * round.y,
                       .field = 100};
}

static void draw_eyes(LiveBench *bench)
{
    const Axes3 head = visitor_head(&bench->visit.visitor);
    const ViewCamera camera = {
        CAMERA_WALK, visit_host(&bench->visit),
        .viewpoint = {head.origin, heading_of(ground_under(head.x)), .field = 100}};
    const RenderFrame render_frame = camera_render_frame(&camera, &bench->playback, 1);
    insist(renderer_prepare(&bench->renderer, &render_frame, &failure), &failure);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        target_bind(&bench->target);
        renderer_draw(&bench->renderer, viewpoint_eye(&camera.viewpoint, 1));
    }
}

static void play_frame(LiveBench *bench, FrameTime moment, double seconds)
{
    const Viewpoint head = head_at(moment.real_time);
    const Tracking tracking = {.is_focused = true,
                               .head = {true, .axes = viewpoint_lens(&head, 1).axes}};
    const double processor = thread_seconds();
    const double began = clock_seconds();
    insist(visit_step(&bench->visit, &tracking, seconds, &failure), &failure);
    Text row = {0};
    head_log_add(&row, moment, &bench->visit, &tracking);
    log_file_add(bench->log, text_string(&row));
    text_free(&row);
    sound_update(bench->sound,
                 &(SoundFrame){&bench->playback, 0, visitor_head(&bench->visit.visitor),
                               visit_host(&bench->visit), .real_seconds = seconds});
    const double stepped = clock_seconds();
    draw_eyes(bench);
    if (moment.frame >= WARM_UP) {
        bench->visit_part[moment.frame - WARM_UP] = stepped - began;
        bench->whole[moment.frame - WARM_UP] = clock_seconds() - began;
        bench->processor[moment.frame - WARM_UP] = thread_seconds() - processor;
    }
    glFlush();
}

static void play(LiveBench *bench)
{
    const double began = clock_seconds();
    for (FrameTime moment = {0}; moment.frame < WARM_UP + TIMED_FRAMES; moment.frame++) {
        const double last = moment.real_time;
        // A late frame waits for the next refresh, as in a headset.
        moment.real_time = ceil((clock_seconds() - began) * FRAME_RATE) / FRAME_RATE;
        sleep_until(began + moment.real_time);
        play_frame(bench, moment, moment.real_time - last);
    }
}

static void report(const char *label, double *seconds, const char *target)
{
    qsort(seconds, TIMED_FRAMES, sizeof *seconds, order_doubles);
    printf("  %-42s median %.2f ms, 99th percentile %.2f ms%s, longest %.2f ms\n", label,
           1e3 * seconds[TIMED_FRAMES / 2], 1e3 * seconds[TIMED_FRAMES * 99 / 100], target,
           1e3 * seconds[TIMED_FRAMES - 1]);
}

static void measure(LiveBench *bench)
{
    pthread_t tutor;
    insist(pthread_create(&tutor, NULL, act_as_tutor, bench) == 0 ||
               FAIL(&failure, FAULT_UNAVAILABLE, "cannot start a thread"),
           &failure);
    play(bench);
    const LiveStatus status = live_status(bench->session);
    insist(live_finish(bench->session, NULL, &failure) &&
               log_file_finish(bench->log, true, &failure),
           &failure);
    pthread_join(tutor, NULL);
    printf("%u agents at the end, %d frames%s\n", replay_crowd_count(&bench->playback.replay),
           TIMED_FRAMES, bench->sound != NULL ? "" : ", without sound");
    report("a frame, by the clock:", bench->whole, " (under 3)");
    report("  its thread's time on the processor:", bench->processor, "");
    report("  before drawing, by the clock:", bench->visit_part, "");
    printf("  longest wait of %zu cues: %.3f s (under 0.2); time lost: %.1f s\n", status.cue_count,
           status.longest_cue_wait, status.time_lost);
}

int main(int argc, char **argv)
{
    static LiveBench bench;
    if (argc < 4)
        return 64;
    Pool pool = {0};
    Text notes = {0};
    Words assignments = {0};
    for (int i = 4; i < argc; i++)
        LIST_PUSH(assignments, argv[i]);
    const LiveSetup setup = {argv[1], &assignments, "the benchmark",
                             .trace = pool_print(&pool, "%s/live.h5", argv[2])};
    bench.cue = argv[3];
    bench.session = live_open(&setup, &notes, &failure);
    const PlaybackSetup shown = {argv[1], .time = NAN, .speed = 1, .live = bench.session};
    Headless headless;
    insist(bench.session != NULL && playback_open(&bench.playback, &shown, &notes, &failure) &&
               visit_begin(&bench.visit, &bench.playback, (Ride){0}, &failure) &&
               sound_open(&bench.sound, &(SoundSetup){.is_by_default = true}, &failure) &&
               headless_open(&headless, &failure) &&
               renderer_create(&bench.renderer, &bench.playback.scene, &failure) &&
               target_create(&bench.target, 64, 64, &failure),
           &failure);
    bench.log = log_file_open(pool_print(&pool, "%s/head.csv", argv[2]),
                              head_log_header(&bench.playback.scene), &failure);
    insist(bench.log != NULL, &failure);
    measure(&bench);
    sound_close(bench.sound);
    free((void *)assignments.items);
    return 0;
}
