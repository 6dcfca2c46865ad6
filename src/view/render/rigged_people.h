// Draws rigged characters, in one call for each texture of each member of the cast.
#ifndef THRONG_VIEW_RENDER_RIGGED_PEOPLE_H
#define THRONG_VIEW_RENDER_RIGGED_PEOPLE_H

#include "view/characters/rigged_crowd.h"
#include "view/render/textured.h"

typedef struct {
    TexturedDrawing mesh;
    GLuint skin, members; // buffers; the second lists the figures of this character
    LIST(int32_t) chosen;
    uint32_t seen; // how many of those are in the picture; the rest only cast shadows
} CharacterBatch;

// Starts zeroed.
typedef struct {
    const RiggedCrowd *crowd;
    CharacterBatch *batches;     // in the order of the cast
    GLuint joints, joint_buffer; // a buffer texture
    uint32_t most;
    TexturedPrograms programs;
} RiggedDrawing;

// Takes this frame's crowd, which must be the same one each time. The built-in figures, which
// people_load takes, give the faces and the dyes. `hidden` is as there.
MUST_USE bool rigged_people_load(RiggedDrawing *people, const RiggedCrowd *crowd,
                                 const PersonFigure *figures, uint32_t count,
                                 const PersonFigure *hidden, Error *error);
void rigged_people_free(RiggedDrawing *people);

void rigged_people_draw(const RiggedDrawing *people, const RenderPass *pass, bool is_for_shadow);

#endif
