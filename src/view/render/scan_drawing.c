#include "view/render/scan_drawing.h"

#include "view/scenery/scene_scan.h"

#include <float.h>
#include <stdlib.h>

enum { WALL_MAP_SIDE = 256 };

static const float WALL_MAP_MARGIN = 1; // m round the floor

// Which walls are left out. The shaders repeat the order.
typedef enum { CUT_NO_WALLS, CUT_NEAR_WALLS, CUT_ALL_WALLS } WallCut;

// clang-format off
static const char MESH_VERTEX[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 outward;
    layout(location = 2) in vec2 place;
    layout(location = 3) in vec4 paint;
    out vec3 at, normal;
    out vec2 uv;
    out vec4 colour;
    void main() {
        at = position;
        normal = outward;
        uv = place;
        colour = paint;
        gl_Position = to_clip * vec4(at, 1.0);
    }
);

// `dot_pixels` is a dot's width where the picture is two metres high.
static const char DOT_VERTEX[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 paint;
    uniform float dot_pixels;
    out vec3 at, colour;
    void main() {
        at = position;
        colour = paint;
        gl_Position = to_clip * vec4(at, 1.0);
        float focal = length(vec3(to_clip[0].y, to_clip[1].y, to_clip[2].y));
        gl_PointSize = clamp(dot_pixels * focal / max(gl_Position.w, 0.01), 2.5, 96.0);
    }
);

// A wall is what stands within 0.15 m of the floor's edge or beyond it. It stays up to the height of
// a table, so that a bed or a desk against it stays whole.
static const char CUTAWAY[] = GLSL(
    uniform sampler2D walls;
    uniform vec4 wall_box;
    uniform float cut_height;
    uniform int wall_cut;
    bool is_cut(vec3 at) {
        vec3 wall = textureLod(walls, (at.xy - wall_box.xy) / wall_box.zw, 0.0).xyz;
        bool is_near = wall_cut == 2 || (wall_cut == 1 && dot(eye.xy - at.xy, wall.xy) < -0.3);
        return at.z > cut_height || (is_near && wall.z < 0.15 && at.z > 0.8);
    }
);

static const char MESH_SURFACE[] = GLSL(
    uniform sampler2D image;
    in vec3 at, normal;
    in vec2 uv;
    in vec4 colour;
    vec3 surface() {
        vec4 texel = texture(image, uv);
        if ((colour.a < 1.5 && colour.a * texel.a < 0.5) || is_cut(at))
            discard;
        vec3 light = max(colour.rgb * texel.rgb, 0.0);
        return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
    }
);

// Baked colours stay as they are, but for a faint shadow that sets the people on the floor.
static const char BAKED[] = GLSL(
    out vec4 pixel;
    vec4 baked(vec3 srgb, vec3 at) {
        return vec4(srgb * mix(0.8, 1.0, sunlight(at, sun)), 1.0);
    }
);

static const char BAKED_FRAGMENT[] = "void main() { pixel = baked(surface(), at); }";

static const char LIT_FRAGMENT[] = GLSL(
    out vec4 pixel;
    void main() { pixel = lit(surface(), at, normalize(gl_FrontFacing ? normal : -normal)); }
);

static const char DOT_FRAGMENT[] = GLSL(
    in vec3 at, colour;
    void main() {
        if (is_cut(at) || length(gl_PointCoord - 0.5) > 0.58)
            discard;
        pixel = baked(colour, at);
    }
);
// clang-format on

static Vec2 wall_map_low(const SceneMesh *scene)
{
    return vec_sub(scene->floor.low, (Vec2){WALL_MAP_MARGIN, WALL_MAP_MARGIN});
}

static Vec2 wall_map_size(const SceneMesh *scene)
{
    return vec_step(vec_sub(scene->floor.high, scene->floor.low),
                    (Vec2){WALL_MAP_MARGIN, WALL_MAP_MARGIN}, 2);
}

// The distance is negative off the floor.
static Vec3 way_in(const SceneMesh *scene, Vec2 at, float limit)
{
    Vec2 nearest = at;
    const float distance = edge_grid_clearance(&scene->walls, at, limit, &nearest);
    const float sense = scene_is_walkable(scene, at) ? 1 : -1;
    return vec3_scale(vec3_at(vec_unit_or(vec_sub(at, nearest), (Vec2){0, 0}), distance), sense);
}

