// The visitor's way over a map, with its teleports told from its walks.
#ifndef THRONG_ANALYSIS_FIGURES_TRACE_VISITOR_TRACK_H
#define THRONG_ANALYSIS_FIGURES_TRACE_VISITOR_TRACK_H

#include "analysis/figures/trace/figure_builder.h"

typedef enum { WAY_BEGINS, WAY_WALKED, WAY_TELEPORTED } VisitorWay;

typedef struct {
    Point at;
    VisitorWay way; // from the point before
} VisitorTrackPoint;

typedef struct {
    LIST(VisitorTrackPoint) points; // far enough apart to be told apart
    double spacing, fps;
    Point last; // in the frame before; NAN if the visitor was not in it
} VisitorTrack;

VisitorTrack visitor_track_start(const TraceContext *context);
void visitor_track_take(VisitorTrack *track, const BuilderFrame *current);

// Adds to the legend too. A track without points adds nothing.
void visitor_track_draw(const VisitorTrack *track, size_t colour, Figure *figure, Panel *map);
void visitor_track_free(VisitorTrack *track);

#endif
