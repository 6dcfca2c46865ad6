#include "analysis/statistics/column_kinds.h"

#include "io/table/labels.h"
#include "io/table/numerals.h"
#include "math/stats/sample.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Fewer whole numbers than these may look like serial numbers by chance.
enum { ROWS_TO_TRUST = 6, LONGEST_NAME = 63 };

// A name's letters and digits in lower case, and where its last word starts among them.
typedef struct {
    char letters[LONGEST_NAME + 1];
    size_t last_word;
} PlainName;

static PlainName name_of(const Table *table, size_t column)
{
    PlainName name = {0};
    size_t length = 0;
    int before = ' ';
    for (const char *c = table->columns[column].name; *c != '\0' && length < LONGEST_NAME; c++) {
        const int letter = (unsigned char)*c;
        const bool counts = isalnum(letter) || letter > 127;
        if (counts && (!(isalnum(before) || before > 127) || (isupper(letter) && islower(before))))
            name.last_word = length;
        if (counts)
            name.letters[length++] = (char)tolower(letter);
        before = letter;
    }
    return name;
}

// `list` has a space before and after each word.
static bool is_in(const char *list, const char *word, size_t length)
{
    for (const char *at = strchr(list, ' '); at != NULL && at[1] != '\0';
         at = strchr(at + 1, ' ')) {
        if (strncmp(at + 1, word, length) == 0 && at[length + 1] == ' ')
            return true;
    }
    return false;
}

#define IS_IN(list, word) is_in(list, word, strlen(word))

// Such as id, Participant, subject_no, subjectid, PROLIFIC_PID, or the nameless index of R and
// pandas.
static bool is_id_name(PlainName name)
{
    static const char OWNERS[] =
        " participant subject subj sub ppt pp vp respondent response person agent user "
        "worker student patient case record row ";
    static const char ENDINGS[] = " id no nr num number code index name names ";
    bool is_id = *name.letters == '\0' || IS_IN(OWNERS, name.letters) ||
                 IS_IN(ENDINGS, name.letters) || IS_IN(" idx key unnamed0 ", name.letters) ||
                 IS_IN(" id pid uid uuid nr ", name.letters + name.last_word);
    for (size_t split = 1; name.letters[0] != '\0' && name.letters[split] != '\0'; split++)
        is_id |= is_in(OWNERS, name.letters, split) && IS_IN(ENDINGS, name.letters + split);
    return is_id;
}

// The columns that a survey tool adds to the answers. A table is its export if it has two of them,
// one of which is a sign: a name that people hardly give to columns of their own.
typedef struct {
    const char *signs, *others;
} SurveyTool;

static const SurveyTool SURVEY_TOOLS[] = {
    // Qualtrics, by its names and by its labels.
    {" responseid ipaddress recordeddate locationlatitude locationlongitude distributionchannel "
     "userlanguage externalreference externaldatareference recipientlastname recipientfirstname "
     "recipientemail qrecaptchascore durationinseconds ",
     " startdate enddate status responsetype progress finished "},
    // PsyToolkit, whose signs are told by their capitals.
    {" TIME_start TIME_end TIME_total ", " timestart timeend timetotal endcode "},
    // LimeSurvey.
    {" submitdate lastpage startlanguage ", " seed startdate datestamp interviewtime "},
};

static bool is_added_by(const SurveyTool *tool, PlainName name)
{
    return IS_IN(tool->signs, name.letters) || IS_IN(tool->others, name.letters);
}

static bool is_export_of(const SurveyTool *tool, const Table *table)
{
    size_t added = 0;
    bool has_sign = false;
    for (size_t c = 0; c < table->column_count; c++) {
        const PlainName name = name_of(table, c);
        added += is_added_by(tool, name);
        has_sign |= IS_IN(tool->signs, name.letters) || IS_IN(tool->signs, table->columns[c].name);
    }
    return has_sign && added >= 2;
}

// What any survey tool adds, and what Throng's own tables do.
static bool is_bookkeeping_name(PlainName name)
{
    bool is_listed =
        IS_IN(" cluster label class seed run time timestamp date duration session wave trial ",
              name.letters);
    for (size_t i = 0; i < COUNT_OF(SURVEY_TOOLS); i++)
        is_listed |= is_added_by(&SURVEY_TOOLS[i], name);
    return is_listed;
}

typedef struct {
    size_t numbers, words, fractions;
} ColumnContents;

static ColumnContents look_through(const Table *table, size_t column, size_t enough)
{
    ColumnContents contents = {0};
    const char *cell = table->columns[column].cells.bytes;
    for (size_t row = 0; row < table_rows(table) && contents.numbers < enough;
         row++, cell += strlen(cell) + 1) {
        const char *mark = strpbrk(cell, ".,");
        if (!numeral_is_number(cell)) {
            contents.words += !table_is_missing(cell);
            continue;
        }
        contents.numbers++;
        contents.fractions += mark != NULL && mark[1 + strspn(mark + 1, "0")] != '\0';
    }
    return contents;
}

