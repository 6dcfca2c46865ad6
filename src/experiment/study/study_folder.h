// A study's folder, as one participant's session holds it. Several stations may share the folder.
#ifndef THRONG_EXPERIMENT_STUDY_STUDY_FOLDER_H
#define THRONG_EXPERIMENT_STUDY_STUDY_FOLDER_H

#include "base/text.h"

// In a trial's folder. It is written last, so a trial that has it is finished.
#define TRIAL_ROW "trial.csv"

// Starts zeroed, and then does nothing until it is opened.
typedef struct {
    const char *path, *participant, *own; // the last is the participant's folder
    bool is_synthetic;
    bool is_held;
    int lock; // the participant's, while it is held
    Pool pool;
} StudyFolder;

// Makes the folder, or checks that it has this design and this kind of data, and claims the
// participant. It needs study_folder_close even after a failure.
MUST_USE bool study_folder_open(StudyFolder *folder, const char *path, const char *participant,
                                const char *design, bool is_synthetic, Error *error);
void study_folder_close(StudyFolder *folder);

// Waits for the other stations. Returns what to close() afterwards, or -1 on failure.
MUST_USE int study_folder_lock(const StudyFolder *folder, Error *error);

const char *study_folder_trial(const StudyFolder *folder, uint32_t number, Pool *pool);
bool study_folder_has_finished(const StudyFolder *folder, uint32_t number);

// Keeps an unfinished attempt at a trial under another name, with a trace of what it had.
MUST_USE bool study_folder_set_aside(const StudyFolder *folder, uint32_t number, Text *notes,
                                     Error *error);

// The names in a folder that are not hidden, with P2 before P10. The pool owns them.
Words study_folder_list(const char *path, Pool *pool);

#endif
