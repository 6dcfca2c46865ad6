// crowdcluster tracks: people's tracks, clustered into routes or into groups who walk together.
#ifndef THRONG_ANALYSIS_TRACK_CLUSTERS_TRACKS_H
#define THRONG_ANALYSIS_TRACK_CLUSTERS_TRACKS_H

#include "analysis/statistics/report.h"
#include "analysis/track_clusters/track_set.h"

typedef enum { TRACKS_DTW, TRACKS_FRECHET, TRACKS_HAUSDORFF, TRACKS_TOGETHER } TrackDistance;

// In that order; ends with NULL.
extern const char *const TRACK_DISTANCE_NAMES[];

typedef struct {
    const char *path;
    RecordingOptions options;
    const char *level; // of a building; NULL for all
    int32_t first_frame, last_frame;
    TrackDistance distance;
    Linkage linkage;
    uint32_t count;  // of clusters; 0 for none
    double height;   // to cut at; NAN for none. With neither, the cut is chosen
    uint32_t points; // in each curve; 0 for the usual
    const char *labels_path, *distances_path, *plot_path; // each may be NULL
    TreeResources effort;
} TracksRequest;

// Fills the report's values as `quantity,value`, and its figure if a plot is asked for.
MUST_USE bool tracks_run(const TracksRequest *request, Report *report, Error *error);

#endif
