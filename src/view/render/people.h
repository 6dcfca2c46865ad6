// Draws a crowd of any size in a fixed number of calls.
#ifndef THRONG_VIEW_RENDER_PEOPLE_H
#define THRONG_VIEW_RENDER_PEOPLE_H

#include "view/animation/body.h"
#include "view/render/light.h"

typedef struct {
    GlMesh mesh;
    GLuint indices, members; // buffers; the second lists the figures at this detail
    size_t index_count;
    LIST(int32_t) chosen;
} DetailBatch;

typedef struct {
    DetailBatch ranks[DETAIL_COUNT];
    GLuint figures, figure_buffer; // a buffer texture
    uint32_t count, most;
    GLuint bodies, shadows, contacts, dots; // programs
} CrowdDrawing;

// Reads the figures that were loaded, after a constant TEXELS that is their size.
extern const char FIGURES_GLSL[];

// It needs people_free even after a failure.
MUST_USE bool people_create(CrowdDrawing *people, Error *error);
void people_free(CrowdDrawing *people);

// Takes this frame's figures. Those within `near` of `eye` get the finer mesh. `hidden` is one of
// them that only casts a shadow, or NULL.
MUST_USE bool people_load(CrowdDrawing *people, const PersonFigure *figures, uint32_t count,
                          const PersonFigure *hidden, Vec3 eye, float near, Error *error);

void people_cast_shadows(const CrowdDrawing *people, const RenderPass *pass);
void people_draw(const CrowdDrawing *people, const RenderPass *pass);

// A disc on each, which the scenery may hide. Its radius is `pixels`. The discs are all blue, or
// else have the colours of people's tops.
void people_draw_dots(const CrowdDrawing *people, const RenderPass *pass, float pixels,
                      bool is_coloured);

// The soft patch under each; after all that is opaque.
void people_draw_contacts(const CrowdDrawing *people, const RenderPass *pass);

#endif
