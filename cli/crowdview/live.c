// crowdview SCENARIO.ini --live
#include "base/clock.h"
#include "base/input.h"
#include "common/input_path.h"
#include "common/progress.h"
#include "crowdview/console_address.h"
#include "crowdview/modes.h"
#include "experiment/describe.h"
#include "view/sound/sound.h"
#include "view/vr/vr.h"

#include <poll.h>
#include <string.h>

enum { NAP_MILLISECONDS = 5 };

static bool keep_time(LiveSession *session, Progress progress, Error *error)
{
    for (double last = clock_seconds(); !live_status(session).is_over;) {
        if (!progress_report(progress, 0))
            return FAIL(error, FAULT_INCOMPLETE, "interrupted");
        poll(NULL, 0, NAP_MILLISECONDS);
        const double now = clock_seconds();
        live_advance(session, now - last);
        last = now;
    }
    return true;
}

static bool show(LiveSession *session, ViewRequest *request, Error *error)
{
    Playback playback;
    Text notes = {0};
    request->playback.live = session;
    bool ok = playback_open(&playback, &request->playback, &notes, error);
    tool_note_and_free(&notes);
    ok = ok && (request->is_vr ? view_in_vr : view_in_window)(&playback, request, error);
    playback_close(&playback);
    return ok;
}

// What the participant has done is kept, however the showing ended.
static bool finish(LiveSession *session, const char *trace, bool has_played, Error *error)
{
    const RunResult *result = NULL;
    if (!has_played && live_status(session).time == 0 && error->fault != FAULT_INCOMPLETE)
        return false;
    if (!live_finish(session, &result, error))
        return false;
    tool_note(text_string(&result->message));
    if (has_played) {
        const Scenario *scenario = live_scenario(session);
        tool_print(describe_run(scenario->run.model, scenario->run.seed, &result->summary),
                   FORMAT_TEXT);
    } else if (trace != NULL) {
        error_append(error, "; %s holds the session until then", trace);
    }
    return has_played;
}

static bool check_operand(const char *path, Error *error)
{
    return !path_has_ending(path, ".h5") ||
           FAIL(error, FAULT_USAGE,
                "%s is a recording, and cannot be live; name its scenario's .ini file", path);
}

// A window or a headset reads the table itself. With neither, a trial run still finds its faults.
static bool check_sounds(const char *table, bool is_headless, Text *notes, Error *error)
{
    return table == NULL || !is_headless || sound_check(table, notes, error);
}

// It comes first, so that a port in use is found before a large floor has been mapped.
static bool open_console(const char *address, Console **console, Text *notes, Error *error)
{
    *console = address != NULL ? console_open(address, notes, error) : NULL;
    return address == NULL || *console != NULL;
}

bool play_live(ViewRequest *request, const SessionOptions *options, Error *error)
{
    Pool pool = {0};
    Text notes = {0};
    ProgressBar bar;
    Console *console = NULL;
    LiveSetup setup = {request->playback.trace, &options->assignments, "--set", options->output,
                       .progress = progress_open(&bar, "mapping", true)};
    LiveSession *session =
        check_operand(setup.scenario, error) && find_scenario(&setup.scenario, &pool, error) &&
                check_sounds(request->sounds, options->is_headless, &notes, error) &&
                open_console(options->console, &console, &notes, error)
            ? live_open(&setup, &notes, error)
            : NULL;
    progress_erase(&bar);
    if (session != NULL && options->output == NULL)
        text_print(&notes, "without -o TRACE.h5, nothing of this session is kept\n");
    tool_note_and_free(&notes);
    if (session != NULL) {
        console_show(console, session, basename(setup.scenario));
        announce_console(console);
    }
    request->progress = progress_open(&bar, "live", true);
    const bool ok = session != NULL &&
                    finish(session, options->output,
                           options->is_headless ? keep_time(session, request->progress, error)
                                                : show(session, request, error),
                           error);
    console_close(console);
    live_close(session);
    progress_close(&bar);
    pool_free(&pool);
    return ok;
}
