#include "experiment/study/protocol_parts.h"
#include "io/table/fields.h"
#include "io/table/file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MEBIBYTES = 4, LONGEST_NAME = 48, WIDEST_SCALE = 1000 };

static const double USUAL_RADIUS = 1.5; // m; Pascoli's marks were 3 m across

bool protocol_read_table(const char *path, size_t most_rows, Table *table, Error *error)
{
    Text text = {0};
    *table = (Table){0};
    const bool ok = table_file_read(path, NULL, (size_t)MAX_MEBIBYTES * MEBIBYTE, &text, error) &&
                    table_parse(table, path, text_string(&text), (TableOptions){0}, error);
    text_free(&text);
    return ok && ((table_rows(table) > 0 && table_rows(table) <= most_rows) ||
                  FAIL(error, FAULT_DATA, "%s: it has %zu rows; give from 1 to %zu", path,
                       table_rows(table), most_rows));
}

// These names become columns, or parts of them.
static bool check_name(const char *name, bool starts_column, Error *error)
{
    bool is_plain = *name != '\0' && strlen(name) <= LONGEST_NAME &&
                    !(starts_column && (isdigit((unsigned char)*name) || *name == '_'));
    for (const char *c = name; *c != '\0'; c++)
        is_plain &= isalnum((unsigned char)*c) || *c == '_' || (unsigned char)*c > 127;
    return is_plain || FAIL(error, FAULT_DATA,
                            "'%.60s' cannot name a column; use up to %d letters, digits and _%s",
                            name, LONGEST_NAME, starts_column ? ", with a letter first" : "");
}

// A space in a name becomes _.
static bool read_names(const Table *table, const FieldValues *names, bool start_columns, Pool *pool,
                       Error *error)
{
    for (size_t row = 0; names->column != NO_COLUMN && row < table_rows(table); row++) {
        char *name = pool_copy(pool, names->words[row]);
        for (char *space = name; (space = strchr(space, ' ')) != NULL;)
            *space = '_';
        names->words[row] = name;
        bool ok = check_name(name, start_columns, error);
        for (size_t other = 0; ok && other < row; other++)
            ok = !text_same_name(names->words[other], names->words[row]) ||
                 FAIL(error, FAULT_DATA, "'%s' is also on line %u; give each row its own name",
                      names->words[row], table->lines.items[other]);
        if (!ok)
            return table_fail_at(table, row, names->column, error);
    }
    return true;
}

static const char *place_of(const Table *table, size_t row, Pool *pool)
{
    return pool_print(pool, "%s:%u", table->name, table->lines.items[row]);
}

bool protocol_read_points(TrialCondition *condition, Pool *pool, Text *notes, Error *error)
{
    enum { NAME, X, Y, RADIUS, WAIT, LEVEL, FIELD_COUNT };
    static const Field FIELDS[FIELD_COUNT] = {
        [NAME] = {"name", "id", .is_words = true},
        [X] = {"x", .is_required = true, .low = -1e9, .high = 1e9},
        [Y] = {"y", .is_required = true, .low = -1e9, .high = 1e9},
        [RADIUS] = {"radius", .low = 0.3, .high = 100},
        [WAIT] = {"wait", .low = 0, .high = 3600},
        [LEVEL] = {"level", .is_words = true}};
    Table table;
    FieldValues values[FIELD_COUNT];
    const bool ok =
        protocol_read_table(condition->settings.points, MAX_OBSERVATION_POINTS, &table, error) &&
        fields_read(&table, FIELDS, FIELD_COUNT, values, pool, notes, error) &&
        read_names(&table, &values[NAME], false, pool, error);
    condition->point_count = ok ? table_rows(&table) : 0;
    condition->points = POOL_NEW(pool, ObservationPoint, condition->point_count);
    for (size_t row = 0; row < condition->point_count; row++)
        condition->points[row] =
            (ObservationPoint){values[NAME].column != NO_COLUMN ? values[NAME].words[row]
                                                                : pool_print(pool, "%zu", row + 1),
                               pool_copy(pool, field_words(&values[LEVEL], row)),
                               place_of(&table, row, pool),
                               {values[X].numbers[row], values[Y].numbers[row]},
                               field_number_or(&values[RADIUS], row, USUAL_RADIUS),
                               field_number_or(&values[WAIT], row, condition->settings.wait)};
    table_free(&table);
    return ok;
}

