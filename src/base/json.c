#include "base/json.h"

#include "base/encoding.h"
#include "base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_among(char byte, const char *bytes)
{
    return byte != '\0' && strchr(bytes, byte) != NULL;
}

static const char *after_spaces(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r'))
        at++;
    return at;
}

// Where the string that starts at `at` has its closing quote.
static const char *closing_quote(const char *at, const char *end)
{
    for (at++; at < end && *at != '"'; at++)
        at += *at == '\\' && at + 1 < end;
    return at;
}

static Json value_at(const char *at, const char *end)
{
    const char *start = at = after_spaces(at, end);
    if (at < end && !is_among(*at, "\"[{")) {
        while (at < end && !is_among(*at, ",:]} \n\t\r"))
            at++;
        return (Json){start, (size_t)(at - start)};
    }
    for (size_t depth = 0; at < end;) {
        depth += *at == '[' || *at == '{';
        depth -= *at == ']' || *at == '}';
        at = *at == '"' ? closing_quote(at, end) : at;
        at += at < end;
        if (depth == 0)
            break;
    }
    return (Json){start, (size_t)(at - start)};
}

static bool is_written(Json value, const char *word)
{
    return value.length == strlen(word) && memcmp(value.start, word, value.length) == 0;
}

Json json_value(Slice text)
{
    return value_at(text.start, text.start + text.length);
}

bool json_is_nothing(Json value)
{
    return value.length == 0 || is_written(value, "null");
}

// The value after `item` and the separator.
static Json value_after(Json whole, Json item, char separator)
{
    const char *end = whole.start + whole.length;
    const char *at = after_spaces(item.start + item.length, end);
    return at < end && *at == separator ? value_at(at + 1, end) : (Json){end, 0};
}

Json json_member(Json object, const char *name)
{
    if (!json_is_object(object))
        return (Json){object.start, 0};
    const size_t length = strlen(name);
    Json key = value_at(object.start + 1, object.start + object.length);
    while (key.length > 0) {
        const Json value = value_after(object, key, ':');
        if (key.length == length + 2 && memcmp(key.start + 1, name, length) == 0)
            return value;
        key = value_after(object, value, ',');
    }
    return key;
}

Json json_first_member(Json object, const char *const *names)
{
    for (; *names != NULL; names++) {
        const Json value = json_member(object, *names);
        if (!json_is_nothing(value))
            return value;
    }
    return (Json){object.start, 0};
}

Json json_first(Json list)
{
    return json_is_list(list) ? value_at(list.start + 1, list.start + list.length)
                              : (Json){list.start, 0};
}

Json json_next(Json list, Json item)
{
    return value_after(list, item, ',');
}

size_t json_count(Json list)
{
    size_t count = 0;
    for (Json item = json_first(list); item.length > 0; item = json_next(list, item))
        count++;
    return count;
}

double json_number(Json value)
{
    char digits[128];
    double number = NAN;
    if (value.length > 2 && value.start[0] == '"')
        value = (Json){value.start + 1, value.length - 2};
    if (value.length == 0 || value.length >= sizeof digits)
        return NAN;
    memcpy(digits, value.start, value.length);
    digits[value.length] = '\0';
    return number_parse(digits, &number) ? number : NAN;
}

