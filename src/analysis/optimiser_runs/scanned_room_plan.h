// The plan that was found in a scan, drawn over the scan as seen from above.
#ifndef THRONG_ANALYSIS_OPTIMISER_RUNS_SCANNED_ROOM_PLAN_H
#define THRONG_ANALYSIS_OPTIMISER_RUNS_SCANNED_ROOM_PLAN_H

#include "io/plot/figure.h"
#include "synthesis/placement/room.h"
#include "synthesis/scan/scan.h"

void scanned_room_draw(const Scan *scan, const Room *room, Figure *figure);

#endif
