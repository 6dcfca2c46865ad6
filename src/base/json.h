// Reads JSON where it lies, and writes its strings. A value is a slice of the text. Every function
// is safe on any bytes, and gives right answers on text that json_check has passed.
#ifndef THRONG_BASE_JSON_H
#define THRONG_BASE_JSON_H

#include "base/text.h"

enum { MAX_JSON_DEPTH = 64 };

// Empty for a value that is absent.
typedef Slice Json;

// NaN and Infinity pass, since Python writes them. The message names the line and the column.
MUST_USE bool json_check(Slice text, const char *name, Error *error);

// The value with which the text starts.
Json json_value(Slice text);

static inline bool json_is_object(Json value)
{
    return value.length > 0 && value.start[0] == '{';
}

static inline bool json_is_list(Json value)
{
    return value.length > 0 && value.start[0] == '[';
}

// Whether it is absent or null.
bool json_is_nothing(Json value);

// An object's member. The name is compared as it is written.
Json json_member(Json object, const char *name);

// The first that is there and not null, of names that end with NULL.
Json json_first_member(Json object, const char *const *names);
#define JSON_ANY_MEMBER(object, ...) json_first_member(object, (const char *[]){__VA_ARGS__, NULL})

// A list's items in turn, and then an absent value.
Json json_first(Json list);
Json json_next(Json list, Json item);
size_t json_count(Json list);

// NAN unless it is a finite number, which may be in quotes.
double json_number(Json value);

// A string without its escapes, or a number as it is written. Anything else gives NULL.
const char *json_words(Json value, Pool *pool);

// The line of `text` on which a value starts.
size_t json_line(Slice text, Json value);

// Adds the string in quotes, with U+FFFD for bytes that are not UTF-8.
void json_add_string(Text *out, const char *string);

#endif
