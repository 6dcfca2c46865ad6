// Key tables. One table drives a section's parsing, checking, listing and storing.
#ifndef THRONG_BASE_CONFIG_KEY_H
#define THRONG_BASE_CONFIG_KEY_H

#include "base/text.h"

#include <stdint.h>

typedef enum {
    KEY_REAL,   // double, NAN when not given
    KEY_COUNT,  // uint32_t
    KEY_SEED,   // uint64_t
    KEY_SWITCH, // bool
    KEY_CHOICE, // an enum whose values are indices into `choices`
    KEY_WORD,   // const char *, NULL when not given
    KEY_FILE,   // const char *, a path that can be opened; NULL when not given
} KeyType;

// Tables of keys give the first fields by position, so those keep their order.
typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding)
    const char *name;
    KeyType type;
    size_t offset;        // of the value, in the section's struct
    const char *fallback; // the default as it would be typed; NULL if the key may stay unset
    double low, high;     // inclusive, for reals and counts; for files `high` is the size in MiB
    const char *unit;
    const char *const *choices; // ends with NULL
    const char *source;         // of the default: a paper, or NULL for our own choice
    const char *help;
    const char *scale; // what the numbers mean, for the message about a wrong one; or NULL
    const char *label; // as on an axis, without the unit; NULL if the name reads well enough
    // The default in edition 1 and in the styles of version 0.2.0, if that differs; or NULL.
    const char *older_fallback;
} Key;

typedef struct {
    const char *name;
    const Key *keys;
    size_t key_count;
    size_t size; // of the struct that the keys fill
} Section;

// A key whose name starts with this is set for one named row of a table, as in "adults.share".
#define ROW_KEY_PREFIX "NAME."

// What follows that prefix; NULL for an ordinary key.
const char *key_row_column(const Key *key);

// Whether `typed` names this key, whatever its letter case.
bool key_is_named(const Key *key, const char *typed);

// The key's name in its own spelling, after the name of the row in `typed` if it has one.
const char *key_spelling(const Key *key, const char *typed, Pool *pool);

// Checks `text` and stores it in `values`. A word or file keeps pointing to `text`.
MUST_USE bool key_parse(const Key *key, const char *text, void *values, Error *error);

// Stores the default in zeroed `values`, or marks the key as not given.
MUST_USE bool key_parse_default(const Key *key, void *values, Error *error);

// Adds the stored value as it would be typed; of a file, only the name without its folders. Adds
// nothing for a key that was not given.
void key_print_value(const Key *key, const void *values, Text *out);

// Adds the line "NAME = VALUE", unless the key was not given.
void key_print_line(const Key *key, const void *values, Text *out);

// Adds what the key accepts, such as "0.01 to 1" or "leave, stay".
void key_print_range(const Key *key, Text *out);

// "Time gap" for time_gap.
const char *name_as_words(const char *name, Pool *pool);

// The label, or else the name as words.
const char *key_label(const Key *key, Pool *pool);

// The value of a KEY_WORD or KEY_FILE.
const char *key_string(const Key *key, const void *values);

#endif
