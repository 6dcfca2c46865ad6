// Says what a calibration could not settle, and what would help.
#include "experiment/calibration/results.h"

// Less than this between two errors is not worth a warning.
static const double NOTABLE_ERROR = 0.005;

static void note_key(Calibration *calibration, size_t k)
{
    const FittedKey *key = &calibration->request->keys.items[k];
    const KeyFinding *finding = &calibration->findings[k];
    Text *notes = &calibration->notes;
    if (finding->verdict != VERDICT_DETERMINED)
        text_print(notes, "the data cannot determine %s: ", key->name);
    switch (finding->verdict) {
    case VERDICT_DETERMINED:
        break;
    case VERDICT_NO_EFFECT:
        text_print(notes, "it has no effect near this value, so leave it out of --fit\n");
        return;
    case VERDICT_ONE_SIDED:
        text_print(notes, "a %s value gives the same results\n",
                   finding->is_flat_above ? "higher" : "lower");
        break;
    case VERDICT_WEAK:
        text_print(notes,
                   "a change by a quarter of its range is lost in the variation between runs\n");
        break;
    case VERDICT_TRADES_OFF:
        text_print(notes,
                   "it trades off against %s; fix one of them with --set, or add a recording of "
                   "another kind\n",
                   calibration_partners(calibration, k, " and ", &calibration->pool));
        break;
    case VERDICT_UNTESTED:
        text_print(notes, "the values beside the fitted one cannot be simulated\n");
        break;
    }
    const char *bound = calibration_bound(calibration, k);
    if (*bound != '\0')
        text_print(notes,
                   "%s ended at the %s end of its range, so the best value may lie beyond it\n",
                   key->name, bound);
}

// Whether the last third of the search still lowered the cost by a twentieth.
static bool was_still_gaining(const FitSearch *search)
{
    double earlier = search->trials.items[0].cost;
    for (size_t i = 0; i < search->trials.count * 2 / 3; i++)
        earlier = fmin(earlier, search->trials.items[i].cost);
    return search->trials.items[search->best].cost < 0.95 * earlier;
}

static void note_search(Calibration *calibration)
{
    const FitSearch *search = &calibration->search;
    size_t failed = 0;
    for (size_t i = 0; i < search->trials.count; i++)
        failed += isfinite(search->trials.items[i].cost) ? 0 : 1;
    if (failed > 0)
        text_print(&calibration->notes,
                   "%zu of the %zu evaluations could not be simulated, and were passed over; the "
                   "first gave: %s\n",
                   failed, search->trials.count, calibration->first_fault);
    const bool is_short = calibration->budget < usual_budget(calibration->request->keys.count);
    if (!search->has_converged && (is_short || was_still_gaining(search)))
        text_print(&calibration->notes,
                   "the search used all its %zu evaluations, and may not have finished; the same "
                   "command with a larger "
                   "--evaluations goes on from there\n",
                   calibration->budget);
}

static void note_scores(Calibration *calibration)
{
    const FitScore *before = calibration->before;
    const FitScore *after = calibration->after;
    Text *notes = &calibration->notes;
    bool has_moved = false;
    for (size_t k = 0; k < calibration->request->keys.count; k++)
        has_moved |= calibration->values[k] != calibration->start[k];
    if (!has_moved)
        text_print(
            notes,
            "nothing that was tried is clearly better than the start, so the keys keep their "
            "starting values\n");
    if (after[SET_FITTED].cost > before[SET_FITTED].cost)
        text_print(notes, "warning: your present settings do better than the fit, which could not "
                          "start from them; keep them, or change --fit\n");
    else if (after[SET_FITTED_FRESH].cost > before[SET_FITTED_FRESH].cost)
        text_print(notes, "warning: on fresh seeds the fit is worse than your present settings, so "
                          "it has followed the noise; keep them, or fit with more --seeds\n");
    if (after[SET_TEST_FRESH].mean_error > before[SET_TEST_FRESH].mean_error + NOTABLE_ERROR)
        text_print(notes,
                   "warning: the error on the test recordings has grown, so the fitted values may "
                   "suit only the recordings that they were fitted to\n");
}

void calibration_explain(Calibration *calibration)
{
    note_search(calibration);
    note_scores(calibration);
    for (size_t k = 0; k < calibration->request->keys.count; k++)
        note_key(calibration, k);
}