// Of \uXXXX; 0 if that is not there.
static uint32_t escaped_unit(const char *at, const char *end)
{
    char digits[5] = "";
    if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
        return 0;
    memcpy(digits, at + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? (uint32_t)strtoul(digits, NULL, 16) : 0;
}

// Adds the character of one \uXXXX or of a pair, as UTF-8, and returns where they end.
static const char *add_escaped_character(Text *words, const char *at, const char *end)
{
    uint32_t code = escaped_unit(at, end);
    at += end - at < 6 ? 2 : 6;
    const uint32_t low = escaped_unit(at, end);
    if (code >> 10 == 0x36 && low >> 10 == 0x37) {
        code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
        at += 6;
    } else if (code == 0 || code >> 11 == 0x1b) {
        code = 0xfffd;
    }
    static const uint32_t LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    const uint32_t more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text_print(words, "%c", (int)(LEADS[more] | code >> 6 * more));
    for (uint32_t i = more; i-- > 0;)
        text_print(words, "%c", (int)(0x80 | (code >> 6 * i & 0x3f)));
    return at;
}

const char *json_words(Json value, Pool *pool)
{
    if (value.length < 2 || value.start[0] != '"')
        return isnan(json_number(value)) ? NULL
                                         : pool_print(pool, "%.*s", (int)value.length, value.start);
    static const char LETTERS[] = "bfnrt";
    Text words = {0};
    const char *end = value.start + value.length - 1;
    for (const char *at = value.start + 1; at < end;) {
        if (*at != '\\' || at + 1 == end) {
            text_add(&words, at++, 1);
        } else if (at[1] == 'u') {
            at = add_escaped_character(&words, at, end);
        } else {
            const char *letter = is_among(at[1], LETTERS) ? strchr(LETTERS, at[1]) : NULL;
            text_add(&words, letter != NULL ? &"\b\f\n\r\t"[letter - LETTERS] : at + 1, 1);
            at += 2;
        }
    }
    return words.bytes != NULL ? pool_adopt(pool, words.bytes) : "";
}

size_t json_line(Slice text, Json value)
{
    size_t line = 1;
    for (const char *at = text.start; at < value.start; at++)
        line += *at == '\n';
    return line;
}

typedef struct {
    const char *at, *end;
    const char *expected; // where it stopped; NULL if it went too deep
} JsonChecker;

static bool take_byte(JsonChecker *checker, char byte, const char *expected)
{
    checker->at = after_spaces(checker->at, checker->end);
    checker->expected = expected;
    const bool is_there = checker->at < checker->end && *checker->at == byte;
    checker->at += is_there;
    return is_there;
}

static bool take_string(JsonChecker *checker, const char *expected)
{
    if (!take_byte(checker, '"', expected))
        return false;
    checker->at = closing_quote(checker->at - 1, checker->end);
    return take_byte(checker, '"', "a closing quote");
}

static bool take_scalar(JsonChecker *checker)
{
    static const char *const WORDS[] = {"true", "false", "null", "NaN", "Infinity", "-Infinity"};
    const Json value = value_at(checker->at, checker->end);
    if (value.length > 0 && value.start[0] == '"')
        return take_string(checker, "a string");
    bool is_valid = !isnan(json_number(value));
    for (size_t i = 0; !is_valid && i < COUNT_OF(WORDS); i++)
        is_valid = is_written(value, WORDS[i]);
    checker->at = value.start + (is_valid ? value.length : 0);
    checker->expected = "a number, a string in double quotes, a list or an object";
    return is_valid;
}

static bool take_name(JsonChecker *checker)
{
    return take_string(checker, "a name in double quotes") && take_byte(checker, ':', "':'");
}

static bool take_comma(JsonChecker *checker, char closer)
{
    return take_byte(checker, ',', closer == '}' ? "',' or '}'" : "',' or ']'");
}

static bool take_document(JsonChecker *checker)
{
    char closers[MAX_JSON_DEPTH];
    size_t depth = 0;
    for (;;) {
        if (depth > 0 && closers[depth - 1] == '}' && !take_name(checker))
            return false;
        const bool is_object = take_byte(checker, '{', NULL);
        if (is_object || take_byte(checker, '[', NULL)) {
            if (depth == MAX_JSON_DEPTH)
                return false;
            closers[depth] = is_object ? '}' : ']';
            if (!take_byte(checker, closers[depth], NULL)) {
                depth++;
                continue;
            }
        } else if (!take_scalar(checker)) {
            return false;
        }
        while (depth > 0 && take_byte(checker, closers[depth - 1], NULL))
            depth--;
        if (depth == 0)
            return true;
        if (!take_comma(checker, closers[depth - 1]))
            return false;
    }
}

bool json_check(Slice text, const char *name, Error *error)
{
    JsonChecker checker = {text.start, text.start + text.length, NULL};
    if (take_document(&checker)) {
        checker.at = after_spaces(checker.at, checker.end);
        checker.expected = "the end of the file";
        if (checker.at == checker.end)
            return true;
    }
    const char *line_start = checker.at;
    while (line_start > text.start && line_start[-1] != '\n')
        line_start--;
    if (checker.expected == NULL)
        error_set(error, FAULT_DATA, "lists and objects are nested deeper than the limit of %d",
                  MAX_JSON_DEPTH);
    else if (checker.at == checker.end)
        error_set(error, FAULT_DATA, "the JSON is cut short; write or copy the file again");
    else
        error_set(error, FAULT_DATA, "this is not valid JSON: %s should come here",
                  checker.expected);
    return FAIL_AT(error, "%s:%zu:%td", name, json_line(text, (Json){checker.at, 0}),
                   checker.at - line_start + 1);
}

void json_add_string(Text *out, const char *string)
{
    Text valid = text_valid_utf8(string);
    text_print(out, "\"");
    for (const char *at = text_string(&valid); *at != '\0'; at++) {
        if (*at == '"' || *at == '\\' || (unsigned char)*at < ' ')
            text_print(out, "\\u%04x", (unsigned)*at);
        else
            text_add(out, at, 1);
    }
    text_print(out, "\"");
    text_free(&valid);
}
