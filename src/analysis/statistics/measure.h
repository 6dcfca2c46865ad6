// Speed, density and flow of one trajectory file, or of two side by side.
#ifndef THRONG_ANALYSIS_STATISTICS_MEASURE_H
#define THRONG_ANALYSIS_STATISTICS_MEASURE_H

#include "engine/measures/headways.h"
#include "engine/measures/track_summary.h"
#include "engine/measures/voronoi_meter.h"
#include "engine/measures/wall_meter.h"
#include "engine/sim/named_polylines.h"
#include "io/plot/figure.h"
#include "io/recordings/recording.h"
#include "io/table/output_table.h"

// Measures that add rows to the result only when they are asked for.
typedef struct {
    bool has_voronoi;  // needs the area and a plan
    bool has_headways; // needs the line
    bool has_walls;    // needs a plan
    double wall_reach; // from the line, if there is one; 0 for DEFAULT_WALL_REACH
} MeasureExtras;

typedef struct {
    const char *path, *other_path;   // the second may be NULL
    RecordingOptions options;        // of the first
    const char *area, *line;         // WKT, the path of WKT or of a table of name,wkt, or NULL
    const char *level;               // of a building, or a flight; may be NULL
    int32_t first_frame, last_frame; // as in FlowMeterSetup, and in the first file's frames
    uint32_t frame_step;             // likewise; 0 for half a second's worth
    uint32_t trim;
    MeasureExtras extras;
    const char *series_path, *crossings_path, *plot_path; // each may be NULL
} MeasureRequest;

// What one meter finds in a file.
typedef struct {
    const char *name; // of its one area or line; NULL for those without a name
    const char *area_wkt;
    const Polyline *area, *line; // each may be NULL
    FlowMeter *flow_meter;
    FlowReading reading;
    VoronoiMeter *voronoi_meter;
    VoronoiReading voronoi;
    HeadwayReading headways;
    WallMeter wall_meter;
} MeasuredPart;

typedef struct {
    const char *name; // tells it from the other file
    Recording source;
    FlowMeterSetup setup;
    MeasuredPart *parts; // the one without a name, then the named areas, then the named lines
    size_t part_count;
    FlowMeterWindow window;
    bool *is_seen;        // by person; NULL unless one level is measured
    uint64_t rows;        // of the file, or of that level
    uint32_t people;      // likewise
    Box extent;           // of the positions in the window
    Polyline plan;        // has no segments unless it is known and needed
    Polyline walls;       // the same, but open where people pass to another level
    TrackSummary summary; // for a plot
    MeasureExtras extras;
} MeasuredFile;

// A plot has a panel for this many areas, and for as many lines.
enum { MOST_PLOTTED_PARTS = 8 };

typedef struct {
    NamedPolylines polylines[POLYLINE_KINDS];
    MeasuredFile files[2];
    size_t file_count;
    Text notes; // a line each
    Pool pool;
} Measurement;

// Checks the request and reads its files; writes nothing. The measurement must then stay where it
// is, and needs measurement_free even after a failure.
MUST_USE bool measure(const MeasureRequest *request, Progress progress, Measurement *measurement,
                      Error *error);
void measurement_free(Measurement *measurement);

// The first step of `measure`, which reads no frames.
MUST_USE bool measurement_open(const MeasureRequest *request, Progress progress,
                               Measurement *measurement, Error *error);

// A part of that: narrows each building's trace to one level, with its areas and lines.
MUST_USE bool measurement_choose_level(const MeasureRequest *request, Measurement *measurement,
                                       Error *error);

// Adds notes on results that are undefined, or likely to mislead.
void measurement_explain(Measurement *measurement);

OutputTable measurement_sheet(const Measurement *measurement, OutputFormat format);

// Writes the CSV files that the request names.
MUST_USE bool measurement_write(const Measurement *measurement, const MeasureRequest *request,
                                Progress progress, Error *error);

// Only if the request named a plot.
Figure measurement_figure(const Measurement *measurement);

#endif
