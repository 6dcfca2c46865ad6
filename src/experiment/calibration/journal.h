// A calibration's folder keeps what its inputs were, and a line for each finished evaluation. A
// line has a checksum, so one that was torn by a crash is never taken.
#ifndef THRONG_EXPERIMENT_CALIBRATION_JOURNAL_H
#define THRONG_EXPERIMENT_CALIBRATION_JOURNAL_H

#include "base/text.h"

#include <stdio.h>

typedef struct {
    const char *question, *answer; // neither holds a tab or a line end
} CalibrationEntry;

typedef struct {
    const char *path;
    FILE *file;
    uint64_t inputs_hash;
    LIST(CalibrationEntry) entries;
    Pool pool;
} CalibrationJournal;

// `inputs` has a line "NAME: VALUE" for each thing that the answers depend on. Makes the folder, or
// refuses one that is in use or was made from other inputs. It needs closing either way.
MUST_USE bool calibration_journal_open(CalibrationJournal *journal, const char *folder,
                                       const char *inputs, Error *error);
void calibration_journal_close(CalibrationJournal *journal); // takes a zeroed one too

// NULL if it has no answer.
const char *calibration_journal_find(const CalibrationJournal *journal, const char *question);

// One thread at a time.
MUST_USE bool calibration_journal_add(CalibrationJournal *journal, CalibrationEntry entry,
                                      Error *error);

#endif
