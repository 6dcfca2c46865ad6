#include "view/render/rigged_people.h"

#include "view/render/people.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TEXEL = 4 * sizeof(float),
    SHAPE_ATTRIBUTE = TEXTURED_ATTRIBUTES + 2,
    MEMBER_ATTRIBUTE = SHAPE_ATTRIBUTE + FACE_SHAPE_COUNT
};

_Static_assert(SHAPE_ATTRIBUTE == 6 && MEMBER_ATTRIBUTE == 11, "the shader repeats these");

// clang-format off
static const char SKIN_VERTEX[] = GLSL(
    layout(location = 4) in vec4 joint;
    layout(location = 5) in vec4 weight;
    layout(location = 6) in vec3 smile;
    layout(location = 7) in vec3 frown;
    layout(location = 8) in vec3 mouth;
    layout(location = 9) in vec3 brow_up;
    layout(location = 10) in vec3 brow_down;
    layout(location = 11) in int member;
    uniform samplerBuffer joints;
    uniform bool is_dyed;
    void main() {
        vec4 top = look_of(member, 0), bottom = look_of(member, 1);
        float open = look_of(member, 2).a, brow = look_of(member, 3).a;
        vec3 moved = position + smile * max(bottom.a, 0.0) + frown * max(-bottom.a, 0.0) +
                     mouth * open + brow_up * max(brow, 0.0) + brow_down * max(-brow, 0.0);
        mat4x3 move = mat4x3(0.0);
        float clothed = 0.0, lower = 0.0;
        for (int i = 0; i < 4; i++) {
            int index = int(joint[i]);
            move += weight[i] * axes_at(joints, 3 * (member * JOINTS + index));
            clothed += index == NECK || index == HEAD || index >= HAND ? 0.0 : weight[i];
            lower += index < SPINE ? weight[i] : 0.0;
        }
        finish(move * vec4(moved, 1.0), move * vec4(outward, 0.0),
               vec4(mix(top.rgb, bottom.rgb, lower), is_dyed || look_of(member, -1).w != 0.0 ? clothed : 0.0));
    }
);
// clang-format on

static void add_skin_attribute(GLuint index, GLint width, size_t offset)
{
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, width, GL_FLOAT, GL_FALSE, sizeof(SkinVertex), gl_offset(offset));
}

static bool batch_create(CharacterBatch *batch, const RiggedCharacter *character, Error *error)
{
    if (!textured_create(&batch->mesh, &character->mesh, error))
        return false;
    glGenBuffers(1, &batch->skin);
    glBindBuffer(GL_ARRAY_BUFFER, batch->skin);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(character->mesh.vertex_count * sizeof(SkinVertex)),
                 character->skin, GL_STATIC_DRAW);
    add_skin_attribute(TEXTURED_ATTRIBUTES, JOINTS_PER_VERTEX, offsetof(SkinVertex, joints));
    add_skin_attribute(TEXTURED_ATTRIBUTES + 1, JOINTS_PER_VERTEX, offsetof(SkinVertex, weights));
    for (FaceShape shape = 0; shape < FACE_SHAPE_COUNT; shape++)
        add_skin_attribute(SHAPE_ATTRIBUTE + shape, 3,
                           offsetof(SkinVertex, face) + shape * sizeof(Vec3));
    glGenBuffers(1, &batch->members);
    glBindBuffer(GL_ARRAY_BUFFER, batch->members);
    glEnableVertexAttribArray(MEMBER_ATTRIBUTE);
    glVertexAttribIPointer(MEMBER_ATTRIBUTE, 1, GL_INT, 0, NULL);
    glVertexAttribDivisor(MEMBER_ATTRIBUTE, 1);
    return true;
}

