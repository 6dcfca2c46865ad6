// The shapes that scenery is made of.
#ifndef THRONG_VIEW_SCENERY_MESH_BUILDER_H
#define THRONG_VIEW_SCENERY_MESH_BUILDER_H

#include "math/geometry/edge_direction.h"
#include "view/scenery/scene_mesh.h"

#define STUB_HEIGHT 0.25F // m; nothing sinks below it

// Where triangles go, and what they look like.
typedef struct {
    SceneVertices *layer;
    uint32_t colour;
    Material material;
    float sinks;
    Frontage frontage;
} MeshBuilder;

static inline MeshBuilder mesh_with(MeshBuilder mesh, uint32_t colour, Material material)
{
    mesh.colour = colour;
    mesh.material = material;
    return mesh;
}

static inline Vec2 plot_point(GroundRectangle plot, float ahead, float left)
{
    return vec_step(vec_step(plot.middle, plot.facing, ahead), vec_left(plot.facing), left);
}

static inline GroundRectangle plot_part(GroundRectangle plot, float ahead, float left, float depth,
                                        float width)
{
    return (GroundRectangle){plot_point(plot, ahead, left), plot.facing, depth, width};
}

// Anticlockwise.
void plot_corners(GroundRectangle plot, Vec2 corners[4]);

// The least rectangle round an outline that runs along its longest edge. It faces across that.
GroundRectangle plot_around(const Outline *outline);

static inline Edge edge_reversed(Edge edge)
{
    return (Edge){edge.to, edge.from};
}

// An edge moved to its left, with its ends mitred to meet its neighbours'.
Edge edge_inset(const Outline *outline, uint32_t edge, float metres);

// Corners go anticlockwise from outside.
void mesh_triangle(MeshBuilder mesh, Vec3 a, Vec3 b, Vec3 c);
void mesh_quad(MeshBuilder mesh, Vec3 a, Vec3 b, Vec3 c, Vec3 d);

// Upright, and seen from the edge's right.
void mesh_wall(MeshBuilder mesh, Edge edge, float bottom, float top);

// Level, between an edge and another to its left.
void mesh_strip(MeshBuilder mesh, Edge edge, Edge left, float z);

void mesh_cap(MeshBuilder mesh, const Outline *outline, float z);
void mesh_underside(MeshBuilder mesh, const Outline *outline, float z);
void mesh_sides(MeshBuilder mesh, const Outline *outline, float bottom, float top);
void mesh_prism(MeshBuilder mesh, const Outline *outline, float bottom, float top);
void mesh_box(MeshBuilder mesh, GroundRectangle plot, float bottom, float top);
void mesh_post(MeshBuilder mesh, Vec2 at, float radius, float bottom, float top);
void mesh_disc(MeshBuilder mesh, Vec2 at, float radius, float z);

// An ellipsoid, whose half height is `rise`.
void mesh_ball(MeshBuilder mesh, Vec3 middle, float radius, float rise);
void mesh_coarse_ball(MeshBuilder mesh, Vec3 middle, float radius, float rise, uint32_t sides,
                      uint32_t bands);

// Darkens the ground to the edge's right, and round its start if the ring turns left there.
void mesh_shade(SceneVertices *layer, Vec2 before, Edge edge, float width);

#endif
