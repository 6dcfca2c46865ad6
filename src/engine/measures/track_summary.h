// What a picture of a crowd needs, in memory that follows neither its rows nor its duration.
#ifndef THRONG_ENGINE_MEASURES_TRACK_SUMMARY_H
#define THRONG_ENGINE_MEASURES_TRACK_SUMMARY_H

#include "engine/measures/flow_meter.h"

// Square cells, at least two each way.
typedef struct {
    Point low;
    double cell_size;
    uint32_t columns, rows;
} CellGrid;

// Covers the box with a little to spare, in cells of a round size.
CellGrid cell_grid_over(Box box);
Box cell_grid_box(CellGrid grid);

typedef struct {
    uint32_t person;
    LIST(Point) points; // far enough apart to be told apart in a picture
    Point latest;
    int32_t latest_frame;
} ThinnedTrack;

typedef struct {
    CellGrid grid;
    uint64_t *visits;          // rows in each cell, from the lowest y
    LIST(ThinnedTrack) tracks; // of as many people as fit, evenly picked
    uint32_t people_seen;
    bool breaks_at_gaps; // a point of NAN then parts the pieces of a track that skips frames
    bool is_cut_short;   // one track alone was too long
    size_t point_count;
    uint64_t rank_limit; // only people ranked below it get a track
    uint16_t *places;    // by person
} TrackSummary;

TrackSummary track_summary_start(CellGrid grid, uint32_t people);
void track_summary_free(TrackSummary *track_summary); // takes a zeroed one too

// Every position must lie on the grid.
void track_summary_add_frame(TrackSummary *track_summary, const FlowMeterFrame *frame);

#endif
