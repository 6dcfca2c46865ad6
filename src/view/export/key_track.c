#include "view/export/key_track.h"

#include <stdlib.h>

// Narrows the slopes by the last key, and says whether the sample can take its place.
static bool extends_line(KeyTrack *track, TrackKey sample, float tolerance)
{
    const TrackKey *last = &track->keys.items[track->keys.count - 1];
    const TrackKey *start = last - 1;
    const float per_second = 1 / (last->seconds - start->seconds);
    bool fits = true;
    for (size_t i = 0; i < COUNT_OF(sample.of); i++) {
        const float rise = last->of[i] - start->of[i];
        const float slope = (sample.of[i] - start->of[i]) / (sample.seconds - start->seconds);
        track->least[i] = max_float(track->least[i], (rise - tolerance) * per_second);
        track->most[i] = min_float(track->most[i], (rise + tolerance) * per_second);
        fits = fits && slope >= track->least[i] && slope <= track->most[i];
    }
    return fits;
}

void key_track_add(KeyTrack *track, TrackKey sample, float tolerance)
{
    for (size_t i = 0; track->keys.count > 0 && i < COUNT_OF(sample.of); i++)
        track->changes |= fabsf(sample.of[i] - track->keys.items[0].of[i]) > tolerance;
    if (track->keys.count >= 2 && extends_line(track, sample, tolerance)) {
        track->keys.items[track->keys.count - 1] = sample;
        return;
    }
    LIST_PUSH(track->keys, sample);
    for (size_t i = 0; i < COUNT_OF(sample.of); i++) {
        track->least[i] = -INFINITY;
        track->most[i] = INFINITY;
    }
}

void key_track_add_rotation(KeyTrack *track, TrackKey sample, float tolerance)
{
    float agreement = 0;
    for (size_t i = 0; track->keys.count > 0 && i < COUNT_OF(sample.of); i++)
        agreement += sample.of[i] * track->keys.items[track->keys.count - 1].of[i];
    for (size_t i = 0; agreement < 0 && i < COUNT_OF(sample.of); i++)
        sample.of[i] = -sample.of[i];
    key_track_add(track, sample, tolerance);
}

void key_track_add_step(KeyTrack *track, float seconds, Vec3 value)
{
    if (track->keys.count > 0 && track->keys.items[track->keys.count - 1].of[0] == value.x)
        return;
    track->changes = track->keys.count > 0;
    LIST_PUSH(track->keys, (TrackKey){seconds, {value.x, value.y, value.z}});
}

static uint32_t add_values(const KeyTrack *track, KeyedProperty property, Glb *glb)
{
    const size_t count = track->keys.count;
    const size_t width = property == KEYS_ROTATION ? 4 : 3;
    float *values = NEW(float, width *count);
    for (size_t i = 0; i < width * count; i++)
        values[i] = track->keys.items[i / width].of[i % width];
    const uint32_t accessor =
        property == KEYS_WEIGHTS
            ? glb_accessor(glb, GLB_SCALARS, values, width * count)
            : glb_accessor(glb, property == KEYS_ROTATION ? GLB_ROTATIONS : GLB_VECTORS, values,
                           count);
    free(values);
    return accessor;
}

void key_track_write(const KeyTrack *track, KeyedProperty property, uint32_t node, Glb *glb,
                     Text *members)
{
    static const char *const PATHS[] = {"translation", "rotation", "scale", "weights"};
    json_add_floats(members, PATHS[property], track->keys.items[0].of,
                    property == KEYS_ROTATION ? 4 : 3);
    if (!track->changes)
        return;
    float *times = NEW(float, track->keys.count);
    for (size_t i = 0; i < track->keys.count; i++)
        times[i] = track->keys.items[i].seconds;
    const uint32_t input = glb_accessor(glb, GLB_TIMES, times, track->keys.count);
    free(times);
    const uint32_t output = add_values(track, property, glb);
    const uint32_t sampler =
        glb_add(glb, GLB_SAMPLERS, "\"input\":%u,\"output\":%u%s", input, output,
                property == KEYS_SCALE ? ",\"interpolation\":\"STEP\"" : "");
    glb_add(glb, GLB_CHANNELS, "\"sampler\":%u,\"target\":{\"node\":%u,\"path\":\"%s\"}", sampler,
            node, PATHS[property]);
}
