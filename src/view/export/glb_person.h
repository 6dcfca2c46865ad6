// One person's movements, recorded from the animated figure and written as glTF nodes.
#ifndef THRONG_VIEW_EXPORT_GLB_PERSON_H
#define THRONG_VIEW_EXPORT_GLB_PERSON_H

#include "view/export/glb_body.h"
#include "view/export/key_track.h"

typedef struct {
    KeyTrack translation, rotation;
} NodeTracks;

// Starts zeroed. Its first sample is at 0 s, whether it is there then or not.
typedef struct {
    PersonFigure look; // as it was first seen
    NodeTracks root, bones[BONE_COUNT];
    KeyTrack presence, face, parts[PART_BITS];
} GlbPerson;

typedef struct {
    const PersonFigure *figure;
    Vec3 feet;     // in the figure's coordinates
    float heading; // degrees
    Vec3 offset;   // from those to the file's, with z up
    bool is_idle;  // its movements are so small that they need finer keys
} PersonMoment;

void glb_person_record(GlbPerson *person, float seconds, PersonMoment moment);
void glb_person_hide(GlbPerson *person, float seconds);
void glb_person_free(GlbPerson *person);

// Adds the node agent_ID to the scene, with a skeleton and a body under it. `face` is the mesh of
// glb_body_face.
void glb_add_person(Glb *glb, const GlbPerson *person, int32_t id, const GlbBody *body,
                    uint32_t face);

#endif
