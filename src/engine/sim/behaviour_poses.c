#include "engine/sim/behaviour_poses.h"

#include "base/embed.h"
#include "base/suggest.h"
#include "engine/behaviours/rules.h"
#include "io/poses/pose_table.h"
#include "io/table/output_table.h"

EMBED_FILE(VIEWER_POSES, "configs/viewer/poses.csv");

static bool is_among(const PoseLibrary *known, Suggestion *suggestion)
{
    for (size_t i = 0; i < known->poses.count; i++) {
        if (text_same_name(known->poses.items[i].name, suggestion->typed))
            return true;
        suggestion_offer(suggestion, known->poses.items[i].name);
    }
    return false;
}

static const char *pose_of(const Rule *rule, const PoseLibrary *known, Text *notes)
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

static void keep(Scenario *scenario, const PoseLibrary *known, const char *base)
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
    PoseLibrary known = {0};
    Text *notes = &scenario->notes;
    const bool ok = (!has_actions || poses_read(&known, "poses.csv", VIEWER_POSES, notes, error)) &&
                    (own == NULL || poses_read(&known, scenario->crowd.poses, own, notes, error));
    if (ok && has_actions)
        keep(scenario, &known, base);
    poses_free(&known);
    return ok;
}
