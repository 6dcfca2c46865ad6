// `crowdrun validate`: from recordings and criteria to a folder of tables and figures.
#ifndef THRONG_ANALYSIS_VALIDATION_VALIDATION_H
#define THRONG_ANALYSIS_VALIDATION_VALIDATION_H

#include "analysis/validation/sections.h"

typedef struct {
    const char *recordings, *criteria; // at least one is not NULL
    const char *data_folder;           // or NULL
    const char *folder;
    ErrorLimits limits;
} ValidationFiles;

// Start with `files`, and the rest zeroed. Must not move in memory, and needs validation_free
// whatever happens.
typedef struct {
    ValidationFiles files;
    RecordingTable recordings;
    Criteria criteria;
    SceneChecks checks;
    TableAgreement agreement;
    Words input_paths;
    Text notes; // a line each, from the steps so far
} Validation;

// Reads and checks every input, and makes the folder, before any long work.
MUST_USE bool validation_prepare(Validation *validation, const ValidationRequest *request,
                                 Error *error);

// Each simulates its part, if it was given.
MUST_USE bool validation_run_recordings(Validation *validation, const ValidationRequest *request,
                                        Error *error);
MUST_USE bool validation_run_scenes(Validation *validation, const ValidationRequest *request,
                                    Error *error);

// Without gnuplot it still writes the tables and their page, and then fails with FAULT_UNAVAILABLE.
MUST_USE bool validation_write(const Validation *validation, const ValidationRequest *request,
                               Error *error);

// Adds the outcome in whole sentences, a line each.
void validation_conclude(const Validation *validation, Text *out);

// Fails with FAULT_INCOMPLETE if a criterion or a limit is missed.
MUST_USE bool validation_judge(const Validation *validation, Error *error);

void validation_free(Validation *validation);

#endif
