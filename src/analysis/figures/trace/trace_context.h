// An open trace, and what its figures look up in it.
#ifndef THRONG_ANALYSIS_FIGURES_TRACE_TRACE_CONTEXT_H
#define THRONG_ANALYSIS_FIGURES_TRACE_TRACE_CONTEXT_H

#include "analysis/figures/figures.h"
#include "base/config/settings.h"
#include "io/recordings/level_view.h"
#include "io/recordings/trace_stream.h"
#include "math/geometry/polyline.h"
#include "math/geometry/terrain.h"

// A person is a row of /agents.
#define NO_PERSON UINT32_MAX

typedef struct {
    LevelView view;
    const char *title;
    Polyline plan;
} LevelMap;

enum { MOST_INPUT_COLUMNS = 8 };

// Some columns of a table among the trace's inputs.
typedef struct {
    const char *const *names;
    size_t columns, rows;
    const char **cells[MOST_INPUT_COLUMNS];
} InputTable;

typedef struct {
    const FiguresRequest *request;
    FigureSet *figure_set;
    TraceStream stream;
    const Trace *trace;
    const TraceHeader *header;
    uint32_t visitor; // a person, or NO_PERSON
    // How many persons are not the visitor. They come first, except in the street and in an import.
    uint32_t members;
    InputTable live_cues;   // has no rows unless the trace is of a live session
    Settings settings;      // empty unless the trace is of a run
    Polyline plan;          // may have no segments
    Box extent;             // of the plan and every position
    uint64_t *by_id;        // each an id and then its person, in rising order
    const Terrain *terrain; // NULL on flat ground
    Polyline steep_ground;  // may have no segments
    Building building;
    LevelMap *levels; // that get maps; none on a flat plan
    size_t level_count;
    const LevelMap *level; // of the builder that is starting or finishing, or NULL
    Pool pool;
} TraceContext;

// The floor of the map that is being drawn.
static inline const Polyline *trace_context_plan(const TraceContext *context)
{
    return context->level != NULL ? &context->level->plan : &context->plan;
}

// The context must then stay where it is, and needs trace_context_close even after a failure.
MUST_USE bool trace_context_open(TraceContext *context, const FiguresRequest *request,
                                 FigureSet *figure_set, Error *error);
void trace_context_close(TraceContext *context);

// NO_PERSON for an id that the trace lacks.
uint32_t trace_context_person(const TraceContext *context, int32_t id);

// In seconds; `index` counts frames from 0, and may lie between two.
double trace_context_time(const TraceContext *context, double index);

// Fills the zeroed struct of one section of the resolved settings.
MUST_USE bool trace_context_section(TraceContext *context, const Section *section, void *values,
                                    Error *error);

// `names` ends with NULL. A trace without the input is damaged.
MUST_USE bool trace_context_table(TraceContext *context, const char *input,
                                  const char *const *names, InputTable *table, Error *error);

// NAN unless the cell is a number.
double input_table_number(const InputTable *table, size_t column, size_t row);

// `numbers` has a bit for each column that holds them.
OutputTable input_table_output(const InputTable *table, unsigned numbers);

#endif
