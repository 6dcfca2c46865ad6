#include "view/render/people.h"

#include <stdio.h>
#include <stdlib.h>

enum { TEXEL = 4 * sizeof(float), MEMBER_ATTRIBUTE = 7 };

// clang-format off
const char FIGURES_GLSL[] = GLSL(
    uniform samplerBuffer figures;
    mat4x3 axes_at(samplerBuffer texels, int first) {
        vec4 a = texelFetch(texels, first);
        vec4 b = texelFetch(texels, first + 1);
        vec4 c = texelFetch(texels, first + 2);
        return mat4x3(a.xyz, vec3(a.w, b.xy), vec3(b.zw, c.x), c.yzw);
    }
    mat4x3 bone_of(int figure, int bone) { return axes_at(figures, figure * TEXELS + 3 * bone); }
    vec4 look_of(int figure, int index) {
        return texelFetch(figures, figure * TEXELS + TEXELS - 4 + index);
    }
);

static const char BODY_VERTEX[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 outward;
    layout(location = 2) in vec3 paint;
    layout(location = 3) in vec3 bone_dye_part;
    layout(location = 4) in vec3 smile;
    layout(location = 5) in vec3 mouth;
    layout(location = 6) in vec3 brow;
    layout(location = 7) in int member;
    uniform bool is_for_shadow;
    out vec3 at, normal, colour;
    void main() {
        int figure = is_for_shadow ? gl_InstanceID : member;
        vec4 top = look_of(figure, 0), bottom = look_of(figure, 1);
        vec4 skin = look_of(figure, 2), hair = look_of(figure, 3);
        int parts = int(top.a), slot = int(bone_dye_part.y);
        vec3 sleeve = (parts >> BARE_ARMS & 1) == 1 ? skin.rgb : top.rgb;
        vec3 calf = (parts >> BARE_CALVES & 1) == 1 ? skin.rgb : bottom.rgb;
        colour = slot == 0 ? top.rgb : slot == 1 ? bottom.rgb : slot == 2 ? skin.rgb :
                 slot == 3 ? hair.rgb : slot == 4 ? sleeve : slot == 5 ? calf : paint;
        mat4x3 bone = bone_of(figure, int(bone_dye_part.x));
        vec3 moved = position + smile * bottom.a + mouth * skin.a + brow * hair.a;
        at = bone * vec4(moved + vec3(0.25 * abs(min(bottom.a, 0.0) * smile.z), 0.0, 0.0), 1.0);
        normal = bone * vec4(outward, 0.0);
        bool is_there = (parts >> int(bone_dye_part.z) & 1) == 1;
        gl_Position = is_there ? to_clip * vec4(at, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    }
);

static const char BODY_FRAGMENT[] = GLSL(
    in vec3 at, normal, colour;
    out vec4 pixel;
    void main() { pixel = lit(colour, at, normalize(normal)); }
);

static const char CONTACT_VERTEX[] = GLSL(
    out vec2 from_middle;
    void main() {
        vec3 left = bone_of(gl_InstanceID, FOOT)[3], right = bone_of(gl_InstanceID, FOOT + 1)[3];
        mat4x3 pelvis = bone_of(gl_InstanceID, 0);
        float scale = length(pelvis[2]);
        vec3 floor_and_slope = look_of(gl_InstanceID, -1).xyz;
        float ground = max(min(left.z, right.z) - floor_and_slope.x - 0.09 * scale, 0.0);
        ground = (ground < 0.12 ? 0.0 : ground) + 0.012 + 2e-4 * distance(eye, left);
        from_middle = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
        vec2 middle = (left.xy + right.xy + pelvis[3].xy) / 3.0;
        vec2 corner = middle + 0.5 * scale * from_middle;
        ground += floor_and_slope.x + dot(floor_and_slope.yz, corner - pelvis[3].xy);
        bool is_there = look_of(gl_InstanceID, 0).a != 0.0;
        gl_Position = is_there ? to_clip * vec4(corner, ground, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    }
);

static const char CONTACT_FRAGMENT[] = GLSL(
    in vec2 from_middle;
    out vec4 pixel;
    void main() { pixel = vec4(0.0, 0.0, 0.02, 0.34 * smoothstep(0.0, 1.0, 1.0 - length(from_middle))); }
);

// It is brought forward by its own size, so that the ground and the body do not cut into it.
static const char DOT_VERTEX[] = GLSL(
    uniform vec2 radius;
    out vec2 from_middle;
    flat out vec3 colour;
    void main() {
        vec4 top = look_of(gl_InstanceID, 0);
        vec3 at = bone_of(gl_InstanceID, 1)[3];
        mat3 rows = transpose(mat3(to_clip));
        vec4 middle = to_clip * vec4(at, 1.0);
        float metres = radius.y * middle.w / length(rows[1]);
        vec4 nearer = to_clip * vec4(at - normalize(rows[2]) * (0.8 + metres), 1.0);
        from_middle = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
        colour = top.rgb;
        gl_Position = top.a != 0.0 && middle.w > 0.0
            ? vec4(middle.xy / middle.w + radius * from_middle, nearer.z / nearer.w, 1.0)
            : vec4(2.0, 2.0, 2.0, 1.0);
    }
);

static const char DOT_FRAGMENT[] = GLSL(
    uniform bool is_coloured;
    in vec2 from_middle;
    flat in vec3 colour;
    out vec4 pixel;
    void main() {
        float far = length(from_middle), blur = fwidth(from_middle.x);
        float rim = clamp((far - 0.76) / blur + 0.5, 0.0, 1.0);
        vec3 paint = is_coloured ? colour * (1.0 - 0.7 * rim) : mix(vec3(0.0, 0.16, 0.72), vec3(1.0), rim);
        pixel = vec4(paint, clamp((1.0 - far) / blur + 0.5, 0.0, 1.0));
    }
);
// clang-format on

static void rank_create(DetailBatch *rank, DetailLevel detail)
{
    const BodyMesh body = body_build(detail);
    rank->mesh = gl_mesh(body.vertices.items, body.vertices.count * sizeof(BodyVertex),
                         (const GLint[]){3, 3, 3, 3, 3, 3, 3, 0});
    rank->index_count = body.indices.count;
    glGenBuffers(1, &rank->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, rank->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(body.indices.count * sizeof(uint16_t)),
                 body.indices.items, GL_STATIC_DRAW);
    glGenBuffers(1, &rank->members);
    glBindBuffer(GL_ARRAY_BUFFER, rank->members);
    glVertexAttribIPointer(MEMBER_ATTRIBUTE, 1, GL_INT, 0, NULL);
    glVertexAttribDivisor(MEMBER_ATTRIBUTE, 1);
    free(body.vertices.items);
    free(body.indices.items);
}

bool people_create(CrowdDrawing *people, Error *error)
{
    *people = (CrowdDrawing){0};
    for (DetailLevel detail = 0; detail < DETAIL_COUNT; detail++)
        rank_create(&people->ranks[detail], detail);
    GLint texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    people->most = (uint32_t)((size_t)texels * TEXEL / sizeof(PersonFigure));
    glGenBuffers(1, &people->figure_buffer);
    glGenTextures(1, &people->figures);
    char layout[160];
    snprintf(layout, sizeof layout,
             "const int TEXELS = %zu, FOOT = %d, BARE_ARMS = %d, BARE_CALVES = %d;\n",
             sizeof(PersonFigure) / TEXEL, BONE_FOOT, PART_BARE_ARMS, PART_BARE_CALVES);
    const char *const *body = GLSL_PARTS(PASS_GLSL, layout, FIGURES_GLSL, BODY_VERTEX);
    return gl_program(body, GLSL_PARTS(PASS_GLSL, LIGHT_GLSL, BODY_FRAGMENT), &people->bodies,
                      error) &&
           gl_program(body, GLSL_PARTS("void main() {}"), &people->shadows, error) &&
           gl_program(GLSL_PARTS(PASS_GLSL, layout, FIGURES_GLSL, CONTACT_VERTEX),
                      GLSL_PARTS(CONTACT_FRAGMENT), &people->contacts, error) &&
           gl_program(GLSL_PARTS(PASS_GLSL, layout, FIGURES_GLSL, DOT_VERTEX),
                      GLSL_PARTS(DOT_FRAGMENT), &people->dots, error);
}

void people_free(CrowdDrawing *people)
{
    for (DetailBatch *rank = people->ranks; rank < people->ranks + DETAIL_COUNT; rank++) {
        gl_mesh_free(&rank->mesh);
        glDeleteBuffers(1, &rank->indices);
        glDeleteBuffers(1, &rank->members);
        free(rank->chosen.items);
    }
    glDeleteTextures(1, &people->figures);
    glDeleteBuffers(1, &people->figure_buffer);
    glDeleteProgram(people->bodies);
    glDeleteProgram(people->shadows);
    glDeleteProgram(people->contacts);
    glDeleteProgram(people->dots);
}

bool people_load(CrowdDrawing *people, const PersonFigure *figures, uint32_t count,
                 const PersonFigure *hidden, Vec3 eye, float near, Error *error)
{
    if (count > people->most)
        return FAIL(error, FAULT_UNAVAILABLE,
                    "%u people are there at once, and this OpenGL driver can draw %u", count,
                    people->most);
    people->count = count;
    people->ranks[DETAIL_NEAR].chosen.count = people->ranks[DETAIL_FAR].chosen.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Vec3 offset = vec3_sub(figures[i].bones[BONE_CHEST].origin, eye);
        DetailBatch *rank =
            &people->ranks[vec3_dot(offset, offset) < near * near ? DETAIL_NEAR : DETAIL_FAR];
        if (&figures[i] != hidden && figure_is_shown(&figures[i]))
            LIST_PUSH(rank->chosen, (int32_t)i);
    }
    for (const DetailBatch *rank = people->ranks; rank < people->ranks + DETAIL_COUNT; rank++) {
        glBindBuffer(GL_ARRAY_BUFFER, rank->members);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(rank->chosen.count * sizeof(int32_t)),
                     rank->chosen.items, GL_STREAM_DRAW);
    }
    glBindBuffer(GL_TEXTURE_BUFFER, people->figure_buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(count * sizeof *figures), figures, GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + UNIT_FIGURES);
    glBindTexture(GL_TEXTURE_BUFFER, people->figures);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, people->figure_buffer);
    return true;
}

