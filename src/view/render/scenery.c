#include "view/render/scenery.h"

#include "view/render/materials.h"

enum { SEAT_ATTRIBUTE = 6, SEAT_HEIGHT_ATTRIBUTE };

// clang-format off
static const char CUTAWAY[] = GLSL(
    layout(location = 5) in vec2 height_and_levels;
    bool is_cut_away(int level) { return (cut_away[level >> 5] >> uint(level & 31) & 1u) == 1u; }
    vec4 unless_cut_away(vec3 at) {
        int levels = int(height_and_levels.y);
        return is_cut_away(levels >> 8) && is_cut_away(levels & 255) ? vec4(2.0, 2.0, 2.0, 1.0)
                                                                     : to_clip * vec4(at, 1.0);
    }
);

static const char SURFACE_VERTEX[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 outward;
    layout(location = 2) in vec4 paint;
    layout(location = 3) in vec2 bay_and_sinks;
    layout(location = 4) in vec3 frontage;
    layout(location = 6) in vec4 seat;
    layout(location = 7) in float seat_height;
    uniform bool is_ground;
    out vec3 at, normal;
    out float height;
    out vec2 uv;
    flat out vec3 colour;
    flat out int material;
    void main() {
        mat2 turn = mat2(seat.zw, -seat.w, seat.z);
        at = vec3(seat.xy + turn * position.xy, position.z + seat_height);
        normal = vec3(turn * outward.xy, outward.z);
        colour = paint.rgb;
        material = int(paint.a);
        float eye_height = eye.z - eye_ground;
        float sunk = smoothstep(4.0, 14.0, eye_height);
        bool is_gone = false;
        if (frontage.xy != vec2(0.0)) {
            float behind = frontage.z - dot(frontage.xy, eye.xy);
            // The top of a room's wall goes at once, as the wall under it does.
            sunk = material == SECTION ? step(0.0, behind) :
                   smoothstep(2.6, 3.6, eye_height) *
                   smoothstep(0.0, 0.08, behind / max(eye_height, 1.0));
            // A house that has sunk leaves no stub, which would lie there as a slab.
            is_gone = sunk > 0.9 && material != SECTION;
        }
        at.z -= sunk * bay_and_sinks.y;
        height = height_and_levels.x - sunk * bay_and_sinks.y;
        float slope = is_ground ? 0.0 : length(normal.xy);
        uv = slope < 0.05 ? at.xy : vec2(dot(at.xy, vec2(-normal.y, normal.x)), height) / slope;
        uv = material == FOLIAGE ? at.xy + height * vec2(0.6, 0.9) : uv;
        uv.x = material >= FACADE ? bay_and_sinks.x : uv.x;
        gl_Position = is_gone ? vec4(2.0, 2.0, 2.0, 1.0) : unless_cut_away(at);
    }
);

static const char SURFACE_FRAGMENT[] = GLSL(
    uniform bool is_ground;
    in vec3 at, normal;
    in float height;
    in vec2 uv;
    flat in vec3 colour;
    flat in int material;
    out vec4 pixel;
    void main() {
        vec3 surface = finished(material, colour, uv, fwidth(uv));
        float foot = mix(1.0, 0.84 + 0.16 * smoothstep(0.0, 0.6, height),
                         is_ground ? 0.0 : length(normal.xy));
        pixel = lit(surface * foot, at, normalize(normal));
        // A room has lamps, so its walls and ceiling hardly depend on the sun.
        if (material == ROOM_WALL || material == CEILING)
            pixel.rgb = mix(pixel.rgb, surface * foot, material == CEILING ? 0.95 : 0.4);
    }
);

static const char SHADE_FRAGMENT[] = GLSL(
    in vec3 at;
    in float dimness;
    out vec4 pixel;
    void main() { pixel = vec4(0.0, 0.0, 0.02, 0.26 * dimness * dimness * exp(-haze * distance(at, eye))); }
);

