// What a study's design.txt adds to its figures. They can do without it.
#include "analysis/figures/study/study_trials.h"
#include "base/input.h"
#include "base/order.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DESIGN_MEBIBYTES = 16, INDEX_BITS = 32 };

// Each condition has a section, in the protocol's order.
static void sort_conditions(StudyTrials *study, const char *design)
{
    Pool *pool = &study->pool;
    Labels *conditions = &study->conditions;
    uint64_t *keys = POOL_NEW(pool, uint64_t, conditions->count); // a place above its label
    for (uint32_t i = 0; i < conditions->count; i++) {
        const char *section = strstr(design, pool_print(pool, "\n[%s]\n", conditions->names[i]));
        if (section == NULL)
            return;
        keys[i] = (uint64_t)(section - design) << INDEX_BITS | i;
    }
    qsort(keys, conditions->count, sizeof *keys, order_u64);
    const char **names = POOL_NEW(pool, const char *, conditions->count);
    uint32_t *places = POOL_NEW(pool, uint32_t, conditions->count);
    for (uint32_t i = 0; i < conditions->count; i++) {
        names[i] = conditions->names[(uint32_t)keys[i]];
        places[(uint32_t)keys[i]] = i;
    }
    conditions->names = names;
    for (size_t row = 0; row < study->rows; row++)
        conditions->of_row[row] = places[conditions->of_row[row]];
}

// From a line like "item NAME = QUESTION | 1 LOW | 7 HIGH | SCORE".
static void read_scale(StudyTrials *study, const char *design, TrialColumn *column)
{
    enum { LOW, HIGH, SCORE, PARTS };
    const char *opening = pool_print(&study->pool, "\nitem %s = ", column->name);
    const char *start = strstr(design, opening);
    if (start == NULL)
        return;
    start += strlen(opening);
    char *question =
        pool_copy(&study->pool, pool_print(&study->pool, "%.*s", (int)strcspn(start, "\n"), start));
    const char *parts[PARTS];
    for (size_t i = PARTS; i-- > 0;) {
        char *bar = strrchr(question, '|');
        if (bar == NULL)
            return;
        *bar = '\0';
        parts[i] = text_trim_in_place(bar + 1);
    }
    column->scale = (Span){strtod(parts[LOW], NULL), strtod(parts[HIGH], NULL)};
    column->wording = pool_print(&study->pool, " The item was \"%s\", from \"%s\" to \"%s\".",
                                 text_trim_in_place(question), parts[LOW], parts[HIGH]);
}

void study_apply_design(StudyTrials *study)
{
    Text design = {0};
    Error unread;
    if (input_read_text(pool_print(&study->pool, "%s/design.txt", study->folder),
                        (size_t)MAX_DESIGN_MEBIBYTES * MEBIBYTE, &design, &unread)) {
        sort_conditions(study, text_string(&design));
        for (size_t i = 0; i < study->columns.count; i++)
            read_scale(study, text_string(&design), &study->columns.items[i]);
        figure_set_add_setting(study->figure_set, "design", text_string(&design));
    }
    text_free(&design);
}
