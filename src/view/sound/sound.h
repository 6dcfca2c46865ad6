// The sound of a viewing: footsteps, voices, the user's recordings and a study's chimes.
#ifndef THRONG_VIEW_SOUND_SOUND_H
#define THRONG_VIEW_SOUND_SOUND_H

#include "view/playback/playback.h"
#include "view/visit/prompts.h"

typedef struct Sound Sound;

typedef struct {
    const char *table;               // the user's sounds, "builtin" for none, or NULL
    bool is_silent;                  // the table is still checked
    bool is_by_default;              // sounds without a table too, as live sessions and studies do
    void (*note)(const char *lines); // called from sound_open and sound_update; may be NULL
} SoundSetup;

// What there is to hear in one frame, and who hears it.
typedef struct {
    const Playback *playback; // NULL between a study's scenes
    uint32_t scene;           // must change whenever the playback is another, or is opened anew
    Axes3 head;               // forward, left and up, in the scene's coordinates
    uint32_t own_agent;       // whose eyes are used, or NO_AGENT
    const Prompts *prompts;   // or NULL
    double real_seconds;      // since the last frame
} SoundFrame;

// Fails only for a bad table or recording. `*sound` is NULL if no sound is asked for, and the
// functions below take that too.
MUST_USE bool sound_open(Sound **sound, const SoundSetup *setup, Error *error);
void sound_close(Sound *sound);

// Call it once a frame, after the playback has advanced. It never waits.
void sound_update(Sound *sound, const SoundFrame *frame);

// Reads a table and all its recordings, with no device. `table` is as in SoundSetup.
MUST_USE bool sound_check(const char *table, Text *notes, Error *error);

#endif
