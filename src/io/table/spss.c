#include "io/table/spss.h"

#include <optional_libraries.h>

#if HAS_SPSS

#include "base/maths.h"
#include "base/shared_library.h"
#include "io/table/dates.h"

#include <readstat.h>
#include <stdlib.h>
#include <string.h>

#define READSTAT_FUNCTIONS(EACH)                                                                   \
    EACH(readstat_double_value)                                                                    \
    EACH(readstat_error_message)                                                                   \
    EACH(readstat_get_var_count)                                                                   \
    EACH(readstat_parse_sav)                                                                       \
    EACH(readstat_parser_free)                                                                     \
    EACH(readstat_parser_init)                                                                     \
    EACH(readstat_set_close_handler)                                                               \
    EACH(readstat_set_fweight_handler)                                                             \
    EACH(readstat_set_io_ctx)                                                                      \
    EACH(readstat_set_metadata_handler)                                                            \
    EACH(readstat_set_open_handler)                                                                \
    EACH(readstat_set_read_handler)                                                                \
    EACH(readstat_set_seek_handler)                                                                \
    EACH(readstat_set_update_handler)                                                              \
    EACH(readstat_set_value_handler)                                                               \
    EACH(readstat_set_value_label_handler)                                                         \
    EACH(readstat_set_variable_handler)                                                            \
    EACH(readstat_string_value)                                                                    \
    EACH(readstat_value_is_missing)                                                                \
    EACH(readstat_value_is_system_missing)                                                         \
    EACH(readstat_value_type_class)                                                                \
    EACH(readstat_variable_get_format)                                                             \
    EACH(readstat_variable_get_name)
SHARED_LIBRARY(readstat, READSTAT_FUNCTIONS, READSTAT_LIBRARY, "libreadstat-dev");

typedef enum { VARIABLE_PLAIN, VARIABLE_DATE, VARIABLE_DURATION } VariableKind;

typedef struct {
    const char *set;
    ValueLabel value;
} SetLabel;

typedef struct {
    const Text *bytes;
    size_t offset;
    Conversion *conversion;
    size_t variable_count;
    LIST(VariableKind) kinds;
    LIST(SetLabel) labels;
    size_t declared_missing;
    Pool pool;
    Error *error;
    bool has_failed; // with `error` set
} SpssReader;

static int open_bytes(const char *path, void *context)
{
    (void)path;
    (void)context;
    return 0;
}

static int close_bytes(void *context)
{
    (void)context;
    return 0;
}

static readstat_off_t seek_bytes(readstat_off_t offset, readstat_io_flags_t whence, void *context)
{
    SpssReader *reader = context;
    const readstat_off_t size = (readstat_off_t)reader->bytes->length;
    const readstat_off_t from = whence == READSTAT_SEEK_SET   ? 0
                                : whence == READSTAT_SEEK_CUR ? (readstat_off_t)reader->offset
                                                              : size;
    if (offset < -from || offset > size - from)
        return -1;
    reader->offset = (size_t)(from + offset);
    return from + offset;
}

static ssize_t read_bytes(void *buffer, size_t wanted, void *context)
{
    SpssReader *reader = context;
    const size_t size = min_size(wanted, reader->bytes->length - reader->offset);
    if (size > 0)
        memcpy(buffer, reader->bytes->bytes + reader->offset, size);
    reader->offset += size;
    return (ssize_t)size;
}

static readstat_error_t ignore_progress(long size, readstat_progress_handler handler, void *user,
                                        void *context)
{
    (void)size;
    (void)handler;
    (void)user;
    (void)context;
    return READSTAT_OK;
}

static int proceed_if(SpssReader *reader, bool is_sound)
{
    reader->has_failed = !is_sound;
    return is_sound ? READSTAT_HANDLER_OK : READSTAT_HANDLER_ABORT;
}

static int end_cell(SpssReader *reader)
{
    if (reader->conversion->column == reader->variable_count)
        conversion_end_row(reader->conversion);
    return proceed_if(reader, conversion_check(reader->conversion, reader->error));
}

static int take_metadata(readstat_metadata_t *metadata, void *context)
{
    SpssReader *reader = context;
    reader->variable_count = (size_t)readstat.readstat_get_var_count(metadata);
    return proceed_if(reader, reader->variable_count <= MAX_TABLE_COLUMNS ||
                                  FAIL(reader->error, FAULT_DATA,
                                       "%zu variables are over the limit of %d columns",
                                       reader->variable_count, MAX_TABLE_COLUMNS));
}

static const char *string_of(readstat_value_t value)
{
    const char *string = readstat.readstat_string_value(value);
    return string != NULL ? string : "";
}

// ReadStat gives all the labels before the first variable.
static int take_label(const char *set, readstat_value_t value, const char *label, void *context)
{
    SpssReader *reader = context;
    Pool *pool = &reader->pool;
    const NumberText numeral = conversion_numeral(readstat.readstat_double_value(value));
    const bool is_string = readstat.readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING;
    LIST_PUSH(reader->labels,
              (SetLabel){pool_copy(pool, set),
                         {pool_copy(pool, is_string ? string_of(value) : numeral.text),
                          pool_copy(pool, label)}});
    return READSTAT_HANDLER_OK;
}

static bool is_among(const char *format, const char *const *names)
{
    const size_t length = strcspn(format, "0123456789");
    while (*names != NULL && (strlen(*names) != length || strncmp(*names, format, length) != 0))
        names++;
    return *names != NULL;
}

