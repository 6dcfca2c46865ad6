#include "base/text.h"

#include "base/hash.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *make_room(Text *text, size_t extra)
{
    if (text->length + extra >= text->capacity)
        text->bytes = memory_reserve(text->bytes, &text->capacity, text->length + extra + 1, 1);
    return text->bytes + text->length;
}

void text_add(Text *text, const char *bytes, size_t length)
{
    char *end = make_room(text, length);
    if (length > 0)
        memcpy(end, bytes, length);
    end[length] = '\0';
    text->length += length;
}

void text_print_list(Text *text, const char *format, va_list arguments)
{
    char *printed = NULL;
    const int length = vasprintf(&printed, format, arguments);
    text_add(text, printed, length > 0 ? (size_t)length : 0);
    if (length >= 0)
        free(printed);
}

void text_print(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_print_list(text, format, arguments);
    va_end(arguments);
}

const char *pool_print(Pool *pool, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_print_list(&text, format, arguments);
    va_end(arguments);
    return pool_adopt(pool, text.bytes);
}

void text_free(Text *text)
{
    free(text->bytes);
    *text = (Text){0};
}

const char *text_string(const Text *text)
{
    return text->bytes != NULL ? text->bytes : "";
}

static bool is_plain_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static bool is_no_break_space(const char *at)
{
    return at[0] == '\xc2' && at[1] == '\xa0';
}

Slice text_trimmed(const char *start, size_t length)
{
    const char *end = start + length;
    while (start < end) {
        if (is_plain_space(*start))
            start++;
        else if (end - start >= 2 && is_no_break_space(start))
            start += 2;
        else
            break;
    }
    while (start < end) {
        if (is_plain_space(end[-1]))
            end--;
        else if (end - start >= 2 && is_no_break_space(end - 2))
            end -= 2;
        else
            break;
    }
    return (Slice){start, (size_t)(end - start)};
}

char *text_trim_in_place(char *string)
{
    const Slice kept = text_trimmed(string, strlen(string));
    char *start = string + (kept.start - string);
    start[kept.length] = '\0';
    return start;
}

// By rule and not by towlower(), whose answer depends on the locales that a machine has.
static uint32_t lower_case(uint32_t code)
{
    if ((code >= 'A' && code <= 'Z') || (code >= 0xc0 && code <= 0xde && code != 0xd7) ||
        (code >= 0x391 && code <= 0x3ab) || (code >= 0x410 && code <= 0x42f))
        return code + 0x20;
    if (code >= 0x400 && code <= 0x40f)
        return code + 0x50;
    if ((code >= 0x100 && code <= 0x137) || (code >= 0x14a && code <= 0x177))
        return code | 1;
    if ((code >= 0x139 && code <= 0x148) || (code >= 0x179 && code <= 0x17e))
        return code + (code & 1);
    return code;
}

// Consumes one letter. Longer characters have no case here, so they go a byte at a time.
static uint32_t take_lower_case(Slice *slice)
{
    const unsigned char *bytes = (const unsigned char *)slice->start;
    const size_t size = (bytes[0] & 0xe0) == 0xc0 && slice->length > 1 ? 2 : 1;
    slice->start += size;
    slice->length -= size;
    if (size == 2)
        return lower_case((bytes[0] & 0x1fU) << 6 | (bytes[1] & 0x3fU));
    return bytes[0] < 0x80 ? lower_case(bytes[0]) : 0x10000U + bytes[0];
}

// macOS writes an accented letter as the plain one and a separate accent. 0 if we know no such
// letter.
static uint32_t with_accent(uint32_t letter, uint32_t accent)
{
    static const struct {
        uint32_t accent;
        const uint_least32_t *pairs; // a plain letter, then the same with the accent
    } ACCENTS[] = {{0x300, U"aàeèiìoòuù"},
                   {0x301, U"aácćeéiílĺnńoórŕsśuúyýzź"},
                   {0x302, U"aâcĉeêgĝhĥiîjĵoôsŝuûwŵyŷ"},
                   {0x303, U"aãiĩnñoõuũ"},
                   {0x304, U"aāeēiīoōuū"},
                   {0x306, U"aăeĕgğiĭoŏuŭ"},
                   {0x307, U"cċeėgġzż"},
                   {0x308, U"aäeëiïoöuüyÿ"},
                   {0x30a, U"aåuů"},
                   {0x30b, U"oőuű"},
                   {0x30c, U"cčdďeělľnňrřsštťzž"},
                   {0x327, U"cçgģkķlļnņrŗsştţ"},
                   {0x328, U"aąeęiįuų"}};
    for (size_t i = 0; i < COUNT_OF(ACCENTS); i++) {
        for (const uint_least32_t *pair = ACCENTS[i].pairs;
             ACCENTS[i].accent == accent && *pair != 0; pair += 2) {
            if (pair[0] == letter)
                return pair[1];
        }
    }
    return 0;
}

static uint32_t take_folded(Slice *slice)
{
    const uint32_t letter = take_lower_case(slice);
    Slice rest = *slice;
    const uint32_t joined =
        rest.length > 1 && *rest.start == '\xcc' ? with_accent(letter, take_lower_case(&rest)) : 0;
    *slice = joined != 0 ? rest : *slice;
    return joined != 0 ? joined : letter;
}

bool slice_same_name(Slice a, Slice b)
{
    while (a.length > 0 && b.length > 0) {
        if (take_folded(&a) != take_folded(&b))
            return false;
    }
    return a.length == b.length;
}

uint64_t slice_name_hash(Slice name)
{
    uint64_t hash = HASH_START;
    while (name.length > 0)
        hash = hash_add(hash, &(uint32_t){take_folded(&name)}, sizeof(uint32_t));
    return hash;
}

bool text_same_name(const char *a, const char *b)
{
    // Most names differ in their first letter.
    if (*a >= 'a' && *a <= 'z' && *b >= 'a' && *b <= 'z' && *a != *b)
        return false;
    return slice_same_name(text_trimmed(a, strlen(a)), text_trimmed(b, strlen(b)));
}

size_t text_width(const char *string)
{
    size_t width = 0;
    for (const unsigned char *c = (const unsigned char *)string; *c != '\0'; c++)
        width += (*c & 0xc0) != 0x80;
    return width;
}

void words_split(const char *list, Words *words, Pool *pool)
{
    char *item = pool_copy(pool, list);
    char *end = item;
    bool is_quoted = false;
    for (const char *c = list;; c++) {
        if (*c == '"') {
            is_quoted = !is_quoted;
        } else if (*c != '\0' && (*c != ',' || is_quoted)) {
            *end++ = *c;
        } else {
            *end++ = '\0';
            LIST_PUSH(*words, text_trim_in_place(item));
            item = end;
            if (*c == '\0')
                return;
        }
    }
}

const char *shell_quoted(const char *word, Pool *pool)
{
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@";
    if (*word != '\0' && word[strspn(word, PLAIN)] == '\0')
        return pool_copy(pool, word);
    Text quoted = {0};
    text_print(&quoted, "'");
    for (const char *c = word; *c != '\0'; c++)
        text_add(&quoted, *c == '\'' ? "'\\''" : c, *c == '\'' ? 4 : 1);
    text_print(&quoted, "'");
    return pool_adopt(pool, quoted.bytes);
}