static const char SHADE_VERTEX[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 2) in vec4 paint;
    out vec3 at;
    out float dimness;
    void main() {
        at = position;
        dimness = 1.0 - paint.r;
        gl_Position = unless_cut_away(at);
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

// The land is where a line of sight meets z = 0, so it has no edge, and no depth to fight with.
static const char SKY_FRAGMENT[] = GLSL(
    uniform bool is_grass;
    uniform vec3 plain;
    in vec4 near, far;
    out vec4 pixel;
    void main() {
        vec3 direction = normalize(far.xyz / far.w - near.xyz / near.w);
        vec3 at = eye + direction * max(eye.z, 0.01) / max(-direction.z, 1e-5);
        vec2 blur = fwidth(at.xy);
        if (direction.z >= 0.0)
            pixel = vec4(pow(sky(direction), vec3(1.0 / 2.2)), 1.0);
        else
            pixel = lit(is_grass ? grass(at.xy, blur) : plain, vec3(at.xy, 0.0), vec3(0.0, 0.0, 1.0));
    }
);
// clang-format on

// The other layers leave the attribute off, and get one seat at the origin.
static void load_seats(SceneryDrawing *scenery, const SceneMesh *scene)
{
    scenery->seat_count = (uint32_t)scene->seats.count;
    glBindVertexArray(scenery->layers[LAYER_CHAIR].array);
    glEnableVertexAttribArray(SEAT_ATTRIBUTE);
    glGenBuffers(1, &scenery->seats);
    glBindBuffer(GL_ARRAY_BUFFER, scenery->seats);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(scene->seats.count * sizeof(SceneSeat)),
                 scene->seats.items, GL_STATIC_DRAW);
    glVertexAttribPointer(SEAT_ATTRIBUTE, 4, GL_FLOAT, GL_FALSE, sizeof(SceneSeat), NULL);
    glVertexAttribDivisor(SEAT_ATTRIBUTE, 1);
    glEnableVertexAttribArray(SEAT_HEIGHT_ATTRIBUTE);
    glVertexAttribPointer(SEAT_HEIGHT_ATTRIBUTE, 1, GL_FLOAT, GL_FALSE, sizeof(SceneSeat),
                          gl_offset(offsetof(SceneSeat, z)));
    glVertexAttribDivisor(SEAT_HEIGHT_ATTRIBUTE, 1);
}

bool scenery_create(SceneryDrawing *scenery, const SceneMesh *scene, Error *error)
{
    *scenery = (SceneryDrawing){.is_outdoors = scene->is_outdoors && scene_is_guessed(scene),
                                .is_built_up = scene->is_built_up};
    for (SceneLayer layer = 0; layer < LAYER_COUNT; layer++) {
        scenery->sizes[layer] = scene_is_guessed(scene) ? scene_layer_size(scene, layer) : 0;
        scenery->layers[layer] = gl_mesh(scene->vertices.items + scene->starts[layer],
                                         scenery->sizes[layer] * sizeof(SceneVertex),
                                         (const GLint[]){3, 3, 4, 2, 3, 2, 0});
    }
    load_seats(scenery, scene);
    const char *const *surface =
        GLSL_PARTS(PASS_GLSL, MATERIAL_NAMES_GLSL, CUTAWAY, SURFACE_VERTEX);
    return gl_program(surface,
                      GLSL_PARTS(PASS_GLSL, LIGHT_GLSL, MATERIAL_NAMES_GLSL, MATERIALS_GLSL,
                                 SURFACE_FRAGMENT),
                      &scenery->surfaces, error) &&
           gl_program(surface, GLSL_PARTS("void main() {}"), &scenery->shadows, error) &&
           gl_program(GLSL_PARTS(PASS_GLSL, CUTAWAY, SHADE_VERTEX),
                      GLSL_PARTS(PASS_GLSL, SHADE_FRAGMENT), &scenery->shade, error) &&
           gl_program(
               GLSL_PARTS(PASS_GLSL, SKY_VERTEX),
               GLSL_PARTS(PASS_GLSL, LIGHT_GLSL, MATERIAL_NAMES_GLSL, MATERIALS_GLSL, SKY_FRAGMENT),
               &scenery->sky, error);
}