static VariableKind kind_of(const char *format)
{
    static const char *const DATES[] = {"DATE", "ADATE", "EDATE",    "JDATE",  "SDATE", "QYR",
                                        "MOYR", "WKYR",  "DATETIME", "YMDHMS", NULL};
    static const char *const DURATIONS[] = {"TIME", "DTIME", "MTIME", NULL};
    return format == NULL                ? VARIABLE_PLAIN
           : is_among(format, DATES)     ? VARIABLE_DATE
           : is_among(format, DURATIONS) ? VARIABLE_DURATION
                                         : VARIABLE_PLAIN;
}

// R saves a factor so, with codes from 1 and its levels as their labels.
static bool is_labelled_as_another_number(ValueLabel value)
{
    double code = 0;
    double label = 0;
    return number_parse(value.code, &code) && number_parse(value.label, &label) && code != label;
}

static int take_variable(int index, readstat_variable_t *variable, const char *set, void *context)
{
    (void)index;
    SpssReader *reader = context;
    const ValueLabel *other_number = NULL;
    for (size_t i = 0; set != NULL && i < reader->labels.count; i++) {
        const SetLabel *label = &reader->labels.items[i];
        if (strcmp(label->set, set) != 0)
            continue;
        conversion_label(reader->conversion, reader->kinds.count, label->value.code,
                         label->value.label);
        if (other_number == NULL && is_labelled_as_another_number(label->value))
            other_number = &label->value;
    }
    LIST_PUSH(reader->kinds, kind_of(readstat.readstat_variable_get_format(variable)));
    const char *name = readstat.readstat_variable_get_name(variable);
    if (other_number != NULL && name != NULL)
        conversion_note(reader->conversion,
                        "'%.64s' has numbers as value labels, such as '%.20s' for the code %.20s; "
                        "as in SPSS, its "
                        "codes are what is calculated with, so store it as plain numbers if you "
                        "mean the labels",
                        name, other_number->label, other_number->code);
    conversion_add_words(reader->conversion, name != NULL ? name : "");
    return end_cell(reader);
}

static int take_weight(readstat_variable_t *variable, void *context)
{
    const SpssReader *reader = context;
    conversion_note(reader->conversion,
                    "SPSS weights the cases by '%.64s', but here each case counts once",
                    variable->name);
    return READSTAT_HANDLER_OK;
}

static int take_value(int row, readstat_variable_t *variable, readstat_value_t value, void *context)
{
    (void)row;
    // SPSS counts seconds from 14 October 1582.
    static const double SECONDS_TO_1970 = 141428.0 * SECONDS_A_DAY;
    SpssReader *reader = context;
    Conversion *conversion = reader->conversion;
    if (conversion->column >= reader->kinds.count)
        return READSTAT_HANDLER_ABORT;
    const VariableKind kind = reader->kinds.items[conversion->column];
    const double number = readstat.readstat_double_value(value);
    if (readstat.readstat_value_is_missing(value, variable)) {
        reader->declared_missing += !readstat.readstat_value_is_system_missing(value);
        conversion_add_words(conversion, "");
    } else if (readstat.readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING) {
        conversion_add_words(conversion, string_of(value));
    } else if (kind == VARIABLE_DATE) {
        conversion_add_words(conversion, date_words(number - SECONDS_TO_1970).text);
    } else if (kind == VARIABLE_DURATION) {
        conversion_add_words(conversion, duration_words(number).text);
    } else {
        conversion_add_number(conversion, number);
    }
    return end_cell(reader);
}

static readstat_error_t parse(SpssReader *reader)
{
    readstat_parser_t *parser = readstat.readstat_parser_init();
    readstat.readstat_set_open_handler(parser, open_bytes);
    readstat.readstat_set_close_handler(parser, close_bytes);
    readstat.readstat_set_seek_handler(parser, seek_bytes);
    readstat.readstat_set_read_handler(parser, read_bytes);
    readstat.readstat_set_update_handler(parser, ignore_progress);
    readstat.readstat_set_io_ctx(parser, reader);
    readstat.readstat_set_metadata_handler(parser, take_metadata);
    readstat.readstat_set_value_label_handler(parser, take_label);
    readstat.readstat_set_variable_handler(parser, take_variable);
    readstat.readstat_set_fweight_handler(parser, take_weight);
    readstat.readstat_set_value_handler(parser, take_value);
    const readstat_error_t status = readstat.readstat_parse_sav(parser, "", reader);
    readstat.readstat_parser_free(parser);
    return status;
}

bool spss_convert(const Text *bytes, Conversion *conversion, Error *error)
{
    if (!shared_library_load(&readstat_library, "reading an SPSS file", error))
        return false;
    SpssReader reader = {bytes, .conversion = conversion, .error = error};
    const readstat_error_t status = parse(&reader);
    if (reader.declared_missing > 0)
        conversion_note(conversion, "%zu value%s that the file declares missing %s read as missing",
                        reader.declared_missing, reader.declared_missing == 1 ? "" : "s",
                        reader.declared_missing == 1 ? "is" : "are");
    free(reader.kinds.items);
    free(reader.labels.items);
    pool_free(&reader.pool);
    return !reader.has_failed &&
           (status == READSTAT_OK ||
            FAIL(error, FAULT_DATA,
                 "the SPSS file is damaged or cut short (%s); copy or save it again",
                 readstat.readstat_error_message(status)));
}

#endif
