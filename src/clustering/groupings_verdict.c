// What the groups' similarities come to, in words and as a figure.
#include "clustering/groupings.h"

// Pairs are the nearest two under any linkage, and with nobody to spare there is no choice.
static bool leaves_a_choice(Case tried)
{
    return tried.size > LEAST_MEMBERS && tried.waiting > tried.size;
}

// By seed and picker: the mean similarity over the cases that leave a choice. NULL if none does.
static double *pool_cases(const Groupings *groupings, Pool *pool)
{
    const size_t seeds = groupings->study.seeds.count;
    double *pooled = POOL_NEW(pool, double, seeds *PICKERS);
    double cases = 0;
    for (size_t index = 0; index < groupings->cases.count; index++)
        cases += leaves_a_choice(groupings->cases.items[index]);
    for (size_t index = 0; index < groupings->cases.count; index++) {
        for (size_t i = 0; i < seeds * PICKERS && leaves_a_choice(groupings->cases.items[index]);
             i++)
            pooled[i] += groupings_at(groupings, index,
                                      i % PICKERS)[i / PICKERS * groupings_stride(groupings)] /
                         cases;
    }
    return cases > 0 ? pooled : NULL;
}

static void judge_pooled(const Study *study, const double *pooled, Text *statement, Pool *pool)
{
    double means[PICKERS];
    for (uint32_t picker = 0; picker < PICKERS; picker++)
        means[picker] = study_moments(study, pooled + picker, PICKERS).mean;
    const double random = means[RANDOM_GROUP];
    const double best = means[BEST_GROUP];
    if (isnan(share_gained(best, random, best))) {
        text_print(statement, "Every larger group is as alike as any other, so no method can do "
                              "better than chance.\n");
        return;
    }
    text_print(statement,
               "Over the larger groups with people to spare, a random group has a similarity of "
               "%.4f and the best "
               "one %.4f. The paper's method, complete linkage on cosine, reaches %.4f: %.0f%% of "
               "the way.\n",
               random, best, means[LINKAGE_COMPLETE],
               100 * share_gained(means[LINKAGE_COMPLETE], random, best));
    for (uint32_t m = 0; m < study->method_count; m++) {
        const Method method = study->methods[m];
        if ((method.linkage == LINKAGE_COMPLETE) == (method.distance == DISTANCE_COSINE))
            continue;
        text_print(
            statement, "With %s %s instead, the similarity is %s: %.0f%% of the way.\n",
            m < LINKAGE_COUNT ? LINKAGE_NAMES[method.linkage] : DISTANCE_NAMES[method.distance],
            m < LINKAGE_COUNT ? "linkage" : "distance",
            phrase_difference(
                study_difference(study, pooled + m, pooled + LINKAGE_COMPLETE, PICKERS), 4, pool),
            100 * share_gained(means[m], random, best));
    }
}

void groupings_judge(const Groupings *groupings, Text *statement)
{
    Pool pool = {0};
    const double *pooled = pool_cases(groupings, &pool);
    text_print(statement, "A pair is always the two most alike, so the linkage matters only for "
                          "groups of three and four.\n");
    if (pooled != NULL)
        judge_pooled(&groupings->study, pooled, statement, &pool);
    else
        text_print(statement, "Too few wait here for it to matter: that takes at least four.\n");
    text_print(statement,
               "Groups are judged by the cosine, as in the paper, which favours that metric.\n");
    pool_free(&pool);
}

static void add_curve(Panel *panel, const Groupings *groupings, uint32_t size, uint32_t picker,
                      LegendEntry style)
{
    Spot last = {NAN, NAN, NAN, NAN};
    for (size_t index = 0; index < groupings->cases.count; index++) {
        if (groupings->cases.items[index].size != size)
            continue;
        last = (Spot){last.x2, last.y2, groupings->cases.items[index].waiting,
                      groupings_mean(groupings, index, picker)};
        panel_add(panel, style.mark, style.colour, last);
        panel_add(panel, MARK_DOTS, style.colour, (Spot){last.x2, last.y2, 0, 0});
    }
}

bool groupings_draw(Groupings *groupings, Error *error)
{
    static const uint32_t PICKED[] = {BEST_GROUP,      LINKAGE_SINGLE, LINKAGE_COMPLETE,
                                      LINKAGE_AVERAGE, LINKAGE_WARD,   RANDOM_GROUP};
    static const LegendEntry STYLES[] = {{MARK_DASHED_PATHS, COLOUR_INK, "Best possible"},
                                         {MARK_PATHS, 0, "Single"},
                                         {MARK_PATHS, 1, "Complete"},
                                         {MARK_PATHS, 2, "Average"},
                                         {MARK_PATHS, 3, "Ward"},
                                         {MARK_DASHED_PATHS, COLOUR_GREY, "Random"}};
    Figure figure = {.most_columns = 2};
    const uint32_t largest = groupings->cases.items[groupings->cases.count - 1].size;
    // Pairs would show five curves on top of each other.
    for (uint32_t size = min_u32(LEAST_MEMBERS + 1, largest); size <= largest; size++) {
        Panel *panel = figure_add_panel(
            &figure, (Panel){.title = pool_print(&figure.pool, "Groups of %u", size),
                             .x_label = "Agents waiting",
                             .y_label = "Mean cosine similarity"});
        for (size_t i = 0; i < COUNT_OF(PICKED); i++)
            add_curve(panel, groupings, size, PICKED[i], STYLES[i]);
    }
    figure_share_y(&figure, 0);
    for (size_t i = 0; i < COUNT_OF(STYLES); i++)
        figure_add_legend(&figure, STYLES[i].mark, STYLES[i].colour, STYLES[i].words);
    Study *study = &groupings->study;
    const bool ok = results_draw(&study->results, study->request->skips_plots ? NULL : &figure,
                                 "formations", error);
    figure_free(&figure);
    return ok;
}
