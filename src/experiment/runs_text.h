// A sweep's results so far, as the text of a runs.csv.
#ifndef THRONG_EXPERIMENT_RUNS_TEXT_H
#define THRONG_EXPERIMENT_RUNS_TEXT_H

#include "experiment/folder.h"

// From the journal, which runs.csv may lag behind; but a folder may have been copied without it.
MUST_USE bool runs_text_read(const SweepFolder *folder, Text *rows, Pool *pool, Error *error);

size_t runs_text_count(const Text *text);

#endif
