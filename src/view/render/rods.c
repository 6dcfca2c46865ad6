#include "view/render/rods.h"

#include "view/scenery/surfaces.h"
#include "view/visit/tracking.h"

#include <stdlib.h>

enum { ROD_SIDES = 8, RING_SIDES = 24 };

// clang-format off
static const char VERTEX[] = GLSL(
    layout(location = 0) in vec3 at;
    layout(location = 1) in vec3 paint;
    uniform mat4 to_clip;
    out vec3 colour;
    void main() {
        colour = paint;
        gl_Position = to_clip * vec4(at, 1.0);
    }
);

static const char FRAGMENT[] = GLSL(
    in vec3 colour;
    out vec4 pixel;
    void main() { pixel = vec4(colour, 1.0); }
);
// clang-format on

bool rods_create(Rods *rods, Error *error)
{
    *rods = (Rods){.mesh = gl_mesh(NULL, 0, (const GLint[]){3, 3, 0})};
    return gl_program(GLSL_PARTS(VERTEX), GLSL_PARTS(FRAGMENT), &rods->program, error);
}

void rods_free(Rods *rods)
{
    if (rods->program != 0) {
        gl_mesh_free(&rods->mesh);
        glDeleteProgram(rods->program);
    }
    free(rods->vertices.items);
    *rods = (Rods){0};
}

// Lit from above.
static void add_vertex(Rods *rods, Vec3 centre, Vec3 outward, float radius, Colour colour)
{
    const float light = 0.8F + 0.2F * outward.z;
    LIST_PUSH(rods->vertices,
              (RodVertex){vec3_step(centre, outward, radius),
                          {colour.red * light, colour.green * light, colour.blue * light}});
}

void rods_add(Rods *rods, Vec3 from, Vec3 to, float radius, uint32_t hex)
{
    const Colour colour = colour_of(hex);
    const Vec3 along = vec3_unit_or(vec3_sub(to, from), (Vec3){0, 0, 1});
    const Vec3 across = vec3_unit_or((Vec3){-along.y, along.x, 0}, (Vec3){1, 0, 0});
    const Vec3 over = vec3_cross(along, across);
    Vec3 last = across;
    for (int side = 1; side <= ROD_SIDES; side++) {
        const float angle = radians_of(360.0F * (float)side / ROD_SIDES);
        const Vec3 next = vec3_step(vec3_scale(across, cosf(angle)), over, sinf(angle));
        const Vec3 strip[] = {vec3_scale(along, -0.5F), last, next, last, next,
                              vec3_scale(along, 0.5F)};
        for (size_t first = 0; first + 3 <= COUNT_OF(strip); first++) {
            for (size_t i = first; i < first + 3; i++)
                add_vertex(rods, i < 3 ? from : to, strip[i], radius, colour);
        }
        last = next;
    }
}

static Vec3 point_of_ring(const SceneMesh *scene, Vec3 centre, float radius, int side)
{
    const Vec2 at =
        vec_step(ground_under(centre), vec_at_degrees(360.0 * side / RING_SIDES), radius);
    return vec3_at(at, scene_surface_near(scene, at, centre.z).tread + 0.02F);
}

void rods_add_ring(Rods *rods, const SceneMesh *scene, Vec3 centre, float radius, uint32_t hex)
{
    Vec3 last = point_of_ring(scene, centre, radius, 0);
    for (int side = 1; side <= RING_SIDES; side++) {
        const Vec3 next = point_of_ring(scene, centre, radius, side);
        rods_add(rods, last, next, 0.025F, hex);
        last = next;
    }
}

void rods_flush(Rods *rods, mat4 to_clip)
{
    glUseProgram(rods->program);
    glUniformMatrix4fv(glGetUniformLocation(rods->program, "to_clip"), 1, GL_FALSE, to_clip[0]);
    glBindVertexArray(rods->mesh.array);
    glBindBuffer(GL_ARRAY_BUFFER, rods->mesh.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(rods->vertices.count * sizeof(RodVertex)),
                 rods->vertices.items, GL_STREAM_DRAW);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    gl_draw(GL_TRIANGLES, rods->vertices.count, 1);
    rods->vertices.count = 0;
}