void scenery_free(SceneryDrawing *scenery)
{
    for (SceneLayer layer = 0; layer < LAYER_COUNT; layer++)
        gl_mesh_free(&scenery->layers[layer]);
    glDeleteBuffers(1, &scenery->seats);
    glDeleteProgram(scenery->surfaces);
    glDeleteProgram(scenery->shadows);
    glDeleteProgram(scenery->shade);
    glDeleteProgram(scenery->sky);
}

static void draw_layer(const SceneryDrawing *scenery, SceneLayer layer)
{
    glBindVertexArray(scenery->layers[layer].array);
    glVertexAttrib4f(SEAT_ATTRIBUTE, 0, 0, 1, 0);
    glVertexAttrib1f(SEAT_HEIGHT_ATTRIBUTE, 0);
    if (scenery->sizes[layer] > 0)
        gl_draw(GL_TRIANGLES, scenery->sizes[layer],
                layer == LAYER_CHAIR ? scenery->seat_count : 1);
}

void scenery_cast_shadows(const SceneryDrawing *scenery, const RenderPass *pass)
{
    pass_use(pass, scenery->shadows);
    draw_layer(scenery, LAYER_SOLID);
    draw_layer(scenery, LAYER_CHAIR);
}

// The layers on the ground share one surface. Each is pushed back in depth, which holds at any
// distance.
static void draw_on_ground(const SceneryDrawing *scenery, SceneLayer layer)
{
    static const float DEPTHS[] = {[LAYER_MARKS] = 1, [LAYER_OVERLAY] = 1.5F, [LAYER_FLOOR] = 2,
                                   [LAYER_WATER] = 3, [LAYER_UNDERLAY] = 4,   [LAYER_LAND] = 5};
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0.25F * DEPTHS[layer], 8 * DEPTHS[layer]);
    draw_layer(scenery, layer);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

static void use_surfaces(const SceneryDrawing *scenery, const RenderPass *pass, bool is_ground)
{
    pass_use(pass, scenery->surfaces);
    glUniform1i(glGetUniformLocation(scenery->surfaces, "is_ground"), is_ground);
}

static void draw_sky(const SceneryDrawing *scenery, const RenderPass *pass)
{
    const Colour plain =
        scenery->is_built_up ? colour_of(BUILT_UP_COLOUR) : (Colour){0.80F, 0.80F, 0.79F};
    pass_use(pass, scenery->sky);
    glUniform1i(glGetUniformLocation(scenery->sky, "is_grass"),
                scenery->is_outdoors && !scenery->is_built_up);
    glUniform3f(glGetUniformLocation(scenery->sky, "plain"), plain.red, plain.green, plain.blue);
    gl_draw(GL_TRIANGLES, 3, 1);
}

// They leave no depth, so that their triangles cover one another in their own order.
static void draw_paint(const SceneryDrawing *scenery, const RenderPass *pass)
{
    use_surfaces(scenery, pass, true);
    glDepthMask(GL_FALSE);
    draw_on_ground(scenery, LAYER_UNDERLAY);
    draw_on_ground(scenery, LAYER_OVERLAY);
    glDepthMask(GL_TRUE);
}

static void draw_shade(const SceneryDrawing *scenery, const RenderPass *pass)
{
    pass_use(pass, scenery->shade);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    draw_layer(scenery, LAYER_SHADE);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void scenery_draw(const SceneryDrawing *scenery, const RenderPass *pass)
{
    static const SceneLayer DOWNWARD[] = {LAYER_MARKS, LAYER_FLOOR, LAYER_WATER, LAYER_LAND};
    use_surfaces(scenery, pass, false);
    draw_layer(scenery, LAYER_CHAIR);
    draw_layer(scenery, LAYER_SOLID);
    draw_layer(scenery, LAYER_SHELL);
    use_surfaces(scenery, pass, true);
    for (size_t i = 0; i < COUNT_OF(DOWNWARD); i++)
        draw_on_ground(scenery, DOWNWARD[i]);
    draw_sky(scenery, pass);
    draw_paint(scenery, pass);
    draw_shade(scenery, pass);
}
