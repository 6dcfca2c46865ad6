#include "engine/sim/behaviour_poses.h"

#include "base/embed.h"
#include "base/suggest.h"
#include "engine/behaviours/rules.h"
#include "io/table/fields.h"
#include "io/table/output_table.h"

#include <stdlib.h>

// Only the names are read here. The joints are the viewer's business.
EMBED_FILE(VIEWER_POSES, "configs/viewer/poses.csv");

static bool add_names(const char *path, const char *text, Words *names, Pool *pool, Error *error)
{
    static const Field FIELDS[] = {{"pose", "name", .is_words = true, .is_required = true},
                                   {"joints", .is_words = true, .is_required = true}};
    Table table;
    FieldValues values[COUNT_OF(FIELDS)];
    Text unread_columns = {0};
    const bool ok =
        table_parse(&table, path, text, (TableOptions){0}, error) &&
        fields_read(&table, FIELDS, COUNT_OF(FIELDS), values, pool, &unread_columns, error);
    for (size_t row = 0; ok && row < table_rows(&table); row++)
        LIST_PUSH(*names, pool_copy(pool, field_words(&values[0], row)));
    text_free(&unread_columns);
    table_free(&table);
    return ok;
}

static bool is_among(const Words *names, Suggestion *suggestion)
{
    for (size_t i = 0; i < names->count; i++) {
        if (text_same_name(names->items[i], suggestion->typed))
            return true;
        suggestion_offer(suggestion, names->items[i]);
    }
    return false;
}

static const char *pose_of(const Rule *rule, const Words *known, Text *notes)
{
    Suggestion suggestion = {.typed = *rule->pose != '\0' ? rule->pose : rule->name};
    if (is_among(known, &suggestion))
        return suggestion.typed;
    if (*rule->pose == '\0')
        return rule->usual_pose;
    text_print(notes, "%s: the viewer has no pose '%.60s'; ", rule->source, rule->pose);
    if (suggestion.best != NULL)
        text_print(notes, "did you mean '%.60s'?\n", suggestion.best);
    else
        text_print(notes, "add it to a table of poses, and name that in crowd.poses\n");
    return rule->pose;
}

static void keep(Scenario *scenario, const Words *known, const char *base)
{
    const RuleBook *book = scenario->rules;
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("action", "pose", "base");
    for (size_t i = 0; i < book->rules.count; i++) {
        output_table_add_words(&table, book->rules.items[i].name);
        output_table_add_words(&table, pose_of(&book->rules.items[i], known, &scenario->notes));
        output_table_add_words(&table, base != NULL ? base : "");
    }
    Text text = {0};
    output_table_print(&table, FORMAT_CSV, &text);
    output_table_free(&table);
    LIST_PUSH(scenario->inputs,
              (TraceInput){"behaviour_poses", pool_adopt(&scenario->pool, text.bytes)});
}

bool behaviour_poses_keep(Scenario *scenario, const char *base, Error *error)
{
    const char *own = scenario_input(scenario, "crowd.poses");
    const bool has_actions = scenario->rules->actions != NULL;
    Words known = {0};
    Pool pool = {0};
    const bool ok = (own == NULL || add_names(scenario->crowd.poses, own, &known, &pool, error)) &&
                    (!has_actions || add_names("poses.csv", VIEWER_POSES, &known, &pool, error));
    if (ok && has_actions)
        keep(scenario, &known, base);
    free((void *)known.items);
    pool_free(&pool);
    return ok;
}
