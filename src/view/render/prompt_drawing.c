#include "view/render/prompt_drawing.h"

#include "view/render/panel_drawing.h"

enum { DARKNESS = 0x0b0d11, GOAL = 0xffd23c };

static const float ARROW_AHEAD = 1.2F; // m, as are the rest
static const float ARROW_BELOW = 0.45F;
static const float ARROW_LENGTH = 0.42F;
static const float ARROW_BARB = 0.12F;
static const float ARROW_RADIUS = 0.018F;
static const float MARK_RADIUS = 0.5F;

// clang-format off
static const char VERTEX[] = GLSL(
    layout(location = 0) in vec2 corner;
    uniform mat4 projection;
    out vec2 slope;
    void main() {
        slope = (corner + projection[2].xy) / vec2(projection[0].x, projection[1].y);
        gl_Position = vec4(corner, 0.0, 1.0);
    }
);

// The edge is measured from straight ahead, which in a headset is not the picture's middle.
static const char FRAGMENT[] = GLSL(
    uniform vec3 colour;
    uniform float darkness;
    uniform float edge;
    in vec2 slope;
    out vec4 pixel;
    void main() {
        float dimming = edge * smoothstep(30.0, 50.0, degrees(atan(length(slope))));
        pixel = vec4(colour, 1.0 - (1.0 - darkness) * (1.0 - dimming));
    }
);
// clang-format on

bool prompt_drawing_create(PromptDrawing *drawing, Error *error)
{
    static const Vec2 COVER[] = {{-1, -1}, {3, -1}, {-1, 3}};
    *drawing = (PromptDrawing){.overlay = overlay_create(error)};
    if (drawing->overlay == NULL)
        return false;
    drawing->veil = gl_mesh(COVER, sizeof COVER, (const GLint[]){2, 0});
    return rods_create(&drawing->rods, error) &&
           gl_program(GLSL_PARTS(VERTEX), GLSL_PARTS(FRAGMENT), &drawing->veil_program, error);
}

void prompt_drawing_free(PromptDrawing *drawing)
{
    if (drawing->overlay == NULL)
        return;
    glDeleteProgram(drawing->veil_program);
    gl_mesh_free(&drawing->veil);
    rods_free(&drawing->rods);
    overlay_destroy(drawing->overlay);
    *drawing = (PromptDrawing){0};
}

// It lies level, below the line of sight, where it hides nobody's face.
static void add_arrow(Rods *rods, const Axes3 *head, Vec2 way)
{
    const Vec2 ahead = vec_unit_or(ground_under(head->x), way);
    const Vec2 centre = vec_step(ground_under(head->origin), ahead, ARROW_AHEAD);
    const float z = head->origin.z - ARROW_BELOW;
    const Vec2 tip = vec_step(centre, way, ARROW_LENGTH / 2);
    const Vec2 neck = vec_step(tip, way, -1.4F * ARROW_BARB);
    const Vec2 ends[] = {vec_step(tip, way, -ARROW_LENGTH),
                         vec_step(neck, vec_left(way), ARROW_BARB),
                         vec_step(neck, vec_left(way), -ARROW_BARB)};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        rods_add(rods, vec3_at(ends[i], z), vec3_at(tip, z), ARROW_RADIUS, GOAL);
}

void prompt_draw_goal(PromptDrawing *drawing, const Prompts *prompts, const SceneMesh *scene,
                      const Axes3 *head, mat4 plan_to_clip)
{
    if (!prompts->has_goal)
        return;
    rods_add_ring(&drawing->rods, scene, prompts->goal, MARK_RADIUS, GOAL);
    rods_add_ring(&drawing->rods, scene, prompts->goal, MARK_RADIUS / 2, GOAL);
    rods_flush(&drawing->rods, plan_to_clip);
    // No wall or passer-by may hide the arrow, so it takes the nearest depths.
    add_arrow(&drawing->rods, head, prompts->way);
    glDepthRange(0, 0.01);
    rods_flush(&drawing->rods, plan_to_clip);
    glDepthRange(0, 1);
}

void prompt_draw_veil(const PromptDrawing *drawing, const Prompts *prompts, mat4 projection)
{
    if (prompts->darkness <= 0 && !prompts->is_carried)
        return;
    const GLuint program = drawing->veil_program;
    const Colour colour = colour_of(DARKNESS);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, projection[0]);
    glUniform3f(glGetUniformLocation(program, "colour"), colour.red, colour.green, colour.blue);
    glUniform1f(glGetUniformLocation(program, "darkness"), clamp_float(prompts->darkness, 0, 1));
    glUniform1f(glGetUniformLocation(program, "edge"), prompts->is_carried ? 1 : 0);
    glBindVertexArray(drawing->veil.array);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gl_draw(GL_TRIANGLES, 3, 1);
}

void prompt_draw_dark_room(void)
{
    const Colour colour = colour_of(DARKNESS);
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){colour.red, colour.green, colour.blue, 1});
    glClear(GL_DEPTH_BUFFER_BIT);
}

void prompt_draw_panel(PromptDrawing *drawing, const RoomPanel *panel, mat4 room_to_clip)
{
    if (panel != NULL)
        panel_draw(drawing->overlay, panel, room_to_clip);
}
