#include "view/animation/poses.h"

#include "base/embed.h"
#include "io/table/file.h"

#include <math.h>

EMBED_FILE(BUILT_IN_POSES, "configs/viewer/poses.csv");

_Static_assert(HELD_COUNT == PART_SHORT_HAIR - PART_ALWAYS,
               "what a pose holds is one of the first FigureParts");

bool poses_load(PoseLibrary *library, const char *path, Text *notes, Error *error)
{
    return poses_load_over(library, NULL, path, notes, error);
}

bool poses_load_over(PoseLibrary *library, const char *stored, const char *path, Text *notes,
                     Error *error)
{
    *library = (PoseLibrary){0};
    Text text = {0};
    if (!poses_read(library, "poses.csv", BUILT_IN_POSES, notes, error))
        return false;
    library->built_in = library->poses.count;
    if (stored != NULL && !poses_read(library, "the trace's crowd.poses", stored, notes, error))
        return false;
    const bool ok = path == NULL || (table_file_read(path, NULL, MEBIBYTE, &text, error) &&
                                     poses_read(library, path, text_string(&text), notes, error));
    text_free(&text);
    return ok;
}

// Eases from each key to the next, so that a repeated key is a pause.
static float track_at(const JointTrack *track, float phase)
{
    const float place = phase * (float)track->count;
    const uint32_t from = min_u32((uint32_t)place, track->count - 1);
    const float share = place - (float)from;
    const float next = track->keys[from + 1 < track->count ? from + 1 : 0];
    return track->keys[from] + (next - track->keys[from]) * share * share * (3 - 2 * share);
}

void pose_add(const Pose *pose, double seconds, float weight, float size, Joints *joints)
{
    const double loops = seconds / pose->seconds;
    const float phase = (float)(loops - floor(loops));
    for (size_t i = 0; i < pose->track_count; i++) {
        const JointTrack *track = &pose->tracks[i];
        const float movement = track->count > 1 ? track_at(track, phase) - track->mean : 0;
        joints->of[track->joint] += weight * (track->mean + size * movement);
    }
}
