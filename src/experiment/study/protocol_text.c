#include "experiment/study/panel_letters.h"
#include "experiment/study/protocol_parts.h"

#include <string.h>

// A typed line break, and what a word processor puts in that the panel's font lacks.
static const char *const REPLACEMENTS[][2] = {
    {"\\n", "\n"},   {"\t", " "},      {"\u00a0", " "},  {"\u202f", " "},  {"\u2018", "'"},
    {"\u2019", "'"}, {"\u201c", "\""}, {"\u201d", "\""}, {"\u201e", "\""}, {"\u2013", "-"},
    {"\u2014", "-"}, {"\u2212", "-"},  {"\u2026", "..."}};

// Text from a Mac or a PDF may have an accent after its letter. Each accent is listed with pairs of
// a letter and the two as one character, from Unicode's decompositions of what the font has.
static const char *const ACCENTS[][2] = {{"\u0300", "AÀEÈIÌOÒUÙaàeèiìoòuùЕЀИЍеѐиѝ"},
                                         {"\u0301", "AÁEÉIÍOÓUÚYÝaáeéiíoóuúyýCĆcćLĹlĺNŃnńRŔrŕ"
                                                    "SŚsśZŹzźΑΆΕΈΗΉΙΊΟΌΥΎΩΏϊΐαάεέηήιίϋΰοόυύωώ"
                                                    "ГЃКЌгѓкќ"},
                                         {"\u0302", "AÂEÊIÎOÔUÛaâeêiîoôuûCĈcĉGĜgĝHĤhĥJĴjĵSŜsŝ"
                                                    "WŴwŵYŶyŷ"},
                                         {"\u0303", "AÃNÑOÕaãnñoõIĨiĩUŨuũ"},
                                         {"\u0304", "AĀaāEĒeēIĪiīOŌoōUŪuū"},
                                         {"\u0306", "AĂaăEĔeĕGĞgğIĬiĭOŎoŏUŬuŭУЎИЙийуў"},
                                         {"\u0307", "CĊcċEĖeėGĠgġIİZŻzż"},
                                         {"\u0308", "AÄEËIÏOÖUÜaäeëiïoöuüyÿYŸΙΪΥΫιϊυϋЕЁІЇеёії"},
                                         {"\u030a", "AÅaåUŮuů"},
                                         {"\u030b", "OŐoőUŰuű"},
                                         {"\u030c", "CČcčDĎdďEĚeěLĽlľNŇnňRŘrřSŠsšTŤtťZŽzž"},
                                         {"\u0327", "CÇcçGĢgģKĶkķLĻlļNŅnņRŖrŗSŞsşTŢtţ"},
                                         {"\u0328", "AĄaąEĘeęIĮiįUŲuų"}};

static size_t character_length(const char *text)
{
    size_t length = 1;
    while (((unsigned char)text[length] & 0xc0) == 0x80)
        length++;
    return length;
}

// Whether the text starts with an accent that the last letter shown can take.
static bool take_accent(const char **text, Text *shown)
{
    for (size_t i = 0; i < COUNT_OF(ACCENTS); i++) {
        if (strncmp(*text, ACCENTS[i][0], strlen(ACCENTS[i][0])) != 0)
            continue;
        for (const char *pair = ACCENTS[i][1]; *pair != '\0';) {
            const size_t plain = character_length(pair);
            const size_t accented = character_length(pair + plain);
            if (shown->length >= plain &&
                memcmp(shown->bytes + shown->length - plain, pair, plain) == 0) {
                shown->length -= plain;
                text_add(shown, pair + plain, accented);
                *text += strlen(ACCENTS[i][0]);
                return true;
            }
            pair += plain + accented;
        }
    }
    return false;
}

// The character is `length` bytes of UTF-8.
static bool can_be_drawn(const char *character, size_t length)
{
    const int lead = (unsigned char)character[0];
    const int code = length == 2 ? (lead & 0x1f) << 6 | ((unsigned char)character[1] & 0x3f) : lead;
    bool is_known = code == '\n';
    for (size_t i = 0; i < COUNT_OF(PANEL_LETTERS); i++)
        is_known |= code >= PANEL_LETTERS[i].first && code <= PANEL_LETTERS[i].last;
    return length <= 2 && is_known;
}

static bool take_character(const char **text, Text *shown, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(REPLACEMENTS); i++) {
        const size_t length = strlen(REPLACEMENTS[i][0]);
        if (strncmp(*text, REPLACEMENTS[i][0], length) == 0) {
            text_add(shown, REPLACEMENTS[i][1], strlen(REPLACEMENTS[i][1]));
            *text += length;
            return true;
        }
    }
    if (take_accent(text, shown))
        return true;
    const size_t length = character_length(*text);
    if (!can_be_drawn(*text, length))
        return FAIL(error, FAULT_DATA,
                    "a panel cannot draw '%.*s'; it has most Latin, Greek and Cyrillic letters, "
                    "so write the text in those",
                    (int)length, *text);
    text_add(shown, *text, length);
    *text += length;
    return true;
}

static size_t count_lines(char *text, size_t columns)
{
    size_t lines = 0;
    for (char *line; (line = strsep(&text, "\n")) != NULL; lines++) {
        size_t used = 0;
        for (const char *word; (word = strsep(&line, " ")) != NULL;) {
            const size_t width = text_width(word);
            const bool wraps = used > 0 && used + width > columns;
            lines += wraps;
            used = (wraps ? 0 : used) + width;
            for (; used > columns; used -= columns)
                lines++;
            used++;
        }
    }
    return lines;
}

bool protocol_fit_text(const char **text, TextRoom room, Pool *pool, Error *error)
{
    if (*text == NULL)
        return true;
    Text shown = {0};
    bool ok = true;
    for (const char *rest = *text; ok && *rest != '\0';)
        ok = take_character(&rest, &shown, error);
    *text = pool_copy(pool, text_string(&shown));
    const size_t lines = count_lines(shown.bytes, room.columns);
    text_free(&shown);
    return ok &&
           (lines <= room.lines ||
            FAIL(
                error, FAULT_DATA,
                "the text takes %zu lines of %zu characters, and there is room for %zu; shorten it",
                lines, room.columns, room.lines));
}
