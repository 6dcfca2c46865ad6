// Clustered tracks on the plan, with a panel for each level of a building.
#ifndef THRONG_ANALYSIS_TRACK_CLUSTERS_TRACK_MAP_H
#define THRONG_ANALYSIS_TRACK_CLUSTERS_TRACK_MAP_H

#include "analysis/statistics/report.h"
#include "analysis/track_clusters/track_set.h"

// Each fills the report's figure. The largest routes have a colour each. Groups are many, so they
// take the colours in turn, and those who walk alone are grey.
void track_map_routes(const TrackSet *set, const Partition *partition, Report *report);
void track_map_groups(const TrackSet *set, const Partition *partition, Report *report);

#endif
