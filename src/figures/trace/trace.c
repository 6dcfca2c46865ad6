// Which figures a trace gets, and what its album says of the run.
#include "figures/trace/subject.h"
#include "placement/problem.h"
#include "sim/scenario.h"

#include <inttypes.h>

enum { MOST_SUBJECTS = 6 };

typedef struct {
    const char *model;
    const Subject *subjects[MOST_SUBJECTS + 1];
    bool takes_agent;
} Programme;

#define OF_ANY_CROWD &TRACKS_SUBJECT, &PRESENCE_SUBJECT
#define OF_PERSONALITY &WAYPOINTS_SUBJECT, &DECAY_SUBJECT, &FORMATIONS_SUBJECT, &EXPRESSIONS_SUBJECT

static const Programme PROGRAMMES[] = {
    {"walk", .subjects = {OF_ANY_CROWD}},
    {"personality", .subjects = {OF_PERSONALITY, OF_ANY_CROWD}},
    {"basic", .subjects = {OF_PERSONALITY, OF_ANY_CROWD}},
    {"street", .subjects = {&STREET_SUBJECT, &AFFECT_SUBJECT, OF_ANY_CROWD}},
    {"village",
     {&SITES_SUBJECT, &CIRCUMPLEX_SUBJECT, &TIMELINE_SUBJECT, &STATES_SUBJECT, OF_ANY_CROWD},
     .takes_agent = true},
    {"audience", .subjects = {&RASTER_SUBJECT, &MANNER_SUBJECT, &SHARES_SUBJECT, OF_ANY_CROWD}},
    {PLACEMENT_MODEL, .subjects = {&ROOMS_SUBJECT, OF_ANY_CROWD}},
};

// For imports, and models that this version does not know.
static const Programme FOREIGN = {.subjects = {OF_ANY_CROWD}};

static const Programme *programme_of(const char *model)
{
    for (size_t i = 0; i < COUNT_OF(PROGRAMMES); i++) {
        if (strcmp(PROGRAMMES[i].model, model) == 0)
            return &PROGRAMMES[i];
    }
    return &FOREIGN;
}

static void add_origin(Logbook *log)
{
    static const char *const INPUTS[] = {SETTINGS_INPUT, "options", "source"};
    const Trace *trace = log->trace;
    album_add_setting(log->album, "model", log->header->model);
    album_add_setting(log->album, "seed", pool_print(&log->pool, "%" PRIu64, log->header->seed));
    album_add_setting(log->album, "version", trace->program_version);
    album_add_setting(log->album, "status", trace->summary.status);
    album_add_setting(log->album, "state_hash", trace->summary.state_hash);
    for (size_t i = 0; i < COUNT_OF(INPUTS); i++) {
        const char *text = trace_input(log->header, INPUTS[i]);
        if (text != NULL)
            album_add_setting(log->album, INPUTS[i], text);
    }
}

static void add_summary(Logbook *log)
{
    const Summary *summary = &log->trace->summary;
    Sheet sheet = SHEET_WITH_HEADER("quantity", "value");
    for (size_t i = 0; i < summary->metrics.count; i++)
        sheet_add_quantity(&sheet, summary->metrics.items[i].name, summary->metrics.items[i].value);
    album_add_table(log->album, "summary", "The summary that the trace holds.", &sheet);
}

static bool draw(Logbook *log, Error *error)
{
    const Programme *programme = programme_of(log->header->model);
    if (log->request->has_agent && !programme->takes_agent)
        return FAIL(error, FAULT_USAGE,
                    "--agent picks a citizen of a village, and the model of %s is '%s'",
                    log->request->path, log->header->model);
    // Our own crowds keep to their floor, which saves them this pass.
    const bool may_stray = (programme == &FOREIGN || log->plan.count == 0) && log->trace->rows > 0;
    if (may_stray && !subjects_play(log, (const Subject *[]){&EXTENT_SUBJECT, NULL}, error))
        return false;
    if (log->extent.low.x > log->extent.high.x)
        log->extent = (Box){0};
    if (!subjects_play(log, programme->subjects, error))
        return false;
    add_summary(log);
    add_origin(log);
    return true;
}

bool figures_of_trace(const FiguresRequest *request, Album *album, Error *error)
{
    Logbook log;
    const bool ok = logbook_open(&log, request, album, error) && draw(&log, error);
    logbook_close(&log);
    return ok;
}
