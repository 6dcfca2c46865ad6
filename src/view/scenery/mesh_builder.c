#include "view/scenery/mesh_builder.h"

#include "math/geometry/blocks.h"
#include "math/geometry/triangulation.h"

#include <stdlib.h>

enum { POST_SIDES = 6, DISC_SIDES = 24, BALL_SIDES = 8, BALL_BANDS = 4 };

static const Vec3 UP = {0, 0, 1};

void plot_corners(GroundRectangle plot, Vec2 corners[4])
{
    corners[0] = plot_point(plot, plot.depth, -plot.width);
    corners[1] = plot_point(plot, plot.depth, plot.width);
    corners[2] = plot_point(plot, -plot.depth, plot.width);
    corners[3] = plot_point(plot, -plot.depth, -plot.width);
}

GroundRectangle plot_around(const Outline *outline)
{
    Edge longest = outline->edges[0];
    for (const Edge *edge = outline->edges; edge < outline->edges + outline->count; edge++) {
        if (vec_distance_sq(edge->from, edge->to) > vec_distance_sq(longest.from, longest.to))
            longest = *edge;
    }
    const GroundRectangle axes = {longest.from, vec_left(edge_direction(longest)), 0, 0};
    Vec2 low = {0, 0};
    Vec2 high = {0, 0};
    for (uint32_t i = 0; i < outline->count; i++) {
        const Vec2 offset = vec_sub(outline->edges[i].from, axes.middle);
        const Vec2 own = {vec_dot(axes.facing, offset), vec_cross(axes.facing, offset)};
        low = vec_min(low, own);
        high = vec_max(high, own);
    }
    const Vec2 middle = vec_mix(low, high, 0.5F);
    return plot_part(axes, middle.x, middle.y, high.x - middle.x, high.y - middle.y);
}

// A sharp corner's mitre is cut short.
static Vec2 corner_inset(const Outline *outline, uint32_t index, float metres)
{
    const Edge edge = outline->edges[index];
    const Vec2 a = vec_left(edge_direction((Edge){outline->before[index], edge.from}));
    const Vec2 b = vec_left(edge_direction(edge));
    return vec_step(edge.from, vec_add(a, b), metres / max_float(1 + vec_dot(a, b), 0.25F));
}

Edge edge_inset(const Outline *outline, uint32_t edge, float metres)
{
    return (Edge){corner_inset(outline, edge, metres),
                  corner_inset(outline, outline_next(outline, edge), metres)};
}

static void add_vertex(MeshBuilder mesh, Vec3 at, Vec3 normal)
{
    LIST_PUSH(*mesh.layer, (SceneVertex){at, normal, colour_of(mesh.colour), (float)mesh.material,
                                         0, clamp_float(at.z - STUB_HEIGHT, 0, mesh.sinks),
                                         mesh.frontage, .height = at.z});
}

static void add_facet(MeshBuilder mesh, Vec3 a, Vec3 b, Vec3 c, Vec3 normal)
{
    add_vertex(mesh, a, normal);
    add_vertex(mesh, b, normal);
    add_vertex(mesh, c, normal);
}

void mesh_triangle(MeshBuilder mesh, Vec3 a, Vec3 b, Vec3 c)
{
    add_facet(mesh, a, b, c, vec3_unit_or(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), UP));
}

// One normal for both halves, or a pattern would break along the diagonal.
void mesh_quad(MeshBuilder mesh, Vec3 a, Vec3 b, Vec3 c, Vec3 d)
{
    const Vec3 normal = vec3_unit_or(vec3_cross(vec3_sub(c, a), vec3_sub(d, b)), UP);
    add_facet(mesh, a, b, c, normal);
    add_facet(mesh, a, c, d, normal);
}

void mesh_wall(MeshBuilder mesh, Edge edge, float bottom, float top)
{
    mesh_quad(mesh, vec3_at(edge.from, bottom), vec3_at(edge.to, bottom), vec3_at(edge.to, top),
              vec3_at(edge.from, top));
}

void mesh_strip(MeshBuilder mesh, Edge edge, Edge left, float z)
{
    add_facet(mesh, vec3_at(edge.from, z), vec3_at(edge.to, z), vec3_at(left.to, z), UP);
    add_facet(mesh, vec3_at(edge.from, z), vec3_at(left.to, z), vec3_at(left.from, z), UP);
}

static void add_triangulation(MeshBuilder mesh, const Outline *outline, float z, bool faces_up)
{
    const Triangulation triangulation = triangulation_of(outline);
    for (size_t i = 0; i < triangulation.count; i++)
        add_vertex(mesh,
                   vec3_at(triangulation.items[faces_up ? i : triangulation.count - 1 - i], z),
                   vec3_scale(UP, faces_up ? 1 : -1));
    free(triangulation.items);
}

void mesh_cap(MeshBuilder mesh, const Outline *outline, float z)
{
    add_triangulation(mesh, outline, z, true);
}

