// A floor from above, with a crowd's tracks or density, and the reference in its diagram.
#ifndef THRONG_ANALYSIS_STATISTICS_MEASURE_MAPS_H
#define THRONG_ANALYSIS_STATISTICS_MEASURE_MAPS_H

#include "engine/measures/track_summary.h"
#include "io/plot/figure.h"

// An empty panel that shows the whole grid. The title may be NULL.
Panel map_over(CellGrid grid, const char *title);
Box map_view(const Panel *panel);

void map_add_polyline(Panel *panel, Mark mark, size_t colour, const Polyline *polyline);

// Shades all but the walkable area. A plan with no segments adds nothing.
void map_add_walls(Panel *panel, const Polyline *plan);

void map_add_tracks(Panel *panel, size_t colour, const TrackSummary *summary);

// People a square metre, as a mean over the frames that the summary covers.
HeatMap map_density(const TrackSummary *summary, uint64_t frames, Pool *pool);

// Adds Weidmann's curve to a panel of speed against density, as far as its x_span reaches.
void diagram_add_weidmann(Panel *panel);

#endif
