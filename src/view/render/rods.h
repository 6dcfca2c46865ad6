// Plain round rods, of which controllers, rays, rings and arrows are made.
#ifndef THRONG_VIEW_RENDER_RODS_H
#define THRONG_VIEW_RENDER_RODS_H

#include "base/memory.h"
#include "view/animation/person_figure.h"
#include "view/render/gl.h"
#include "view/scenery/scene_mesh.h"

typedef struct {
    Vec3 at;
    Colour colour;
} RodVertex;

typedef struct {
    GlMesh mesh;
    GLuint program;
    LIST(RodVertex) vertices;
} Rods;

// It needs rods_free even after a failure.
MUST_USE bool rods_create(Rods *rods, Error *error);
void rods_free(Rods *rods);

// With a blunt point at each end. `hex` is its colour.
void rods_add(Rods *rods, Vec3 from, Vec3 to, float radius, uint32_t hex);

// A ring that lies on the ground.
void rods_add_ring(Rods *rods, const SceneMesh *scene, Vec3 centre, float radius, uint32_t hex);

// Draws what has been added, tested against the depths, and then forgets it.
void rods_flush(Rods *rods, mat4 to_clip);

#endif