// Binds the coarse mesh for drawing everyone, in their own order.
static const DetailBatch *bind_everyone(const CrowdDrawing *people)
{
    glBindVertexArray(people->ranks[DETAIL_FAR].mesh.array);
    glDisableVertexAttribArray(MEMBER_ATTRIBUTE);
    return &people->ranks[DETAIL_FAR];
}

void people_cast_shadows(const CrowdDrawing *people, const RenderPass *pass)
{
    pass_use(pass, people->shadows);
    glUniform1i(glGetUniformLocation(people->shadows, "is_for_shadow"), true);
    gl_draw_indexed(bind_everyone(people)->index_count, people->count);
}

void people_draw(const CrowdDrawing *people, const RenderPass *pass)
{
    pass_use(pass, people->bodies);
    for (const DetailBatch *rank = people->ranks; rank < people->ranks + DETAIL_COUNT; rank++) {
        glBindVertexArray(rank->mesh.array);
        glEnableVertexAttribArray(MEMBER_ATTRIBUTE);
        gl_draw_indexed(rank->index_count, (uint32_t)rank->chosen.count);
    }
}

static void blend_squares(const CrowdDrawing *people)
{
    bind_everyone(people);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    gl_draw(GL_TRIANGLE_STRIP, 4, people->count);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void people_draw_contacts(const CrowdDrawing *people, const RenderPass *pass)
{
    pass_use(pass, people->contacts);
    blend_squares(people);
}

void people_draw_dots(const CrowdDrawing *people, const RenderPass *pass, float pixels,
                      bool is_coloured)
{
    GLfloat viewport[4];
    glGetFloatv(GL_VIEWPORT, viewport);
    pass_use(pass, people->dots);
    glUniform1i(glGetUniformLocation(people->dots, "is_coloured"), is_coloured);
    glUniform2f(glGetUniformLocation(people->dots, "radius"), 2 * pixels / viewport[2],
                2 * pixels / viewport[3]);
    blend_squares(people);
}
