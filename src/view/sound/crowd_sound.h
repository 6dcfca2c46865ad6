// Follows a playback from frame to frame, and chooses the loudest of what its people give off.
#ifndef THRONG_VIEW_SOUND_CROWD_SOUND_H
#define THRONG_VIEW_SOUND_CROWD_SOUND_H

#include "view/sound/emission.h"
#include "view/sound/sound.h"
#include "view/sound/sound_library.h"

// One playing of a sound.
typedef struct {
    uint64_t key;   // 0 for none
    double start;   // on the crowd's clock
    uint64_t heard; // the last update in which it was among the loudest
} Utterance;

typedef struct {
    uint64_t seen, seen_near; // the last updates that it was there for, and within a step's range
    const SoundEntry *entry;  // of its voice, or NULL
    Utterance voice, step;
    float presence; // in the background: 1 beside the listener, and less with distance
    bool is_on_right_foot;
} SoundingPerson;

// Starts zeroed.
typedef struct {
    const SoundLibrary *library;
    const SoundEntry *of_action[UINT8_MAX + 1];
    size_t action, group;   // channels, or NO_CHANNEL
    SoundingPerson *people; // by agent
    // For each character of a cast, a bit for each part of its walk that is on the right foot.
    uint64_t *right_stances;
    uint64_t updates, keys;
    double time;          // of the playback
    double clock;         // real seconds for which it has played
    double still_seconds; // for which its time has stood still
    float background;     // from 0 to 1
    float attenuation;    // which keeps the sum of a dense crowd within full scale; from 1 to 0
    bool is_fresh;        // the scene has yet to be heard
} CrowdSound;

// For each new scene. The library must outlast it.
void crowd_sound_start(CrowdSound *crowd, const SoundLibrary *library, const Playback *playback);
void crowd_sound_free(CrowdSound *crowd);

// Adds to `emissions`, leaving room for the chimes. The frame must have that playback.
void crowd_sound_update(CrowdSound *crowd, const SoundFrame *frame, Emissions *emissions);

#endif
