#include "view/render/font.h"

#include "base/embed.h"
#include "base/memory.h"
#include "experiment/study/panel_letters.h"

#include <stb/stb_truetype.h>
#include <stdbool.h>
#include <stdlib.h>

EMBED_FILE(TYPEFACE, FONT_FILE);

enum { LINE_PIXELS = 36, PADDING = 4 };

Font *font_create(void)
{
    const float ascent = 0.8F;
    const void *typeface = TYPEFACE;
    Font *font = NEW(Font, 1);
    stbtt_packedchar *packed = NEW(stbtt_packedchar, GLYPH_COUNT);
    stbtt_pack_context packer;
    stbtt_PackBegin(&packer, font->atlas, ATLAS_SIZE, ATLAS_SIZE, 0, PADDING, NULL);
    for (size_t i = 0; i < COUNT_OF(PANEL_LETTERS); i++)
        stbtt_PackFontRange(&packer, typeface, 0, LINE_PIXELS, PANEL_LETTERS[i].first,
                            PANEL_LETTERS[i].last - PANEL_LETTERS[i].first + 1,
                            packed + PANEL_LETTERS[i].first);
    stbtt_PackEnd(&packer);
    for (int code = 0; code < GLYPH_COUNT; code++) {
        Vec2 pen = {0, ascent * LINE_PIXELS};
        stbtt_aligned_quad quad;
        stbtt_GetPackedQuad(packed, ATLAS_SIZE, ATLAS_SIZE, code, &pen.x, &pen.y, &quad, 0);
        font->glyphs[code] = (Glyph){{quad.x0 / LINE_PIXELS, quad.y0 / LINE_PIXELS},
                                     {quad.x1 / LINE_PIXELS, quad.y1 / LINE_PIXELS},
                                     pen.x / LINE_PIXELS,
                                     {quad.s0, quad.t0},
                                     {quad.s1, quad.t1}};
    }
    free(packed);
    return font;
}

const Glyph *font_next_glyph(const Font *font, const char **text)
{
    const uint8_t lead = (uint8_t) * (*text)++;
    uint32_t code = lead < 0x80 ? lead : lead & 0x1fU;
    int followers = 0;
    for (; (**text & 0xc0) == 0x80; followers++)
        code = code << 6 | (*(*text)++ & 0x3f);
    const bool is_known = followers <= 1 && code < GLYPH_COUNT && font->glyphs[code].advance > 0;
    return &font->glyphs[is_known ? code : '?'];
}
