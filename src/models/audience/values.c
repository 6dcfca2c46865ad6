#include "models/audience/values.h"

#include "base/suggest.h"
#include "io/table/numerals.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const PARAMETER_NAMES[] = {[SET_ATTITUDE] = "attitude",
                                       [SET_SHARE] = "share",
                                       [SET_VALENCE] = "valence",
                                       [SET_AROUSAL] = "arousal",
                                       [SET_GAZE_AWAY] = "gaze_away",
                                       [SET_LEAN] = "lean",
                                       [SET_OPENNESS] = "openness",
                                       [SET_HEAD] = "head",
                                       [SET_HEAD_SHARE] = "head_share",
                                       [SET_FACE] = "face",
                                       [SET_FACE_SHARE] = "face_share",
                                       [DETAIL_GAZE] = "gaze",
                                       NULL};
const char *const HEAD_NAMES[] = {"none", "nod", "shake", NULL};
const char *const FACE_NAMES[] = {"none", "smile", "frown", NULL};

typedef struct {
    const char *hint;
    double low;               // the highest number is 1
    const char *const *words; // for `low` and the whole numbers after it; or NULL
    bool is_words_only;
} ParameterScale;

static ParameterScale scale_of(BehaviourParameter parameter)
{
    static const char *const LEANS[] = {"back", "upright", "forward", NULL};
    static const char *const OPENINGS[] = {"closed", "neutral", "open", NULL};
    switch (parameter) {
    case SET_VALENCE:
    case SET_AROUSAL:
        return (ParameterScale){FEELING_SCALE, -1, NULL, false};
    case SET_LEAN:
        return (ParameterScale){"write a number from -1 to 1, or back, upright or forward", -1,
                                LEANS, false};
    case SET_OPENNESS:
        return (ParameterScale){"write a number from -1 to 1, or closed, neutral or open", -1,
                                OPENINGS, false};
    case SET_HEAD:
        return (ParameterScale){"write none, nod or shake, and set how much with head_share", 0,
                                HEAD_NAMES, true};
    case SET_FACE:
        return (ParameterScale){"write none, smile or frown, and set how much with face_share", 0,
                                FACE_NAMES, true};
    default:
        return (ParameterScale){"write a share from 0 to 1", 0, NULL, false};
    }
}

bool parameter_find(const char *name, BehaviourParameter *parameter)
{
    char plain[32];
    snprintf(plain, sizeof plain, "%s", name);
    for (char *c = strpbrk(plain, " -"); c != NULL; c = strpbrk(c, " -"))
        *c = '_';
    for (*parameter = 0; *parameter < PARAMETER_COUNT; (*parameter)++) {
        if (text_same_name(plain, PARAMETER_NAMES[*parameter]))
            return true;
    }
    *parameter = SET_GAZE_AWAY;
    return text_same_name(plain, PARAMETER_NAMES[DETAIL_GAZE]);
}

// `value` holds the cell's number, or NAN if it is a word.
static bool read_cell(BehaviourParameter parameter, const char *cell, double *value, Error *error)
{
    const ParameterScale scale = scale_of(parameter);
    if (!scale.is_words_only && *value >= scale.low && *value <= 1)
        return true;
    Suggestion suggestion = {.typed = cell};
    for (int i = 0; scale.words != NULL && scale.words[i] != NULL; i++) {
        *value = scale.low + i;
        if (text_same_name(cell, scale.words[i]))
            return true;
        suggestion_offer(&suggestion, scale.words[i]);
    }
    error_set(error, FAULT_DATA, "%s cannot be '%.60s'; %s", PARAMETER_NAMES[parameter], cell,
              scale.hint);
    suggestion_append(&suggestion, error);
    return false;
}

// The column also holds notes, and one such as "3,4" says nothing of the numbers' decimal mark.
static DecimalMark mark_of_numbers(const Table *table, const char *const *cells,
                                   const bool *is_number)
{
    for (size_t row = 0; table->options.decimal == DECIMAL_AUTO && row < table_rows(table); row++) {
        double unused = 0;
        const bool by_point = numeral_parse(cells[row], DECIMAL_POINT, &unused);
        if (is_number[row] && by_point != numeral_parse(cells[row], DECIMAL_COMMA, &unused))
            return by_point ? DECIMAL_POINT : DECIMAL_COMMA;
    }
    return table->options.decimal;
}

bool values_read(const Table *table, size_t column, const BehaviourParameter *parameters,
                 double *values, Error *error)
{
    const size_t rows = table_rows(table);
    const char **cells = table_strings(table, column);
    bool *is_number = NEW(bool, rows);
    for (size_t row = 0; row < rows; row++)
        is_number[row] = parameters[row] != SET_ATTITUDE && !isalpha((unsigned char)*cells[row]);
    Table marked = *table;
    if (!table->columns[column].has_stored_fractions)
        marked.options.decimal = mark_of_numbers(table, cells, is_number);
    bool ok = table_numbers_in(&marked, column, is_number, values, error);
    for (size_t row = 0; ok && row < rows; row++) {
        ok = parameters[row] == SET_ATTITUDE || table_is_missing(cells[row]) ||
             read_cell(parameters[row], cells[row], &values[row], error) ||
             table_fail_at(table, row, column, error);
    }
    free(is_number);
    free((void *)cells);
    return ok;
}
