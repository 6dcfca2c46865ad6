// A replay being played: its scene, its animated people, and the playhead. No graphics.
#ifndef THRONG_VIEW_PLAYBACK_PLAYBACK_H
#define THRONG_VIEW_PLAYBACK_PLAYBACK_H

#include "view/animation/crowd_animator.h"
#include "view/characters/rigged_crowd.h"
#include "view/frames/live_frames.h"
#include "view/playback/colouring.h"
#include "view/scenery/site_model.h"

typedef struct {
    const char *trace;
    const char *poses;  // a table of further poses, or NULL
    const char *colour; // a channel or a trait to colour the clothes by, or NULL
    const char *level;  // the one level of a building to show, or NULL
    double time;        // to start at; NAN for the trace's start
    double speed;
    Progress progress;      // of the check for damage, and of reading a scan
    const char *characters; // a cast, or NULL for the built-in figures
    const char *scene;      // a model of the site or a scan, or NULL
    uint64_t look_seed;
    LiveSession *live; // to show in place of the trace, or NULL
    SiteOptions site;  // of the scene
} PlaybackSetup;

// Must not move in memory once opened.
typedef struct {
    LiveSession *live; // NULL for a recording. A live one has no speed, and cannot seek
    Replay replay;
    PoseLibrary library;
    SceneMesh scene;
    SiteModel site;
    CrowdAnimator animator;
    RiggedCrowd rigged;
    Colouring colouring;
    const char *credit; // that pictures of the plan carry, or NULL
    double speed;       // simulated seconds a second
    bool is_paused;
    uint32_t level; // the one that is shown, or NO_LEVEL for all
} Playback;

// It needs playback_close even after a failure.
MUST_USE bool playback_open(Playback *playback, const PlaybackSetup *setup, Text *notes,
                            Error *error);
void playback_close(Playback *playback);

// Each poses the figures. A playback stays on its first or last frame when it gets there,
// unless it is a loop.
MUST_USE bool playback_seek(Playback *playback, double time, Error *error);
MUST_USE bool playback_advance(Playback *playback, double real_seconds, Error *error);

// Makes a loop as many times as long as it takes to reach `time`.
void playback_repeat_until(Playback *playback, double time);

// Whether it is live, and the one who watches is its visitor, as opposed to a recorded one.
bool playback_is_visited(const Playback *playback);

// That visitor's agent, whose body is not to be drawn or measured from its own eyes; else NO_AGENT.
uint32_t playback_own_agent(const Playback *playback);

// Where a live session's visitor starts, and which way it faces, in degrees.
Vec3 playback_visitor_start(const Playback *playback, float *heading);

// Tells a live session where its visitor is. `feet` is in the scene's coordinates.
void playback_move_visitor(const Playback *playback, Vec3 feet, float heading);

// Cuts a building away to one level, or with NO_LEVEL shows all.
void playback_show_level(Playback *playback, uint32_t level);

// Cuts away what is above a level, for someone who stands on it.
void playback_cut_above(Playback *playback, uint32_t level);

// If one level is shown, it becomes the one that the agent is on.
void playback_keep_in_view(Playback *playback, uint32_t agent);

// Where the feet are of one of the replay's samples.
static inline Vec3 playback_feet(const Playback *playback, const AgentSample *agent_sample)
{
    return vec3_at(agent_sample->at,
                   playback->animator.figures[agent_sample - playback->replay.agent_samples].floor);
}

// NULL if the agent is not there now.
const PersonFigure *playback_figure(const Playback *playback, uint32_t agent);

#endif
