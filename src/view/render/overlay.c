#include "view/render/overlay.h"

#include "view/render/font.h"
#include "view/render/light.h"

#include <stdlib.h>
#include <string.h>

enum { DISC_SIDES = 16 };

typedef struct {
    Vec2 at, in_atlas; // the second is negative for a plain rectangle
    Colour colour;
    float opacity;
} OverlayVertex;

struct Overlay {
    Font *font;
    GlMesh mesh;
    GLuint program, atlas;
    LIST(OverlayVertex) vertices;
};

// clang-format off
static const char VERTEX[] = GLSL(
    layout(location = 0) in vec4 places;
    layout(location = 1) in vec4 paint;
    uniform mat4 to_clip;
    out vec2 in_atlas;
    out vec4 colour;
    void main() {
        in_atlas = places.zw;
        colour = paint;
        gl_Position = to_clip * vec4(places.xy, 0.0, 1.0);
    }
);

// Letters drawn larger than the atlas holds them get their edges narrowed back to a pixel.
static const char FRAGMENT[] = GLSL(
    uniform sampler2D atlas;
    in vec2 in_atlas;
    in vec4 colour;
    out vec4 pixel;
    void main() {
        float ink = texture(atlas, in_atlas, -0.6).r;
        vec2 texel = in_atlas * vec2(textureSize(atlas, 0));
        float enlargement = 1.0 / max(max(length(dFdx(texel)), length(dFdy(texel))), 0.1);
        ink = clamp((ink - 0.5) * max(enlargement, 1.0) + 0.5, 0.0, 1.0);
        pixel = vec4(colour.rgb, colour.a * (in_atlas.x < 0.0 ? 1.0 : ink));
    }
);
// clang-format on

Overlay *overlay_create(Error *error)
{
    Overlay *overlay = NEW(Overlay, 1);
    overlay->mesh = gl_mesh(NULL, 0, (const GLint[]){4, 4, 0});
    overlay->font = font_create();
    glGenTextures(1, &overlay->atlas);
    glActiveTexture(GL_TEXTURE0 + UNIT_GLYPHS);
    glBindTexture(GL_TEXTURE_2D, overlay->atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIZE, ATLAS_SIZE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 overlay->font->atlas);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    if (gl_program(GLSL_PARTS(VERTEX), GLSL_PARTS(FRAGMENT), &overlay->program, error))
        return overlay;
    overlay_destroy(overlay);
    return NULL;
}

void overlay_destroy(Overlay *overlay)
{
    if (overlay == NULL)
        return;
    gl_mesh_free(&overlay->mesh);
    glDeleteProgram(overlay->program);
    glDeleteTextures(1, &overlay->atlas);
    free(overlay->font);
    free(overlay->vertices.items);
    free(overlay);
}

static void add_quad(Overlay *overlay, Vec2 low, Vec2 high, const Glyph *glyph, Colour colour,
                     float opacity)
{
    static const int CORNERS[] = {0, 1, 2, 2, 1, 3};
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        const bool is_right = CORNERS[i] & 1;
        const bool is_lower = CORNERS[i] & 2;
        const Vec2 at = {is_right ? high.x : low.x, is_lower ? high.y : low.y};
        const Vec2 in_atlas = {is_right ? glyph->atlas_high.x : glyph->atlas_low.x,
                               is_lower ? glyph->atlas_high.y : glyph->atlas_low.y};
        LIST_PUSH(overlay->vertices, (OverlayVertex){at, in_atlas, colour, opacity});
    }
}

void overlay_add_rectangle(Overlay *overlay, Rectangle rectangle, Colour colour, float opacity)
{
    static const Glyph SOLID = {.atlas_low = {-1, -1}, .atlas_high = {-1, -1}};
    add_quad(overlay, (Vec2){rectangle.x, rectangle.y},
             (Vec2){rectangle.x + rectangle.width, rectangle.y + rectangle.height}, &SOLID, colour,
             opacity);
}

void overlay_add_disc(Overlay *overlay, Vec2 centre, float radius, Colour colour)
{
    for (int side = 0; side < DISC_SIDES; side++) {
        for (int corner = 0; corner < 3; corner++) {
            const Vec2 outward = vec_at_degrees(360.0 * (side + corner) / DISC_SIDES);
            const Vec2 at = vec_step(centre, outward, corner < 2 ? radius : 0);
            LIST_PUSH(overlay->vertices, (OverlayVertex){at, {-1, -1}, colour, 1});
        }
    }
}

// A word processor's quotes, dashes and spaces, which the atlas lacks, are drawn as plain ones.
static const Glyph *next_glyph(const Font *font, const char **text)
{
    static const char *const PLAIN[][2] = {
        {"\u2018", "'"},  {"\u2019", "'"},  {"\u201a", ","}, {"\u201c", "\""},
        {"\u201d", "\""}, {"\u201e", "\""}, {"\u2010", "-"}, {"\u2011", "-"},
        {"\u2013", "-"},  {"\u2014", "-"},  {"\u2212", "-"}, {"\u2022", "·"},
        {"\u2026", "."},  {"\u2009", " "},  {"\u202f", " "}, {"\t", " "}};
    for (size_t i = 0; (**text < ' ' || **text > '~') && i < COUNT_OF(PLAIN); i++) {
        const size_t length = strlen(PLAIN[i][0]);
        if (strncmp(*text, PLAIN[i][0], length) == 0) {
            const char *plain = PLAIN[i][1];
            *text += length;
            return font_next_glyph(font, &plain);
        }
    }
    return font_next_glyph(font, text);
}

void overlay_add_span(Overlay *overlay, Vec2 corner, float size, Colour colour, const char *text,
                      size_t length)
{
    for (const char *end = text + length; text < end;) {
        const Glyph *glyph = next_glyph(overlay->font, &text);
        add_quad(overlay, vec_step(corner, glyph->low, size), vec_step(corner, glyph->high, size),
                 glyph, colour, 1);
        corner.x += glyph->advance * size;
    }
}

void overlay_add_text(Overlay *overlay, Vec2 corner, float size, Colour colour, const char *text)
{
    overlay_add_span(overlay, corner, size, colour, text, strlen(text));
}

float overlay_take_character(const Overlay *overlay, const char **text)
{
    return next_glyph(overlay->font, text)->advance;
}

float overlay_text_width(const Overlay *overlay, float size, const char *text)
{
    float width = 0;
    while (*text != '\0')
        width += overlay_take_character(overlay, &text) * size;
    return width;
}

void overlay_flush(Overlay *overlay, mat4 to_clip)
{
    glUseProgram(overlay->program);
    glUniformMatrix4fv(glGetUniformLocation(overlay->program, "to_clip"), 1, GL_FALSE, to_clip[0]);
    glUniform1i(glGetUniformLocation(overlay->program, "atlas"), UNIT_GLYPHS);
    glActiveTexture(GL_TEXTURE0 + UNIT_GLYPHS);
    glBindTexture(GL_TEXTURE_2D, overlay->atlas);
    glBindVertexArray(overlay->mesh.array);
    glBindBuffer(GL_ARRAY_BUFFER, overlay->mesh.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(overlay->vertices.count * sizeof(OverlayVertex)),
                 overlay->vertices.items, GL_STREAM_DRAW);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gl_draw(GL_TRIANGLES, overlay->vertices.count, 1);
    overlay->vertices.count = 0;
}

void overlay_flush_over(Overlay *overlay, const RenderTarget *target)
{
    mat4 to_clip;
    glm_ortho(0, (float)target->width, (float)target->height, 0, -1, 1, to_clip);
    overlay_flush(overlay, to_clip);
}
