// From logs to a figure set. Nothing here simulates, or writes to what it reads.
#ifndef THRONG_ANALYSIS_FIGURES_FIGURES_H
#define THRONG_ANALYSIS_FIGURES_FIGURES_H

#include "analysis/figures/figure_set.h"

typedef struct {
    const char *path; // of a trace, or the folder of a sweep, a study, affectopt or crowdcluster
    bool has_agent;
    int32_t agent;            // the id of the one whose own story a trace's figures tell
    double congested_density; // 1/m², for the walk model; 0 for the usual
    const char *level;        // the one level or flight of a building to map; NULL for every level
    Progress progress;
} FiguresRequest;

// Finds out what the path is. The figure set needs figure_set_free even after a failure.
MUST_USE bool figures_gather(const FiguresRequest *request, FigureSet *figure_set, Error *error);

// Each adds to a figure set that has its title.
MUST_USE bool figures_of_sweep(const FiguresRequest *request, FigureSet *figure_set, Error *error);
MUST_USE bool figures_of_study(const FiguresRequest *request, FigureSet *figure_set, Error *error);
MUST_USE bool figures_of_trace(const FiguresRequest *request, FigureSet *figure_set, Error *error);
MUST_USE bool figures_of_results(const FiguresRequest *request, FigureSet *figure_set,
                                 Error *error);

#endif
