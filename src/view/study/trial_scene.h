// The scene of one trial: a live session that fades in, leads the participant along its course,
// and fades out.
#ifndef THRONG_VIEW_STUDY_TRIAL_SCENE_H
#define THRONG_VIEW_STUDY_TRIAL_SCENE_H

#include "base/log_file.h"
#include "experiment/study/course.h"
#include "view/visit/head_log.h"
#include "view/visit/prompts.h"

typedef struct {
    const ScheduledTrial *trial;
    const char *folder; // that is made for its files; NULL to keep nothing
    double fade;        // s
    bool is_rehearsal;
    PlaybackSetup playback;
} TrialSceneSetup;

// Starts zeroed, and must not move once opened.
typedef struct {
    TrialSceneSetup setup;
    LiveSession *session;
    bool has_playback, has_own_seed;
    Playback playback;
    Visit visit;
    TrialCourse course;
    LogFile *head_log;
    uint32_t dark_frames; // that were shown before its time began to run
    bool has_begun, is_over, was_signal_down;
    FrameTime first_frame;
    size_t next_goal;
    bool is_at_goal;
    double leaves_at; // in the session's time, as is the next
    double ends_at;
    TrialEnding ended_by;
    Vec2 carried_to, way;
    Text row;
    Pool pool;
} TrialScene;

// It needs trial_scene_close even after a failure.
MUST_USE bool trial_scene_open(TrialScene *scene, const TrialSceneSetup *setup, Text *notes,
                               Error *error);

// Fills in the prompts, and adds to their count of chimes.
MUST_USE bool trial_scene_step(TrialScene *scene, const Tracking *tracking, FrameTime moment,
                               double seconds, Prompts *prompts, Error *error);

// Completes the trace and the head log, if its time has begun. Any thread may call it, and again.
MUST_USE bool trial_scene_save(TrialScene *scene, Text *notes, Error *error);

// Leaves it zeroed. A scene that never began leaves no files.
void trial_scene_close(TrialScene *scene);

#endif
