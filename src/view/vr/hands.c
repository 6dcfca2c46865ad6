#include "view/vr/hands.h"

#include <stdlib.h>

enum { ROD_SIDES = 8, RING_SIDES = 24 };
// Blue and orange can be told apart with any common colour blindness.
enum { CASING = 0x4a4f59, TIP = 0xe8eaee, ALLOWED = 0x2fb4ff, REFUSED = 0xff7a29 };

static const float LINE_RADIUS = 0.004F; // m, as is the next
static const float IDLE_RAY = 6;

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

bool hands_create(HandsDrawing *hands, Error *error)
{
    *hands = (HandsDrawing){.mesh = gl_mesh(NULL, 0, (const GLint[]){3, 3, 0})};
    return gl_program(GLSL_PARTS(VERTEX), GLSL_PARTS(FRAGMENT), &hands->program, error);
}

void hands_free(HandsDrawing *hands)
{
    if (hands->program != 0) {
        gl_mesh_free(&hands->mesh);
        glDeleteProgram(hands->program);
    }
    free(hands->vertices.items);
    *hands = (HandsDrawing){0};
}

// Lit from above.
static void add_vertex(HandsDrawing *hands, Vec3 centre, Vec3 outward, float radius, Colour colour)
{
    const float light = 0.8F + 0.2F * outward.z;
    LIST_PUSH(hands->vertices,
              (HandVertex){vec3_step(centre, outward, radius),
                           {colour.red * light, colour.green * light, colour.blue * light}});
}

// With a blunt point at each end.
static void add_rod(HandsDrawing *hands, Vec3 from, Vec3 to, float radius, uint32_t hex)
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
                add_vertex(hands, i < 3 ? from : to, strip[i], radius, colour);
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

static void add_ring(HandsDrawing *hands, const SceneMesh *scene, Vec3 centre, float radius)
{
    Vec3 last = point_of_ring(scene, centre, radius, 0);
    for (int side = 1; side <= RING_SIDES; side++) {
        const Vec3 next = point_of_ring(scene, centre, radius, side);
        add_rod(hands, last, next, 0.025F, ALLOWED);
        last = next;
    }
}

// It thickens with distance, so that its far end can be seen.
static void add_arc(HandsDrawing *hands, const SceneMesh *scene, const Arc *arc)
{
    for (uint32_t i = 1; i < arc->count; i++) {
        const float distance = vec3_length(vec3_sub(arc->points[i], arc->points[0]));
        add_rod(hands, arc->points[i - 1], arc->points[i], LINE_RADIUS * (1 + distance / 2),
                arc->can_land ? ALLOWED : REFUSED);
    }
    if (arc->can_land)
        add_ring(hands, scene, arc->points[arc->count - 1], 0.35F);
}

static void add_ray(HandsDrawing *hands, const Playback *playback, const Axes3 *aim,
                    const AgentSample *chosen)
{
    const float length =
        chosen != NULL ? vec_distance(chosen->at, ground_under(aim->origin)) : IDLE_RAY;
    add_rod(hands, aim->origin, vec3_step(aim->origin, aim->x, length), LINE_RADIUS,
            chosen != NULL ? ALLOWED : REFUSED);
    if (chosen != NULL)
        add_ring(hands, &playback->scene, playback_feet(playback, chosen), 0.45F);
}

void hands_prepare(HandsDrawing *hands, const Visit *visit, const Tracking *tracking)
{
    hands->vertices.count = 0;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (!tracking->aims[side].is_valid)
            continue;
        const Axes3 aim = visitor_in_plan(&visit->visitor, &tracking->aims[side].axes);
        const Vec3 neck = axes_place(&aim, (Vec3){-0.03F, 0, 0});
        add_rod(hands, axes_place(&aim, (Vec3){-0.12F, 0, -0.05F}), neck, 0.017F, CASING);
        add_rod(hands, neck, aim.origin, 0.011F, TIP);
        if (side == SIDE_LEFT && visit->is_choosing)
            add_ray(hands, visit->playback, &aim,
                    replay_agent_sample(&visit->playback->replay, visit->chosen));
    }
    if (visit->is_aiming)
        add_arc(hands, &visit->playback->scene, &visit->arc);
    glBindBuffer(GL_ARRAY_BUFFER, hands->mesh.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(hands->vertices.count * sizeof(HandVertex)),
                 hands->vertices.items, GL_STREAM_DRAW);
}

void hands_draw(const HandsDrawing *hands, mat4 to_clip)
{
    glUseProgram(hands->program);
    glUniformMatrix4fv(glGetUniformLocation(hands->program, "to_clip"), 1, GL_FALSE, to_clip[0]);
    glBindVertexArray(hands->mesh.array);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    gl_draw(GL_TRIANGLES, hands->vertices.count, 1);
}
