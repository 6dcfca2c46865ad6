// Picks one of the candidates, and says why.
#include "analysis/linkage_study/candidates.h"
#include "analysis/statistics/apa_style.h"
#include "base/maths.h"

// Adjusted Rand indices below these mean that most rows change their cluster.
static const double UNSTABLE = 0.5;
static const double POOR_AGREEMENT = 0.3;

// With fewer rows, a gap must be wide before it is evidence.
enum { FEW_ROWS = 100 };

typedef struct {
    const LinkageStudy *study;
    const ClusterCandidates *candidates;
    uint32_t most_clear; // the most separate clusters that any stable cut has; 0 if none has two
    double best_support; // among the cuts that have so many
    Text *statement;
} Verdict;

// Each gives NAN for a candidate that is out of the question.
typedef double CandidateMerit(const Verdict *verdict, const ClusterCandidate *candidate);

static bool is_sound(const ClusterCandidate *candidate)
{
    return candidate->separation.evidence >= CLEAR_SEPARATION && candidate->stability >= UNSTABLE;
}

static double support(const Verdict *verdict, const ClusterCandidate *candidate)
{
    return is_sound(candidate) && candidate->separation.clear == verdict->most_clear
               ? candidate->stability * candidate->separation.evidence
               : NAN;
}

// Setting a few stray rows apart always adds some separation, which alone is no reason for it.
static double fewness(const Verdict *verdict, const ClusterCandidate *candidate)
{
    return support(verdict, candidate) >= verdict->best_support / 2 ? -(double)candidate->count
                                                                    : NAN;
}

static double agreement(const Verdict *verdict, const ClusterCandidate *candidate)
{
    (void)verdict;
    return candidate->adjusted_rand;
}

static double stability(const Verdict *verdict, const ClusterCandidate *candidate)
{
    (void)verdict;
    return candidate->stability;
}

static double evenness(const Verdict *verdict, const ClusterCandidate *candidate)
{
    (void)verdict;
    return candidate->method.distance == DISTANCE_CORRELATION
               ? NAN
               : candidate->stability * candidate->balance * candidate->balance;
}

// Among equals, the plainest metric, and the linkage that stray rows disturb least.
static int familiarity(ClusterMethod method)
{
    static const int OF_DISTANCE[DISTANCE_GIVEN + 1] = {
        [DISTANCE_EUCLIDEAN] = 3, [DISTANCE_MANHATTAN] = 2, [DISTANCE_COSINE] = 1};
    return LINKAGE_COUNT * OF_DISTANCE[method.distance] + (int)method.linkage;
}

// By the first merit, and among equals by the second. NULL if none is in question.
static const ClusterCandidate *best_by(const Verdict *verdict, CandidateMerit *first,
                                       CandidateMerit *second)
{
    const ClusterCandidate *best = NULL;
    for (size_t i = 0; i < verdict->candidates->count; i++) {
        const ClusterCandidate *item = &verdict->candidates->items[i];
        if (isnan(first(verdict, item)))
            continue;
        double lead = best == NULL ? 1 : first(verdict, item) - first(verdict, best);
        if (best != NULL && lead == 0)
            lead = second(verdict, item) - second(verdict, best);
        if (best != NULL && (lead == 0 || isnan(lead)))
            lead = familiarity(item->method) - familiarity(best->method);
        best = lead > 0 ? item : best;
    }
    return best;
}

static void name_candidate(const ClusterCandidate *candidate, Text *statement)
{
    text_print(statement, "%s linkage, %s metric, k = %u", LINKAGE_NAMES[candidate->method.linkage],
               distance_name(candidate->method.distance), candidate->count);
}

static void describe_search(const Verdict *verdict)
{
    const ClusterCandidates *candidates = verdict->candidates;
    const CountRange range = candidates->range;
    text_print(verdict->statement, "Each of %u methods was cut into %u",
               verdict->study->method_count, range.low);
    if (range.high > range.low)
        text_print(verdict->statement, " to %u", range.high);
    if (candidates->rows < verdict->study->people)
        text_print(verdict->statement, " clusters, on %u random rows of the %u. ", candidates->rows,
                   verdict->study->people);
    else
        text_print(verdict->statement, " clusters, on all %u rows%s. ", candidates->rows,
                   verdict->study->request->uniform > 0 ? " of the first seed" : "");
}

