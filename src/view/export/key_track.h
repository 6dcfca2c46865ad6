// One property of a node over time. Of its samples it keeps only those that interpolation needs.
#ifndef THRONG_VIEW_EXPORT_KEY_TRACK_H
#define THRONG_VIEW_EXPORT_KEY_TRACK_H

#include "view/export/glb.h"

typedef enum { KEYS_TRANSLATION, KEYS_ROTATION, KEYS_SCALE, KEYS_WEIGHTS } KeyedProperty;

typedef struct {
    float seconds;
    float of[4]; // only a rotation has a fourth
} TrackKey;

// Starts zeroed. Release `keys.items` with free().
typedef struct {
    LIST(TrackKey) keys;     // the last moves on while the samples before it stay on its line
    float least[4], most[4]; // the slopes that this line may have
    bool changes;
} KeyTrack;

// Interpolation will come within `tolerance` of each number of each sample.
void key_track_add(KeyTrack *track, TrackKey sample, float tolerance);

// The same for a quaternion, which stands for the same rotation as its negative.
void key_track_add_rotation(KeyTrack *track, TrackKey sample, float tolerance);

// Prints the first value as a member of the JSON of `node`, and animates that node if the value
// changes.
void key_track_write(const KeyTrack *track, KeyedProperty property, uint32_t node, Glb *glb,
                     Text *members);

// For a scale, which jumps from key to key.
void key_track_add_step(KeyTrack *track, float seconds, Vec3 value);

#endif
