#include "view/render/textured.h"

#include <stb/stb_image.h>
#include <stdlib.h>

enum { LARGEST_TEXTURE = 8192 };

// clang-format off
static const char VERTEX_START[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 outward;
    layout(location = 2) in vec2 place;
    layout(location = 3) in vec4 paint;
    out vec3 at, normal;
    out vec2 uv;
    out vec4 colour, dye;
    void finish(vec3 moved, vec3 turned, vec4 dyed) {
        at = moved;
        normal = turned;
        uv = place;
        colour = paint;
        dye = dyed;
        gl_Position = to_clip * vec4(at, 1.0);
    }
);

static const char FRAGMENT_START[] = GLSL(
    uniform sampler2D image;
    uniform float ceiling;
    in vec3 at, normal;
    in vec2 uv;
    in vec4 colour, dye;
    vec3 surface() {
        vec4 texel = texture(image, uv);
        if ((colour.a < 1.5 && colour.a * texel.a < 0.5) || at.z > ceiling)
            discard;
        return colour.rgb * texel.rgb;
    }
);

// Either side of a triangle shows, since models are seldom closed.
static const char SURFACE_FRAGMENT[] = GLSL(
    out vec4 pixel;
    void main() {
        vec3 srgb = mix(pow(max(surface(), 0.0), vec3(1.0 / 2.2)), dye.rgb, dye.a);
        pixel = lit(srgb, at, normalize(gl_FrontFacing ? normal : -normal));
    }
);
// clang-format on

bool textured_programs_create(TexturedPrograms *programs, const char *declarations,
                              const char *vertex, Error *error)
{
    const char *const *parts = GLSL_PARTS(PASS_GLSL, VERTEX_START, declarations, vertex);
    return gl_program(parts, GLSL_PARTS(PASS_GLSL, LIGHT_GLSL, FRAGMENT_START, SURFACE_FRAGMENT),
                      &programs->surfaces, error) &&
           gl_program(parts, GLSL_PARTS(FRAGMENT_START, "void main() { surface(); }"),
                      &programs->shadows, error);
}

void textured_programs_free(TexturedPrograms *programs)
{
    glDeleteProgram(programs->surfaces);
    glDeleteProgram(programs->shadows);
}

GLuint textured_use(const TexturedPrograms *programs, const RenderPass *pass, bool is_for_shadow,
                    float ceiling)
{
    const GLuint program = is_for_shadow ? programs->shadows : programs->surfaces;
    pass_use(pass, program);
    glUniform1i(glGetUniformLocation(program, "image"), UNIT_IMAGE);
    glUniform1f(glGetUniformLocation(program, "ceiling"), ceiling);
    return program;
}

static void fill_texture(const uint8_t *pixels, GLsizei width, GLsizei height)
{
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

static bool load_image(const AssetImage *image, Error *error)
{
    int width = (int)image->width;
    int height = (int)image->height;
    // The size is checked first, since a small file can claim a huge picture.
    if (image->width == 0)
        (void)stbi_info_from_memory(image->bytes, (int)image->size, &width, &height, NULL);
    if (width > LARGEST_TEXTURE || height > LARGEST_TEXTURE)
        return FAIL(error, FAULT_DATA, "the texture '%.100s' is %dx%d; shrink it to %d a side",
                    image->name, width, height, LARGEST_TEXTURE);
    if (image->width > 0) {
        fill_texture(image->bytes, width, height);
        return true;
    }
    uint8_t *pixels =
        stbi_load_from_memory(image->bytes, (int)image->size, &width, &height, NULL, 4);
    if (pixels == NULL)
        return FAIL(error, FAULT_DATA,
                    "the texture '%.100s' is damaged or of an unknown kind; save it as PNG or JPEG",
                    image->name);
    fill_texture(pixels, width, height);
    stbi_image_free(pixels);
    return true;
}

bool textured_create(TexturedDrawing *drawing, const TexturedMesh *source, Error *error)
{
    drawing->source = source;
    drawing->mesh = gl_mesh(source->vertices, source->vertex_count * sizeof(TexturedVertex),
                            (const GLint[]){3, 3, 2, 4, 0});
    glGenBuffers(1, &drawing->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawing->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(source->index_count * sizeof(uint32_t)),
                 source->indices, GL_STATIC_DRAW);
    drawing->textures = NEW(GLuint, source->run_count);
    glGenTextures((GLsizei)source->run_count, drawing->textures);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    for (size_t i = 0; i < source->run_count; i++) {
        glBindTexture(GL_TEXTURE_2D, drawing->textures[i]);
        if (source->runs[i].image == ASSET_NONE)
            fill_texture((const uint8_t[]){255, 255, 255, 255}, 1, 1);
        else if (!load_image(&source->asset->images[source->runs[i].image], error))
            return FAIL_AT(error, "%s", source->path);
    }
    return true;
}

void textured_free(TexturedDrawing *drawing)
{
    if (drawing->source == NULL)
        return;
    gl_mesh_free(&drawing->mesh);
    glDeleteBuffers(1, &drawing->indices);
    glDeleteTextures((GLsizei)drawing->source->run_count, drawing->textures);
    free(drawing->textures);
}

void textured_draw(const TexturedDrawing *drawing, uint32_t instances)
{
    glBindVertexArray(drawing->mesh.array);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    for (size_t i = 0; i < drawing->source->run_count && instances > 0; i++) {
        glBindTexture(GL_TEXTURE_2D, drawing->textures[i]);
        gl_draw_run(drawing->source->runs[i].first, drawing->source->runs[i].count, instances);
    }
}
