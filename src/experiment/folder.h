// A sweep's folder. docs/sweeps.md gives its layout. Every file in it is either written whole and
// renamed, or has a single writer, so any number of processes can share it without locks.
#ifndef THRONG_EXPERIMENT_FOLDER_H
#define THRONG_EXPERIMENT_FOLDER_H

#include "experiment/rows.h"

enum { FOLDER_FORMAT_VERSION = 1 };

typedef struct {
    const char *path;
    Experiment experiment;       // as the folder holds it
    RunColumns columns;          // of runs.csv
    const char *header;          // the same as a line
    const char *program_version; // that made the folder
    uint64_t fingerprint;        // of the stored experiment and inputs, but for the seeds
    Pool pool;
} SweepFolder;

// The run.edition to assume for a sweep of `experiment_file` into the folder at `path`, which may
// be NULL: that of the folder, or else of the folder that the file comes from, or else the latest.
uint32_t folder_edition(const char *path, const char *experiment_file);

// Each needs folder_close either way.
MUST_USE bool folder_open(SweepFolder *folder, const char *path, Error *error);

// Opens the folder for running `wanted` in it: makes it, or extends it with more seeds. Any other
// difference from what it holds is an error. `donor` is a loaded point of it, or NULL.
MUST_USE bool folder_prepare(SweepFolder *folder, const char *path, const Experiment *wanted,
                             const Scenario *donor, Error *error);

void folder_close(SweepFolder *folder);

// `name` within the folder.
const char *folder_file(const SweepFolder *folder, const char *name, Pool *pool);
const char *folder_trace(const SweepFolder *folder, uint64_t run, Pool *pool);

// Whether `path` is one of the folder's own files, other than this run's trace.
bool folder_holds(const SweepFolder *folder, uint64_t run, const char *path);

#endif