static void note_edge(const Verdict *verdict, const ClusterCandidate *chosen)
{
    const CountRange range = verdict->candidates->range;
    if (chosen->count == range.high && range.high > range.low)
        text_print(verdict->statement, " This k is the largest that was tried, so try a wider -k.");
    text_print(verdict->statement, " All the cuts are in candidates.csv.\n");
}

static void recommend_by_truth(const Verdict *verdict, const ClusterCandidate *chosen,
                               const ClusterCandidate *unaided)
{
    Text *statement = verdict->statement;
    text_print(statement, "Recommended: ");
    name_candidate(chosen, statement);
    text_print(statement, ", by agreement (adjusted Rand %.2f).\n", chosen->adjusted_rand);
    describe_search(verdict);
    text_print(statement,
               "This cut agrees best with the %u classes of --truth, where 1 is the same clusters "
               "and 0 is chance.%s Its stability is %s. Being the best of many, it may agree less "
               "well on new data.",
               verdict->study->data.class_count,
               chosen->adjusted_rand < POOR_AGREEMENT ? " Even so, it does not recover them." : "",
               style_fixed(chosen->stability, 2).text);
    note_edge(verdict, chosen);
    if (unaided == NULL) {
        text_print(statement, "By the columns alone, no cut is both stable and separated, so "
                              "these classes could not have been found without the truth.\n");
    } else if (unaided->adjusted_rand < chosen->adjusted_rand) {
        text_print(statement, "Without the truth, stability and separation would favour ");
        name_candidate(unaided, statement);
        text_print(statement, " (adjusted Rand %.2f).\n", unaided->adjusted_rand);
    }
}

static void recommend_by_structure(const Verdict *verdict, const ClusterCandidate *chosen)
{
    Text *statement = verdict->statement;
    text_print(statement, "Recommended: ");
    name_candidate(chosen, statement);
    text_print(statement, ", for stability %.2f and separation %.0f.\n", chosen->stability,
               chosen->separation.evidence);
    describe_search(verdict);
    text_print(statement,
               "No stable cut has more clusters that are clearly apart than this one's %u%s. "
               "Stability is the agreement with the clusters found when some of the rows are "
               "left out, at most 1. Separation is the evidence for a gap around each cluster, and "
               "one cloud of points seldom reaches %g.",
               chosen->separation.clear,
               chosen->separation.clear < chosen->count ? "; the rest are a few stray rows" : "",
               CLEAR_SEPARATION);
    note_edge(verdict, chosen);
}

static void recommend_nothing(const Verdict *verdict)
{
    Text *statement = verdict->statement;
    const CountRange range = verdict->candidates->range;
    const bool is_narrow = range.low > 2 || range.high == range.low;
    text_print(statement, "Recommended: %s\n",
               is_narrow
                   ? "none, because the data have no clusters at this k that are stable and "
                     "separated."
                   : "k = 1, because the data have no clusters that are stable and separated.");
    describe_search(verdict);
    text_print(statement,
               "No cut has both a stability of %g and a separation of %g, which is the evidence "
               "for a gap around each cluster. Types that overlap much would look the same%s.%s\n",
               UNSTABLE, CLEAR_SEPARATION,
               verdict->candidates->rows < FEW_ROWS ? ", and so few rows can show only wide gaps"
                                                    : "",
               is_narrow ? " To try other numbers, give a range such as -k 2:20." : "");
    const ClusterCandidate *even = best_by(verdict, evenness, stability);
    if (even == NULL)
        return;
    text_print(statement, "If you must divide the rows anyway, the most stable and even cut is ");
    name_candidate(even, statement);
    text_print(statement, " (stability %.2f).\n", even->stability);
}

uint32_t candidates_recommend(const LinkageStudy *study, const ClusterCandidates *candidates,
                              Text *statement)
{
    Verdict verdict = {study, candidates, .statement = statement};
    for (size_t i = 0; i < candidates->count; i++) {
        if (is_sound(&candidates->items[i]))
            verdict.most_clear = max_u32(verdict.most_clear, candidates->items[i].separation.clear);
    }
    for (size_t i = 0; i < candidates->count; i++)
        verdict.best_support = fmax(verdict.best_support, support(&verdict, &candidates->items[i]));
    const ClusterCandidate *unaided = best_by(&verdict, fewness, support);
    const ClusterCandidate *truest = best_by(&verdict, agreement, stability);
    if (truest != NULL) {
        recommend_by_truth(&verdict, truest, unaided);
        return truest->count;
    }
    if (unaided != NULL) {
        recommend_by_structure(&verdict, unaided);
        return unaided->count;
    }
    recommend_nothing(&verdict);
    return 1;
}