enum { ITEM, QUESTION, LOW, HIGH, LOW_LABEL, HIGH_LABEL, SCORE, RATING_FIELDS };

static bool read_item(const Table *table, const FieldValues *values, size_t row, RatingItem *item,
                      Pool *pool, Error *error)
{
    const double low = values[LOW].numbers[row];
    const double high = values[HIGH].numbers[row];
    *item = (RatingItem){values[ITEM].words[row],
                         values[QUESTION].words[row],
                         field_words(&values[LOW_LABEL], row),
                         field_words(&values[HIGH_LABEL], row),
                         pool_copy(pool, field_words(&values[SCORE], row)),
                         place_of(table, row, pool),
                         (int32_t)low,
                         (int32_t)high};
    size_t field = RATING_FIELDS;
    if (item->low != low || item->high != high || low >= high) {
        error_set(error, FAULT_DATA,
                  "%g to %g is no scale; give two whole numbers, with `low` below `high`", low,
                  high);
        field = item->low != low ? LOW : HIGH;
    } else if (*item->question == '\0') {
        error_set(error, FAULT_DATA, "it is blank; write what the participant is asked");
        field = QUESTION;
    } else if (!protocol_fit_text(&item->question, ROOM_FOR_QUESTION, pool, error)) {
        field = QUESTION;
    } else if (!protocol_fit_text(&item->low_label, ROOM_FOR_LABEL, pool, error)) {
        field = LOW_LABEL;
    } else if (!protocol_fit_text(&item->high_label, ROOM_FOR_LABEL, pool, error)) {
        field = HIGH_LABEL;
    } else if (*item->score != '\0' && !check_name(item->score, true, error)) {
        field = SCORE;
    }
    return field == RATING_FIELDS || table_fail_at(table, row, values[field].column, error);
}

static bool check_scores(const Protocol *protocol, Error *error)
{
    const RatingItem *end = protocol->items + protocol->item_count;
    for (const RatingItem *item = protocol->items; item < end; item++) {
        for (const RatingItem *other = protocol->items; *item->score != '\0' && other < end;
             other++) {
            if (text_same_name(item->score, other->name))
                return FAIL(error, FAULT_DATA,
                            "%s: the score '%s' has the name of an item; rename one of them",
                            item->place, item->score);
            if (other < item && text_same_name(item->score, other->score) &&
                (item->low != other->low || item->high != other->high))
                return FAIL(error, FAULT_DATA,
                            "%s: the score '%s' would be a mean over different scales; give '%s' "
                            "and '%s' the same low and high",
                            item->place, item->score, other->name, item->name);
        }
    }
    return true;
}

bool protocol_read_ratings(Protocol *protocol, Text *notes, Error *error)
{
    static const Field FIELDS[RATING_FIELDS] = {
        [ITEM] = {"name", "item", .is_words = true, .is_required = true},
        [QUESTION] = {"question", .is_words = true, .is_required = true},
        [LOW] = {"low", .is_required = true, .low = -WIDEST_SCALE, .high = WIDEST_SCALE},
        [HIGH] = {"high", .is_required = true, .low = -WIDEST_SCALE, .high = WIDEST_SCALE},
        [LOW_LABEL] = {"low_label", "low label", .is_words = true},
        [HIGH_LABEL] = {"high_label", "high label", .is_words = true},
        [SCORE] = {"score", .is_words = true}};
    Pool *pool = &protocol->pool;
    Table table;
    FieldValues values[RATING_FIELDS];
    bool ok = protocol_read_table(protocol->settings.ratings, MAX_RATING_ITEMS, &table, error) &&
              fields_read(&table, FIELDS, RATING_FIELDS, values, pool, notes, error) &&
              read_names(&table, &values[ITEM], true, pool, error);
    protocol->item_count = ok ? table_rows(&table) : 0;
    protocol->items = POOL_NEW(pool, RatingItem, protocol->item_count);
    for (size_t row = 0; ok && row < protocol->item_count; row++)
        ok = read_item(&table, values, row, &protocol->items[row], pool, error);
    table_free(&table);
    return ok && check_scores(protocol, error);
}
