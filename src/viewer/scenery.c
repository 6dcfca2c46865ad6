#include "viewer/scenery.h"

// clang-format off
static const char SURFACE_VERTEX[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 outward;
    layout(location = 2) in vec4 paint;
    out vec3 at, normal, colour;
    flat out int finish;
    void main() {
        at = position;
        normal = outward;
        colour = paint.rgb;
        finish = int(paint.a);
        gl_Position = to_clip * vec4(position, 1.0);
    }
);

static const char SURFACE_FRAGMENT[] = GLSL(
    in vec3 at, normal, colour;
    flat in int finish;
    out vec4 pixel;
    void main() {
        vec2 blur = fwidth(at.xy);
        vec2 joint = (1.0 - smoothstep(vec2(0.0), 0.012 + blur, abs(fract(at.xy + 0.5) - 0.5))) *
                     0.012 / (0.012 + blur);
        float pattern = finish == 1 ? 1.0 - 0.25 * max(joint.x, joint.y) : 1.0;
        pixel = lit(colour * pattern, at, normalize(normal));
    }
);

static const char SKY_VERTEX[] = GLSL(
    out vec4 near, far;
    void main() {
        vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
        mat4 from_clip = inverse(to_clip);
        near = from_clip * vec4(corner, -1.0, 1.0);
        far = from_clip * vec4(corner, 0.9, 1.0);
        gl_Position = vec4(corner, 1.0, 1.0);
    }
);

static const char SKY_FRAGMENT[] = GLSL(
    in vec4 near, far;
    out vec4 pixel;
    void main() {
        vec3 direction = normalize(far.xyz / far.w - near.xyz / near.w);
        pixel = vec4(pow(sky(direction), vec3(1.0 / 2.2)), 1.0);
    }
);
// clang-format on

bool scenery_create(Scenery *scenery, const Stage *stage, Error *error)
{
    *scenery = (Scenery){gl_mesh(stage->vertices.items, stage->vertices.count * sizeof(StageVertex),
                                 (const GLint[]){3, 3, 4, 0}),
                         .vertex_count = stage->vertices.count};
    return gl_program(GLSL_PARTS(PASS_GLSL, SURFACE_VERTEX),
                      GLSL_PARTS(PASS_GLSL, LIGHT_GLSL, SURFACE_FRAGMENT), &scenery->surfaces,
                      error) &&
           gl_program(GLSL_PARTS(PASS_GLSL, SURFACE_VERTEX), GLSL_PARTS("void main() {}"),
                      &scenery->shadows, error) &&
           gl_program(GLSL_PARTS(PASS_GLSL, SKY_VERTEX),
                      GLSL_PARTS(PASS_GLSL, LIGHT_GLSL, SKY_FRAGMENT), &scenery->sky, error);
}

void scenery_free(Scenery *scenery)
{
    gl_mesh_free(&scenery->mesh);
    glDeleteProgram(scenery->surfaces);
    glDeleteProgram(scenery->shadows);
    glDeleteProgram(scenery->sky);
}

void scenery_cast_shadows(const Scenery *scenery, const Pass *pass)
{
    glBindVertexArray(scenery->mesh.array);
    pass_use(pass, scenery->shadows);
    gl_draw(GL_TRIANGLES, scenery->vertex_count, 1);
}

void scenery_draw(const Scenery *scenery, const Pass *pass)
{
    glBindVertexArray(scenery->mesh.array);
    pass_use(pass, scenery->surfaces);
    gl_draw(GL_TRIANGLES, scenery->vertex_count, 1);
    pass_use(pass, scenery->sky);
    gl_draw(GL_TRIANGLES, 3, 1);
}
