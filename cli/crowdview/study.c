// crowdview PROTOCOL.ini --participant ID -o DIR, and --check
#include "common/input_path.h"
#include "common/progress.h"
#include "crowdview/console_address.h"
#include "crowdview/modes.h"
#include "experiment/study/protocol_read.h"
#include "view/sound/sound.h"
#include "view/study/preflight.h"
#include "view/study/rehearsal.h"
#include "view/vr/vr.h"
#include "view/window/study_window.h"

#include <string.h>

// Assumed, for the expected length.
static const double SECONDS_A_PAGE = 15;
static const double SECONDS_AN_ITEM = 6;

static double expected_seconds(const Protocol *protocol, const Preflight *preflight)
{
    const uint32_t count = protocol->condition_count;
    const uint32_t pages =
        count + 1 + (protocol->practice != NULL) + (protocol->settings.welcome != NULL);
    double seconds =
        SECONDS_A_PAGE * pages + SECONDS_AN_ITEM * (double)protocol->item_count * count;
    for (uint32_t number = 0; number <= count; number++)
        seconds += preflight->seconds[number];
    return seconds;
}

static void print_orders(const Protocol *protocol, const char *participant, uint32_t number,
                         OutputTable *table)
{
    const uint32_t count = schedule_order_count(protocol);
    const bool is_one = participant != NULL || count == 0;
    for (uint32_t i = is_one ? number : 1; i <= (is_one ? number : count); i++) {
        const TrialSchedule schedule = schedule_for(protocol, i);
        output_table_add_words(
            table, participant != NULL ? pool_print(&table->pool, "order of %s", participant)
                   : is_one            ? "order of participant 1"
                   : count == 1        ? "order of everyone"
                                : pool_print(&table->pool, "order of %u, %u, ...", i, i + count));
        output_table_add_words(table, schedule_order(&schedule, &table->pool));
    }
}

static bool check(const Protocol *protocol, const ViewRequest *request, const char *participant,
                  Error *error)
{
    uint32_t number = 1;
    if (participant != NULL && !participant_number(participant, &number, error))
        return false;
    const TrialSchedule schedule = schedule_for(protocol, number);
    Preflight preflight;
    Text notes = {0};
    ProgressBar bar;
    const bool ok = preflight_run(&preflight, protocol, &schedule, &request->playback,
                                  progress_open(&bar, "checking", false), &notes, error);
    progress_close(&bar);
    text_free(&preflight.design);
    tool_note_and_free(&notes);
    if (!ok)
        return false;
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    output_table_add_quantity(&table, "trials", protocol->condition_count);
    output_table_add_quantity(&table, "items", (double)protocol->item_count);
    output_table_add_quantity(&table, "minutes", ceil(expected_seconds(protocol, &preflight) / 60));
    print_orders(protocol, participant, number, &table);
    tool_print(table, FORMAT_TEXT);
    return true;
}

static bool rehearse(Procedure *procedure, const char *participant, Progress progress, Error *error)
{
    Rehearser rehearser = rehearser_create(participant);
    const ProcedureView *view = procedure_view(procedure);
    while (!view->is_over) {
        if (!progress_report(progress, view->progress))
            return FAIL(error, FAULT_INCOMPLETE, "interrupted");
        if (!rehearser_step(&rehearser, procedure, error))
            return false;
        tool_note(view->told);
    }
    return true;
}

static bool lead(Procedure *procedure, const ViewRequest *request, const SessionOptions *options,
                 Error *error)
{
    if (options->is_rehearsal)
        return rehearse(procedure, options->participant, request->progress, error);
    return (request->is_vr ? study_in_vr : study_in_window)(procedure, request, error);
}

// What the participant has done is kept, however the showing ended.
static bool finish(Procedure *procedure, bool has_played, Error *error)
{
    Text notes = {0};
    Error closing;
    const bool is_complete = procedure_close(procedure, &notes, &closing);
    tool_note_and_free(&notes);
    if (has_played && !is_complete)
        *error = closing;
    else if (!is_complete && strcmp(closing.message, error->message) != 0)
        error_append(error, "; %s", closing.message);
    return is_complete && (has_played || error->fault == FAULT_INCOMPLETE);
}

static void show_in_console(void *console, LiveSession *session, const char *title)
{
    console_show(console, session, title);
}

static bool run_participant(const Protocol *protocol, ViewRequest *request,
                            const SessionOptions *options, Console *console, Error *error)
{
    Text notes = {0};
    ProgressBar bar;
    const ProcedureSetup setup = {.protocol = protocol,
                                  .participant = options->participant,
                                  .folder = options->output,
                                  .is_rehearsal = options->is_rehearsal,
                                  .playback = request->playback,
                                  .progress = progress_open(&bar, "checking", true),
                                  .watcher = show_in_console,
                                  .watcher_context = console};
    Procedure *procedure = procedure_open(&setup, &notes, error);
    progress_erase(&bar);
    tool_note_and_free(&notes);
    const bool has_trials = procedure != NULL && !procedure_view(procedure)->is_over;
    if (has_trials) {
        console_show(console, NULL, options->participant);
        announce_console(console);
    }
    request->progress = progress_open(&bar, options->is_rehearsal ? "rehearsing" : "study", true);
    const bool ok =
        procedure != NULL &&
        finish(procedure, !has_trials || lead(procedure, request, options, error), error);
    progress_close(&bar);
    if (ok && has_trials)
        text_print(&notes, "%s has finished, and is in %s/trials.csv%s\n", options->participant,
                   options->output, options->is_rehearsal ? " with synthetic data" : "");
    tool_note_and_free(&notes);
    return ok;
}

bool play_study(ViewRequest *request, const SessionOptions *options, Error *error)
{
    Pool pool = {0};
    Text notes = {0};
    Protocol protocol = {0};
    Console *console = NULL;
    const char *path = request->playback.trace;
    bool ok = find_scenario(&path, &pool, error) &&
              protocol_read(&protocol, path, &options->assignments, &notes, error) &&
              (request->sounds == NULL || sound_check(request->sounds, &notes, error));
    if (ok && options->console != NULL && !options->is_check) {
        console = console_open(options->console, &notes, error);
        ok = console != NULL;
    }
    tool_note_and_free(&notes);
    ok = ok && (options->is_check ? check(&protocol, request, options->participant, error)
                                  : run_participant(&protocol, request, options, console, error));
    console_close(console);
    protocol_free(&protocol);
    pool_free(&pool);
    return ok;
}
