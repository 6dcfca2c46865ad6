// What a live session keeps on the disk as it goes, from which its trace can be made after a crash.
// It is the folder TRACE.unfinished, with a trace of no frames for the scenario's inputs, and a
// file that gains a line for each cue and each pose.
#ifndef THRONG_EXPERIMENT_LIVE_JOURNAL_H
#define THRONG_EXPERIMENT_LIVE_JOURNAL_H

#include "base/log_file.h"
#include "experiment/run.h"

#define UNFINISHED_ENDING ".unfinished"

// Starts zeroed, and then does nothing until it is opened.
typedef struct {
    const char *folder, *start, *steps;
    LogFile *log;
    Pool pool;
} LiveJournal;

// It needs live_journal_close even after a failure.
MUST_USE bool live_journal_open(LiveJournal *journal, const char *trace, const TraceHeader *header,
                                Text *notes, Error *error);

// Each takes a row of that table. A step's cues come before its pose. Neither waits for the disk.
void live_journal_add_cue(LiveJournal *journal, const char *row);
void live_journal_add_pose(LiveJournal *journal, const char *row);
bool live_journal_has_failed(const LiveJournal *journal);

// Returns false if some of it could not be written.
MUST_USE bool live_journal_flush(LiveJournal *journal, Error *error);
void live_journal_close(LiveJournal *journal, bool is_kept);

// Runs the session of such a folder again, as far as it was written down, into a trace.
MUST_USE bool live_journal_recover(const char *folder, const char *trace, RunOptions options,
                                   RunResult *result, TraceHeader *model_and_seed, Error *error);

#endif
