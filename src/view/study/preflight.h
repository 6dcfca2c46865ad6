// Finds the faults of a protocol that only loading its scenes can show, before anyone is waiting.
#ifndef THRONG_VIEW_STUDY_PREFLIGHT_H
#define THRONG_VIEW_STUDY_PREFLIGHT_H

#include "experiment/study/schedule.h"
#include "view/playback/playback.h"

// Release `design` with text_free, even after a failure.
typedef struct {
    Text design;                              // for the study's folder
    double seconds[MAX_TRIAL_CONDITIONS + 1]; // expected of each scene, by the trial's number
} Preflight;

// Loads each scene as the participant would get it. Each note is given once.
MUST_USE bool preflight_run(Preflight *preflight, const Protocol *protocol,
                            const TrialSchedule *schedule, const PlaybackSetup *playback,
                            Progress progress, Text *notes, Error *error);

#endif