static bool create(RiggedDrawing *people, const RiggedCrowd *crowd, Error *error)
{
    people->crowd = crowd;
    people->batches = NEW(CharacterBatch, crowd->cast.count);
    GLint texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    people->most = (uint32_t)((size_t)texels * TEXEL / sizeof(RiggedFigure));
    glGenBuffers(1, &people->joint_buffer);
    glGenTextures(1, &people->joints);
    Text declarations = {0};
    text_print(
        &declarations,
        "const int TEXELS = %zu, JOINTS = %d, SPINE = %d, NECK = %d, HEAD = %d, HAND = %d;\n%s",
        sizeof(PersonFigure) / TEXEL, RIG_JOINT_COUNT, RIG_SPINE, RIG_NECK, RIG_HEAD, RIG_HAND,
        FIGURES_GLSL);
    bool ok = textured_programs_create(&people->programs, declarations.bytes, SKIN_VERTEX, error);
    text_free(&declarations);
    for (uint32_t i = 0; ok && i < crowd->cast.count; i++)
        ok = batch_create(&people->batches[i], &crowd->cast.characters[i], error);
    return ok;
}

void rigged_people_free(RiggedDrawing *people)
{
    if (people->crowd == NULL)
        return;
    for (uint32_t i = 0; i < people->crowd->cast.count; i++) {
        CharacterBatch *batch = &people->batches[i];
        textured_free(&batch->mesh);
        glDeleteBuffers(1, &batch->skin);
        glDeleteBuffers(1, &batch->members);
        free(batch->chosen.items);
    }
    free(people->batches);
    glDeleteTextures(1, &people->joints);
    glDeleteBuffers(1, &people->joint_buffer);
    textured_programs_free(&people->programs);
}

static void list_members(RiggedDrawing *people, const PersonFigure *figures, uint32_t count,
                         const PersonFigure *hidden)
{
    const RiggedCrowd *crowd = people->crowd;
    for (uint32_t i = 0; i < crowd->cast.count; i++)
        people->batches[i].chosen.count = people->batches[i].seen = 0;
    for (uint32_t i = 0; i < count; i++) {
        CharacterBatch *batch = &people->batches[crowd->characters[i]];
        if (&figures[i] != hidden && figure_is_shown(&figures[i])) {
            LIST_PUSH(batch->chosen, (int32_t)i);
            batch->seen++;
        }
    }
    if (hidden != NULL && figure_is_shown(hidden))
        LIST_PUSH(people->batches[crowd->characters[hidden - figures]].chosen,
                  (int32_t)(hidden - figures));
    for (uint32_t i = 0; i < crowd->cast.count; i++) {
        const CharacterBatch *batch = &people->batches[i];
        glBindBuffer(GL_ARRAY_BUFFER, batch->members);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->chosen.count * sizeof(int32_t)),
                     batch->chosen.items, GL_STREAM_DRAW);
    }
}

bool rigged_people_load(RiggedDrawing *people, const RiggedCrowd *crowd,
                        const PersonFigure *figures, uint32_t count, const PersonFigure *hidden,
                        Error *error)
{
    if (people->crowd == NULL && !create(people, crowd, error))
        return false;
    if (count > people->most)
        return FAIL(error, FAULT_UNAVAILABLE,
                    "%u characters are there at once, and this OpenGL driver can draw %u", count,
                    people->most);
    list_members(people, figures, count, hidden);
    glBindBuffer(GL_TEXTURE_BUFFER, people->joint_buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(count * sizeof(RiggedFigure)), crowd->figures,
                 GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + UNIT_JOINTS);
    glBindTexture(GL_TEXTURE_BUFFER, people->joints);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, people->joint_buffer);
    return true;
}

void rigged_people_draw(const RiggedDrawing *people, const RenderPass *pass, bool is_for_shadow)
{
    const GLuint program = textured_use(&people->programs, pass, is_for_shadow, FLT_MAX);
    glUniform1i(glGetUniformLocation(program, "joints"), UNIT_JOINTS);
    glUniform1i(glGetUniformLocation(program, "is_dyed"), people->crowd->is_dyed);
    for (uint32_t i = 0; i < people->crowd->cast.count; i++) {
        const CharacterBatch *batch = &people->batches[i];
        textured_draw(&batch->mesh, is_for_shadow ? (uint32_t)batch->chosen.count : batch->seen);
    }
}
