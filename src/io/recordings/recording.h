// Trajectories a frame at a time, in metres: from a trace, or from another tool's file.
#ifndef THRONG_IO_RECORDINGS_RECORDING_H
#define THRONG_IO_RECORDINGS_RECORDING_H

#include "base/error.h"
#include "base/progress.h"
#include "base/text.h"
#include "io/recordings/level_view.h"
#include "io/table/table.h"
#include "io/trace/trace.h"

typedef struct RecordingFormat RecordingFormat;

typedef enum { UNIT_UNSTATED, UNIT_M, UNIT_CM, UNIT_MM } LengthUnit;
typedef enum { UP_UNSTATED, UP_Y, UP_Z } UpAxis;
typedef enum { VISITOR_UNSTATED, VISITOR_KEPT, VISITOR_OMITTED } VisitorChoice;

// As the options spell them, in the order of the enum; ends with NULL.
extern const char *const UNIT_NAMES[];

// For files that are loaded whole; a trace has no limit.
enum { MAX_SOURCE_ROWS = 50000000, MAX_SOURCE_FRAMES = 10000000 };

#define MIN_SOURCE_FPS 1e-4
#define MAX_SOURCE_FPS MAX_TRACE_FPS

// Starts zeroed, which takes everything from the file.
typedef struct {
    const RecordingFormat *format; // NULL to recognise it
    double fps;                    // 0 if not given
    LengthUnit unit;
    const char *geometry; // the path of a WKT file, or NULL
    DecimalMark decimal;
    UpAxis up;             // with UP_Y, the file's z becomes y
    const char *sheet;     // of a workbook, or NULL
    bool keeps_channels;   // of an exported table
    const char *original;  // the path of the trace that such a table came from, or NULL
    VisitorChoice visitor; // of a trace; unstated, it is kept
} RecordingOptions;

typedef struct {
    const char *path;
    const char *wkt; // the walkable area; NULL if neither the file nor the options give one
    double fps;
    int32_t first_frame;
    uint64_t frame_count, rows; // frames are consecutive, and some may be empty
    uint32_t people;
    const int32_t *ids;      // by person; a simulation may have ended before some of them appeared
    const Channel *channels; // of each frame; only a trace has any of its own
    size_t channel_count;
    struct Trace *trace;         // NULL unless it is a trace
    const TraceHeader *header;   // that of `trace`, or NULL
    const TraceHeader *original; // NULL unless the options name one
    Building building;           // zeroed unless it is the trace of a building
    const LevelView *view;       // NULL while frames hold every level
    bool omits_visitor;          // from the frames, though `rows`, `people` and `ids` have it
    RecordingOptions settled;    // the format, rate and unit that the file was read with
    Text notes; // a line for each thing that the user should know, though it is no error
    struct RecordingState *state;
} Recording;

// For what describes the crowd, of which the visitor is not one unless the user says so.
static inline RecordingOptions recording_options_for_crowd(RecordingOptions options)
{
    options.visitor = options.visitor == VISITOR_UNSTATED ? VISITOR_OMITTED : options.visitor;
    return options;
}

// The source needs recording_close even after a failure.
MUST_USE bool recording_open(Recording *recording, const char *path, RecordingOptions options,
                             Progress progress, Error *error);
void recording_close(Recording *recording);

// `index` counts from 0. `people` gets each row's index into `source->ids`. Both last until the
// next call. Nobody is twice in one frame, and every position is finite.
MUST_USE bool recording_read_frame(Recording *recording, uint64_t index, Frame *frame,
                                   const uint32_t **people, Error *error);

// From now on, frames hold only those on this level or flight, and `wkt` is its floor, unless the
// options gave one.
MUST_USE bool recording_choose_level(Recording *recording, const char *name, Error *error);

// Gives the frames of another tool's file the channels `heading` and `action`, from the motion.
// An exported table keeps its own, if the options say so, and only its blanks are filled.
void recording_derive_channels(Recording *recording);

// Fails if writing to `output` would replace one of the source's files.
MUST_USE bool recording_check_output(const Recording *recording, const char *output, Error *error);

#endif