static GLuint create_wall_map(const SceneMesh *scene)
{
    const Vec2 low = wall_map_low(scene);
    const Vec2 size = wall_map_size(scene);
    Vec3 *texels = NEW(Vec3, (size_t)WALL_MAP_SIDE * WALL_MAP_SIDE);
    for (size_t row = 0; row < WALL_MAP_SIDE; row++) {
        for (size_t column = 0; column < WALL_MAP_SIDE; column++) {
            const Vec2 offset = {size.x * ((float)column + 0.5F), size.y * ((float)row + 0.5F)};
            texels[row * WALL_MAP_SIDE + column] =
                way_in(scene, vec_step(low, offset, 1.0F / WALL_MAP_SIDE), vec_length(size));
        }
    }
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_WALLS);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB16F, WALL_MAP_SIDE, WALL_MAP_SIDE, 0, GL_RGB, GL_FLOAT,
                 texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    free(texels);
    return texture;
}

bool scan_drawing_create(RoomScanDrawing *drawing, const SceneMesh *scene, Error *error)
{
    const SceneScan *scan = scene->scan;
    drawing->scene = scene;
    if (scan == NULL)
        return true;
    drawing->walls = create_wall_map(scene);
    if (scan->mesh == NULL) {
        drawing->dots =
            gl_mesh(scan->dots, scan->dot_count * sizeof(ScanDot), (const GLint[]){3, 3, 0});
        return gl_program(GLSL_PARTS(PASS_GLSL, DOT_VERTEX),
                          GLSL_PARTS(PASS_GLSL, LIGHT_GLSL, CUTAWAY, BAKED, DOT_FRAGMENT),
                          &drawing->surfaces, error);
    }
    const char *const *vertex = GLSL_PARTS(PASS_GLSL, MESH_VERTEX);
    return gl_program(vertex,
                      GLSL_PARTS(PASS_GLSL, LIGHT_GLSL, CUTAWAY, MESH_SURFACE,
                                 scan->is_baked ? BAKED : "",
                                 scan->is_baked ? BAKED_FRAGMENT : LIT_FRAGMENT),
                      &drawing->surfaces, error) &&
           (scan->is_baked ||
            gl_program(vertex,
                       GLSL_PARTS(PASS_GLSL, CUTAWAY, MESH_SURFACE, "void main() { surface(); }"),
                       &drawing->shadows, error)) &&
           textured_create(&drawing->mesh, scan->mesh, error);
}

void scan_drawing_free(RoomScanDrawing *drawing)
{
    textured_free(&drawing->mesh);
    gl_mesh_free(&drawing->dots);
    glDeleteProgram(drawing->surfaces);
    glDeleteProgram(drawing->shadows);
    glDeleteTextures(1, &drawing->walls);
}

// As in a guessed room, the walls and the ceiling cast no shadow.
static void set_cutaway(const RoomScanDrawing *drawing, GLuint program, Vec3 eye,
                        bool is_for_shadow)
{
    const SceneMesh *scene = drawing->scene;
    const bool is_open = is_for_shadow || !scene_scan_encloses(scene, eye);
    const WallCut cut = !is_open || scene->is_outdoors ? CUT_NO_WALLS
                        : is_for_shadow                ? CUT_ALL_WALLS
                                                       : CUT_NEAR_WALLS;
    const Vec2 low = wall_map_low(scene);
    const Vec2 size = wall_map_size(scene);
    glActiveTexture(GL_TEXTURE0 + UNIT_WALLS);
    glBindTexture(GL_TEXTURE_2D, drawing->walls);
    glUniform1i(glGetUniformLocation(program, "walls"), UNIT_WALLS);
    glUniform4f(glGetUniformLocation(program, "wall_box"), low.x, low.y, size.x, size.y);
    glUniform1i(glGetUniformLocation(program, "wall_cut"), (GLint)cut);
    glUniform1f(glGetUniformLocation(program, "cut_height"),
                is_open ? min_float(scene->scan->cut_height, FLT_MAX) : FLT_MAX);
}

void scan_drawing_draw(const RoomScanDrawing *drawing, const RenderPass *pass, bool is_for_shadow)
{
    const SceneScan *scan = drawing->scene->scan;
    if (scan == NULL || (is_for_shadow && scan->is_baked))
        return;
    const GLuint program = is_for_shadow ? drawing->shadows : drawing->surfaces;
    pass_use(pass, program);
    set_cutaway(drawing, program, pass->eye, is_for_shadow);
    if (scan->mesh != NULL) {
        glUniform1i(glGetUniformLocation(program, "image"), UNIT_IMAGE);
        textured_draw(&drawing->mesh, 1);
        return;
    }
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    glUniform1f(glGetUniformLocation(program, "dot_pixels"),
                scan->dot_size * (float)viewport[3] / 2);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBindVertexArray(drawing->dots.array);
    gl_draw(GL_POINTS, scan->dot_count, 1);
    glDisable(GL_PROGRAM_POINT_SIZE);
}