// One that is at least half numbers counts as numbers, so that a slip in it is an error.
static ColumnKind kind_of(const Table *table, size_t column)
{
    const PlainName name = name_of(table, column);
    const ColumnContents contents = look_through(table, column, (table_rows(table) + 1) / 2);
    if (contents.numbers + contents.words == 0)
        return KIND_EMPTY;
    if (is_id_name(name) &&
        (contents.fractions == 0 || strcmp(name.letters + name.last_word, "id") == 0))
        return KIND_ID;
    if (contents.numbers < contents.words || table->columns[column].choices == CHOICES_CERTAIN)
        return KIND_WORDS;
    return is_bookkeeping_name(name) ? KIND_BOOKKEEPING : KIND_NUMBERS;
}

// Whole numbers that never repeat: counting up by one, or in the first column also rising with
// gaps, or shuffled with few.
static bool is_serial(const Table *table, size_t column)
{
    const size_t rows = table_rows(table);
    double *values = NEW(double, rows);
    size_t whole = 0;
    bool rises = true;
    for (const char *cell = table->columns[column].cells.bytes;
         whole < rows && cell[strspn(cell, "0123456789")] == '\0' &&
         numeral_parse(cell, DECIMAL_POINT, &values[whole]);
         cell += strlen(cell) + 1, whole++)
        rises &= whole == 0 || values[whole] > values[whole - 1];
    if (whole < rows) {
        free(values);
        return false;
    }
    bool differs = true;
    double *sorted = sample_sorted((Sample){values, rows}, 0);
    for (size_t row = 1; row < rows; row++)
        differs &= sorted[row] != sorted[row - 1];
    const double span = sorted[rows - 1] - sorted[0] + 1;
    free(sorted);
    free(values);
    return differs &&
           (column == 0 ? rises || span <= 1.5 * (double)rows : rises && span == (double)rows);
}

// R calls a nameless first column X, but beside a Y it is a coordinate.
static bool is_coordinate(const Table *table, size_t column)
{
    const PlainName name = name_of(table, column);
    const bool has_y =
        column + 1 < table->column_count && strcmp(name_of(table, column + 1).letters, "y") == 0;
    return strcmp(table->columns[column].name, "X") == 0
               ? has_y
               : IS_IN(" x y z a b c u v v1 x1 ", name.letters);
}

ColumnKind *column_kinds(const Table *table, Pool *pool)
{
    ColumnKind *kinds = POOL_NEW(pool, ColumnKind, table->column_count);
    size_t measures = 0;
    bool has_id = false;
    for (size_t c = 0; c < table->column_count; c++) {
        kinds[c] = kind_of(table, c);
        measures += kinds[c] == KIND_NUMBERS;
        has_id |= kinds[c] == KIND_ID;
    }
    // An id by any other name is looked for only if none is named.
    for (size_t c = 0;
         c < table->column_count && !has_id && measures > 1 && table_rows(table) >= ROWS_TO_TRUST;
         c++) {
        has_id = kinds[c] == KIND_NUMBERS && !is_coordinate(table, c) && is_serial(table, c);
        kinds[c] = has_id ? KIND_ID : kinds[c];
    }
    return kinds;
}

bool *columns_beside_answers(const Table *table, Pool *pool)
{
    bool is_export[COUNT_OF(SURVEY_TOOLS)];
    for (size_t i = 0; i < COUNT_OF(SURVEY_TOOLS); i++)
        is_export[i] = is_export_of(&SURVEY_TOOLS[i], table);
    bool *is_beside = POOL_NEW(pool, bool, table->column_count);
    for (size_t c = 0; c < table->column_count; c++) {
        const PlainName name = name_of(table, c);
        is_beside[c] = strcmp(name.letters + name.last_word, "id") == 0 &&
                       look_through(table, c, table_rows(table)).fractions == 0;
        for (size_t i = 0; i < COUNT_OF(SURVEY_TOOLS); i++)
            is_beside[c] |= is_export[i] && is_added_by(&SURVEY_TOOLS[i], name);
        is_beside[c] = is_beside[c] && look_through(table, c, 1).numbers > 0;
    }
    return is_beside;
}

size_t column_naming_rows(const Table *table, const ColumnKind *kinds, Pool *pool)
{
    for (size_t c = 0; c < table->column_count; c++) {
        if (kinds[c] == KIND_ID)
            return c;
    }
    for (size_t c = 0; c < table->column_count; c++) {
        if (kinds[c] == KIND_WORDS &&
            labels_read(table, c, LABELS_OF_LEVELS, pool).count == table_rows(table))
            return c;
    }
    return NO_COLUMN;
}
