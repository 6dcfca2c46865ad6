#include "engine/sim/tutor_cues.h"

#include "base/ticks.h"
#include "engine/sim/scenario_rules.h"

static bool read_row(const Scenario *scenario, const RuleSetting *setting, const Table *table,
                     const FieldValues *fields, size_t row, TutorCue *cue, Error *error)
{
    const double ticks =
        seconds_to_ticks(fields[TIMELINE_TIME].numbers[row], scenario->run.dt, TICK_AT_OR_AFTER);
    cue->tick = (uint32_t)fmax(ticks, 0);
    cue->kind = timeline_row_kind(fields, row);
    if (cue->kind == ROW_OF_MODEL)
        return cue->own != NULL || timeline_refuse_row(table, fields, row, error);
    return cue->kind == ROW_NOTE ||
           timeline_read_given(scenario->rules, table, fields, row, setting, &cue->given, error);
}

bool tutor_cues_read(const Scenario *scenario, const Table *table, TutorCues *cues, Pool *pool,
                     Error *error)
{
    Pool scratch = {0};
    Text unread_columns = {0};
    FieldValues fields[TIMELINE_FIELDS];
    const RuleSetting setting = scenario_rule_setting(scenario, &scratch);
    const void **own = POOL_NEW(&scratch, const void *, table_rows(table));
    bool ok = timeline_fields_read(table, fields, &scratch, &unread_columns, error) &&
              (scenario->model->read_cues == NULL ||
               scenario->model->read_cues(scenario, table, own, pool, error));
    for (size_t row = 0; ok && row < table_rows(table); row++) {
        TutorCue cue = {.own = own[row]};
        ok = read_row(scenario, &setting, table, fields, row, &cue, error);
        LIST_PUSH(*cues, cue);
    }
    text_free(&unread_columns);
    pool_free(&scratch);
    return ok;
}

TutorChoices tutor_choices(const Scenario *scenario, Pool *pool)
{
    static const char *const NONE[] = {NULL};
    const RuleBook *book = scenario->rules;
    const char **cues = POOL_NEW(pool, const char *, book->cue_names.count + 1);
    const char **rules = POOL_NEW(pool, const char *, book->rules.count + 1);
    for (size_t i = 0; i < book->cue_names.count; i++)
        cues[i] = book->cue_names.items[i];
    for (size_t i = 0, count = 0; i < book->rules.count; i++) {
        if (rule_can_be_ordered(&book->rules.items[i], model_hooks(scenario->model)))
            rules[count++] = book->rules.items[i].name;
    }
    const Model *model = scenario->model;
    return (TutorChoices){cues, rules,
                          model->attitudes != NULL ? model->attitudes(scenario, pool) : NONE};
}
