// affectopt room: from a scan to the table of a room, as `affectopt place` reads it.
#ifndef THRONG_ANALYSIS_OPTIMISER_RUNS_SCANNED_ROOM_H
#define THRONG_ANALYSIS_OPTIMISER_RUNS_SCANNED_ROOM_H

#include "analysis/statistics/report.h"
#include "synthesis/scan/reading.h"

typedef struct {
    const char *scan_path, *output;
    const char *plot_path; // may be NULL; the caller draws the report's figure there
    ScanOptions options;
} ScannedRoomRequest;

// Writes the table, and fills in the report's `out`, notes and figure.
MUST_USE bool scanned_room_run(const ScannedRoomRequest *request, Report *report, Error *error);

#endif
