#include "base/config/key.h"

#include "base/choice.h"
#include "base/input.h"
#include "base/memory.h"
#include "base/number.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

const char *key_row_column(const Key *key)
{
    const size_t length = strlen(ROW_KEY_PREFIX);
    return strncmp(key->name, ROW_KEY_PREFIX, length) == 0 ? key->name + length : NULL;
}

bool key_is_named(const Key *key, const char *typed)
{
    const char *column = key_row_column(key);
    if (column == NULL)
        return text_same_name(key->name, typed);
    const char *dot = strrchr(typed, '.');
    // The name is stored in INI text and in a CSV header.
    return dot != NULL && dot > typed && strpbrk(typed, ",\";#:=[\r\n") == NULL &&
           text_same_name(column, dot + 1);
}

const char *key_spelling(const Key *key, const char *typed, Pool *pool)
{
    const char *column = key_row_column(key);
    const char *dot = strrchr(typed, '.');
    return column != NULL && dot != NULL
               ? pool_print(pool, "%.*s.%s", (int)(dot - typed), typed, column)
               : key->name;
}

static bool parse_in_range(const Key *key, const char *text, double *value, Error *error)
{
    if (!number_parse(text, value)) {
        error_set(error, FAULT_DATA, "'%.60s' is not a number", text);
        if (strchr(text, ',') != NULL)
            error_append(error, "; write one number, with a decimal point and no comma");
        else if (key->unit != NULL)
            error_append(error, "; write the number alone, in %s", key->unit);
        return false;
    }
    if (key->type == KEY_COUNT && *value != floor(*value))
        return FAIL(error, FAULT_DATA, "%.60s is not a whole number", text);
    if (*value < key->low || *value > key->high)
        return FAIL(error, FAULT_DATA, "%.60s is outside the limits of %.15g to %.15g%s%s", text,
                    key->low, key->high, key->unit != NULL ? " " : "",
                    key->unit != NULL ? key->unit : "");
    return true;
}

static bool parse_switch(const char *text, bool *value, Error *error)
{
    static const char *const OFF_THEN_ON[] = {"false", "true", "off", "on", "no", "yes", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(OFF_THEN_ON); i++) {
        if (text_same_name(text, OFF_THEN_ON[i])) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return FAIL(error, FAULT_DATA, "'%.60s' is neither true nor false", text);
}

bool key_parse(const Key *key, const char *text, void *values, Error *error)
{
    void *value = (char *)values + key->offset;
    double number = 0;
    switch (key->type) {
    case KEY_REAL:
        if (parse_in_range(key, text, value, error))
            return true;
        if (key->scale != NULL)
            error_append(error, "; %s", key->scale);
        return false;
    case KEY_COUNT:
        if (!parse_in_range(key, text, &number, error))
            return false;
        *(uint32_t *)value = (uint32_t)number;
        return true;
    case KEY_SEED:
        return number_parse_seed(text, value) ||
               FAIL(error, FAULT_DATA, "'%.60s' is not a whole number that fits in 64 bits", text);
    case KEY_SWITCH:
        return parse_switch(text, value, error);
    case KEY_CHOICE:
        return choice_parse(text, key->choices, value, error);
    case KEY_WORD:
    case KEY_FILE:
        *(const char **)value = text;
        break;
    }
    return true;
}

bool key_parse_default(const Key *key, void *values, Error *error)
{
    void *value = (char *)values + key->offset;
    if (key->type == KEY_REAL)
        *(double *)value = NAN;
    return key->fallback == NULL || key_parse(key, key->fallback, values, error);
}

const char *key_string(const Key *key, const void *values)
{
    const void *value = (const char *)values + key->offset;
    return *(const char *const *)value;
}

// Quotes and line breaks would not survive reading back, and a stored name is only a label.
static void print_quoted(const char *string, Text *out)
{
    const bool plain = strpbrk(string, ";#'\" ") == NULL;
    text_print(out, "%s", plain ? "" : "\"");
    for (const char *c = string; *c != '\0'; c++)
        text_add(out, strchr("\"\r\n", *c) != NULL ? "_" : c, 1);
    text_print(out, "%s", plain ? "" : "\"");
}

void key_print_value(const Key *key, const void *values, Text *out)
{
    const void *value = (const char *)values + key->offset;
    switch (key->type) {
    case KEY_REAL:
        if (!isnan(*(const double *)value))
            text_print(out, "%s", number_exact(*(const double *)value).text);
        break;
    case KEY_COUNT:
        if (*(const uint32_t *)value >= key->low) // else it was not given
            text_print(out, "%" PRIu32, *(const uint32_t *)value);
        break;
    case KEY_SEED:
        text_print(out, "%" PRIu64, *(const uint64_t *)value);
        break;
    case KEY_SWITCH:
        text_print(out, "%s", *(const bool *)value ? "true" : "false");
        break;
    case KEY_CHOICE:
        text_print(out, "%s", key->choices[*(const unsigned *)value]);
        break;
    case KEY_WORD:
        if (key_string(key, values) != NULL)
            print_quoted(key_string(key, values), out);
        break;
    case KEY_FILE:
        if (key_string(key, values) != NULL)
            print_quoted(path_name(key_string(key, values)), out);
        break;
    }
}

void key_print_line(const Key *key, const void *values, Text *out)
{
    Text value = {0};
    key_print_value(key, values, &value);
    if (value.length > 0)
        text_print(out, "%s = %s\n", key->name, value.bytes);
    text_free(&value);
}

void key_print_range(const Key *key, Text *out)
{
    switch (key->type) {
    case KEY_REAL:
    case KEY_COUNT:
        text_print(out, "%.15g to %.15g", key->low, key->high);
        break;
    case KEY_SEED:
        text_print(out, "any 64-bit value");
        break;
    case KEY_SWITCH:
        text_print(out, "true, false");
        break;
    case KEY_CHOICE:
        for (size_t i = 0; key->choices[i] != NULL; i++)
            text_print(out, "%s%s", i > 0 ? ", " : "", key->choices[i]);
        break;
    case KEY_WORD:
        text_print(out, "a name");
        break;
    case KEY_FILE:
        text_print(out, "a file to %.0f MiB", key->high);
        break;
    }
}

const char *name_as_words(const char *name, Pool *pool)
{
    char *words = pool_copy(pool, name);
    for (char *c = strchr(words, '_'); c != NULL; c = strchr(c, '_'))
        *c = ' ';
    words[0] = (char)toupper((unsigned char)words[0]);
    return words;
}

const char *key_label(const Key *key, Pool *pool)
{
    return key->label != NULL ? key->label : name_as_words(key->name, pool);
}
