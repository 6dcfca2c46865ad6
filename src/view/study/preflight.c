#include "view/study/preflight.h"

#include "base/input.h"
#include "experiment/study/design.h"
#include "experiment/study/study_tables.h"
#include "view/study/trial_scene.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void add_new_lines(Text *lines, Text *notes)
{
    char *rest = lines->bytes;
    for (const char *line; (line = strsep(&rest, "\n")) != NULL;) {
        if (strstr(text_string(notes), line) == NULL)
            text_print(notes, "%s\n", line);
    }
}

// These options change what a participant sees as much as a setting does.
static void print_view(const PlaybackSetup *playback, Text *design)
{
    const char *const options[][2] = {{"characters", playback->characters},
                                      {"scene", playback->scene},
                                      {"poses", playback->poses},
                                      {"colour", playback->colour}};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (options[i][1] != NULL)
            text_print(design, "--%s %s\n", options[i][0], path_name(options[i][1]));
    }
    if (playback->look_seed != 0)
        text_print(design, "--look-seed %" PRIu64 "\n", playback->look_seed);
}

static bool check_trial(Preflight *preflight, const Protocol *protocol, const ScheduledTrial *trial,
                        const PlaybackSetup *playback, Text *notes, Error *error)
{
    const TrialSceneSetup setup = {trial, NULL, protocol->settings.fade, true, *playback};
    TrialScene *scene = NEW(TrialScene, 1);
    Text own_notes = {0};
    bool ok = trial_scene_open(scene, &setup, &own_notes, error);
    if (ok && scene->ends_at <= 2 * setup.fade)
        ok = FAIL(error, FAULT_DATA,
                  "%s: run.duration is %g s, and the fades take %g s; lengthen it, or shorten "
                  "protocol.fade",
                  trial->condition->place, scene->ends_at, 2 * setup.fade);
    if (ok) {
        design_print_condition(trial->condition, live_scenario(scene->session), scene->has_own_seed,
                               &preflight->design);
        preflight->seconds[trial->number] = scene->course.seconds;
    }
    add_new_lines(&own_notes, notes);
    text_free(&own_notes);
    trial_scene_close(scene);
    free(scene);
    return ok;
}

bool preflight_run(Preflight *preflight, const Protocol *protocol, const TrialSchedule *schedule,
                   const PlaybackSetup *playback, Progress progress, Text *notes, Error *error)
{
    *preflight = (Preflight){0};
    design_print_protocol(protocol, &preflight->design);
    print_view(playback, &preflight->design);
    bool ok = study_check_columns(protocol, error) &&
              (protocol->practice == NULL ||
               check_trial(preflight, protocol, &schedule->trials[0], playback, notes, error));
    // In the protocol's order, so that the design is the same for everyone.
    for (uint32_t i = 0; ok && i < protocol->condition_count; i++) {
        const ScheduledTrial *trial = &schedule->trials[1];
        while (trial->condition != &protocol->conditions[i])
            trial++;
        ok = check_trial(preflight, protocol, trial, playback, notes, error) &&
             (progress_report(progress, (i + 1.0) / protocol->condition_count) ||
              FAIL(error, FAULT_INCOMPLETE, "interrupted"));
    }
    return ok;
}
