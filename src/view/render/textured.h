// Draws a model's mesh with its textures, in one call for each of them.
#ifndef THRONG_VIEW_RENDER_TEXTURED_H
#define THRONG_VIEW_RENDER_TEXTURED_H

#include "view/characters/textured_mesh.h"
#include "view/render/light.h"

// A vertex shader gets `position`, `outward`, `place` and `paint`, in the first four attributes.
enum { TEXTURED_ATTRIBUTES = 4 };

// Starts zeroed.
typedef struct {
    const TexturedMesh *source;
    GlMesh mesh;
    GLuint indices;
    GLuint *textures; // one for each run
} TexturedDrawing;

typedef struct {
    GLuint surfaces, shadows;
} TexturedPrograms;

// `vertex` is a main() that calls `finish(at, normal, dye)`; the last has a share as its alpha.
MUST_USE bool textured_programs_create(TexturedPrograms *programs, const char *declarations,
                                       const char *vertex, Error *error);
void textured_programs_free(TexturedPrograms *programs);

// Makes one of them current, and returns it. Nothing above `ceiling` is drawn.
GLuint textured_use(const TexturedPrograms *programs, const RenderPass *pass, bool is_for_shadow,
                    float ceiling);

// Leaves the vertex array bound. It needs textured_free even after a failure.
MUST_USE bool textured_create(TexturedDrawing *drawing, const TexturedMesh *source, Error *error);
void textured_free(TexturedDrawing *drawing);

void textured_draw(const TexturedDrawing *drawing, uint32_t instances);

#endif