void mesh_underside(MeshBuilder mesh, const Outline *outline, float z)
{
    add_triangulation(mesh, outline, z, false);
}

void mesh_sides(MeshBuilder mesh, const Outline *outline, float bottom, float top)
{
    for (uint32_t i = 0; i < outline->count; i++)
        mesh_wall(mesh, outline->edges[i], bottom, top);
}

void mesh_prism(MeshBuilder mesh, const Outline *outline, float bottom, float top)
{
    mesh_sides(mesh, outline, bottom, top);
    mesh_cap(mesh, outline, top);
    if (bottom > 0)
        mesh_underside(mesh, outline, bottom);
}

void mesh_box(MeshBuilder mesh, GroundRectangle plot, float bottom, float top)
{
    Vec2 at[4];
    plot_corners(plot, at);
    for (size_t i = 0; i < 4; i++)
        mesh_wall(mesh, (Edge){at[i], at[(i + 1) % 4]}, bottom, top);
    mesh_strip(mesh, (Edge){at[0], at[1]}, (Edge){at[3], at[2]}, top);
    if (bottom > 0)
        mesh_quad(mesh, vec3_at(at[3], bottom), vec3_at(at[2], bottom), vec3_at(at[1], bottom),
                  vec3_at(at[0], bottom));
}

static Edge chord(Vec2 at, float radius, uint32_t side, uint32_t sides)
{
    return (Edge){vec_step(at, vec_at_degrees(360.0 * side / sides), radius),
                  vec_step(at, vec_at_degrees(360.0 * ((side + 1) % sides) / sides), radius)};
}

static void add_fan(MeshBuilder mesh, Vec2 at, float radius, float z, uint32_t sides)
{
    for (uint32_t side = 0; side < sides; side++) {
        const Edge edge = chord(at, radius, side, sides);
        add_facet(mesh, vec3_at(at, z), vec3_at(edge.from, z), vec3_at(edge.to, z), UP);
    }
}

void mesh_post(MeshBuilder mesh, Vec2 at, float radius, float bottom, float top)
{
    const uint32_t sides = radius > 0.25F ? DISC_SIDES : POST_SIDES;
    for (uint32_t side = 0; side < sides; side++)
        mesh_wall(mesh, chord(at, radius, side, sides), bottom, top);
    add_fan(mesh, at, radius, top, sides);
}

void mesh_disc(MeshBuilder mesh, Vec2 at, float radius, float z)
{
    add_fan(mesh, at, radius, z, DISC_SIDES);
}

void mesh_coarse_ball(MeshBuilder mesh, Vec3 middle, float radius, float rise, uint32_t sides,
                      uint32_t bands)
{
    static const uint32_t CORNERS[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (uint32_t facet = 0; facet < bands * sides; facet++) {
        const uint32_t side = facet % sides;
        const uint32_t band = facet / sides;
        // At a pole, one of the two triangles has no area.
        for (size_t i = band == 0 ? 3 : 0; i < (band + 1 == bands ? 3 : COUNT_OF(CORNERS)); i++) {
            const Vec2 round = vec_at_degrees(360.0 * (side + CORNERS[i][0]) / sides);
            const Vec2 up = vec_at_degrees(180.0 * (band + CORNERS[i][1]) / bands - 90);
            add_vertex(mesh,
                       vec3_add(middle, vec3_at(vec_scale(round, up.x * radius), up.y * rise)),
                       vec3_at(vec_scale(round, up.x), up.y));
        }
    }
}

void mesh_ball(MeshBuilder mesh, Vec3 middle, float radius, float rise)
{
    mesh_coarse_ball(mesh, middle, radius, rise, BALL_SIDES, BALL_BANDS);
}

void mesh_shade(SceneVertices *layer, Vec2 before, Edge edge, float width)
{
    const MeshBuilder dark = {layer, .colour = 0x000000};
    const MeshBuilder clear = {layer, .colour = 0xffffff};
    const Vec2 out = vec_right(edge_direction(edge));
    const Vec2 out_before = vec_right(edge_direction((Edge){before, edge.from}));
    const Vec3 from = vec3_at(vec_step(edge.from, out, width), 0);
    const Vec3 to = vec3_at(vec_step(edge.to, out, width), 0);
    add_vertex(dark, vec3_at(edge.to, 0), UP);
    add_vertex(dark, vec3_at(edge.from, 0), UP);
    add_vertex(clear, from, UP);
    add_vertex(dark, vec3_at(edge.to, 0), UP);
    add_vertex(clear, from, UP);
    add_vertex(clear, to, UP);
    if (vec_cross(out_before, out) > 0.01F) {
        add_vertex(dark, vec3_at(edge.from, 0), UP);
        add_vertex(clear, vec3_at(vec_step(edge.from, out_before, width), 0), UP);
        add_vertex(clear, from, UP);
    }
}
