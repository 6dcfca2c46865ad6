// affectopt people: from photographs or files of keypoints to the table that `place` reads.
#ifndef THRONG_ANALYSIS_OPTIMISER_RUNS_PEOPLE_RUN_H
#define THRONG_ANALYSIS_OPTIMISER_RUNS_PEOPLE_RUN_H

#include "base/progress.h"
#include "io/table/output_table.h"
#include "synthesis/photo/keypoint_file.h"

typedef struct {
    Words inputs; // photographs, or files of keypoints
    Words photos; // that the files of keypoints are of
    const char *output;
    const char *marks_path, *keypoints_path, *plot_path; // each may be NULL
    uint32_t width, height;                              // of a file's pictures; 0 if not given
    double field_of_view;                                // 0 if it is not given
    uint32_t threads;
    Progress progress;
} PeopleRequest;

// Once the tables are written, `summary` is a short one to print, even if the plot then fails.
MUST_USE bool people_run(const PeopleRequest *request, OutputTable *summary, Text *notes,
                         Error *error);

#endif
