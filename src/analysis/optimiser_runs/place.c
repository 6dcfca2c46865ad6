#include "analysis/optimiser_runs/place.h"

#include "analysis/optimiser_runs/place_plan.h"
#include "analysis/optimiser_runs/place_trace.h"
#include "base/number.h"
#include "base/output.h"
#include "io/table/file.h"
#include "synthesis/placement/activity_search.h"
#include "synthesis/placement/activity_tally.h"
#include "synthesis/placement/body_pose.h"

const char *const PLACE_METHOD_NAMES[] = {"anneal", "paper", "activity", NULL};

#define TALLY_COLUMNS                                                                              \
    "collision_points", "pairs", "pairs_kept", "facings", "facings_kept", "facings_unmatched"
#define FIRST_QUANTITIES                                                                           \
    "cost", "interaction", "distribution", "admissibility", "social_distance", "iterations",       \
        "inadmissible", "collisions"

const char *const PLACE_FIRST_QUANTITIES[] = {FIRST_QUANTITIES, NULL};
const char *const PLACE_QUANTITIES[] = {FIRST_QUANTITIES, "activity", TALLY_COLUMNS, NULL};

const char *const PLACE_KEPT_NAMES[PLACE_INPUT_COUNT] = {"input_people.csv", "input_from.csv",
                                                         "input_to.csv"};

typedef struct {
    const PlaceRequest *request;
    Text texts[PLACE_INPUT_COUNT];
    Placement placement;
    PackedPeople packing;
    PartyActivity activity;
    Pool pool;
} PlaceJob;

static bool solve(const void *problem, Trial *trial, Error *error)
{
    (void)error; // The packing has shown that there is an answer.
    const PlaceJob *job = problem;
    const PlaceRun run = {&job->placement, &job->packing, trial->method, trial->seed,
                          job->request->iterations};
    uint32_t iterations;
    Arrangement *placed = POOL_NEW(&trial->pool, Arrangement, 1);
    const bool keeps_activity = run.method == PLACE_ACTIVITY;
    *placed = keeps_activity ? place_keeping_activity(&run, &job->activity, &iterations,
                                                      &trial->curve, &trial->pool)
                             : place_people(&run, &iterations, &trial->curve, &trial->pool);
    Pool scratch = {0};
    const Gathering gathering = gathering_of(&job->activity, placed->poses, &scratch);
    const ActivityCost whole = gathering_cost(&gathering, placed);
    const ActivityTally tally = tally_of_gathering(&gathering);
    pool_free(&scratch);
    const PlacementCost cost = keeps_activity ? whole.cost : arrangement_cost(placed);
    const double values[] = {cost.total,
                             cost.terms[TERM_INTERACTION],
                             cost.terms[TERM_DISTRIBUTION],
                             cost.terms[TERM_ADMISSIBILITY],
                             cost.terms[TERM_SOCIAL],
                             iterations,
                             arrangement_inadmissible(placed),
                             arrangement_collisions(placed),
                             whole.activity,
                             tally.collision_points,
                             tally.pairs,
                             tally.pairs_kept,
                             tally.facings,
                             tally.facings_kept,
                             tally.facings_unmatched};
    memcpy(trial->values, values, sizeof values);
    trial->solution = placed;
    trial->is_preferred = keeps_activity;
    return true;
}

void place_add_person(OutputTable *output_table, const Person *person, Stance stance)
{
    output_table_add_words(output_table, person->id);
    output_table_add_number(output_table, stance.at.x);
    output_table_add_number(output_table, stance.at.y);
    output_table_add_number(output_table, stance.heading);
    output_table_add_words(output_table, POSTURE_NAMES[person->posture]);
    output_table_add_number(output_table, person->height);
    output_table_add_number(output_table, person->width);
}

static void add_pose(OutputTable *output_table, const Room *room, const Person *person,
                     const PlacedPerson *posed)
{
    Text cell = {0};
    if (person->pose != NULL) {
        const Skeleton pose = final_pose(room, person, posed->stance, posed->fit.surface);
        body_pose_print(&pose, &cell);
    }
    output_table_add_words(output_table, pool_copy(&output_table->pool, text_string(&cell)));
    text_free(&cell);
}

static OutputTable tabulate(const void *problem, const Trial *trial)
{
    const Placement *placement = &((const PlaceJob *)problem)->placement;
    const Arrangement *placed = trial->solution;
    bool has_poses = false;
    for (uint32_t i = 0; i < placement->person_list.count; i++)
        has_poses |= placement->person_list.items[i].pose != NULL;
    OutputTable output_table = has_poses ? OUTPUT_TABLE_WITH_HEADER(PERSON_COLUMNS, "z", "pose")
                                         : OUTPUT_TABLE_WITH_HEADER(PERSON_COLUMNS, "z");
    for (uint32_t i = 0; i < placement->person_list.count; i++) {
        const PlacedPerson *posed = &placed->poses[i];
        place_add_person(
            &output_table, &placement->person_list.items[i],
            (Stance){point_step(placement->to.origin, posed->stance.at, 1), posed->stance.heading});
        output_table_add_number(&output_table, posed->fit.surface->height);
        if (has_poses)
            add_pose(&output_table, &placement->to, &placement->person_list.items[i], posed);
    }
    return output_table;
}

static void draw(const void *problem, const Trial *trial, Figure *figure)
{
    const Arrangement *placed = trial->solution;
    place_draw_plans(&((const PlaceJob *)problem)->activity, placed->stances, figure);
}

// Whom and what the person was with, and how much of that the result keeps.
static void add_activity(OutputTable *output_table, const Gathering *gathering, uint32_t person)
{
    const PersonActivity *doing = &gathering->activity->people[person];
    Text lists[2] = {{0}};
    for (uint32_t i = 0; i < doing->pair_count; i++) {
        const uint32_t other = doing->pairs[i]->people[doing->pairs[i]->people[0] == person];
        text_print(&lists[0], "%s%s", i > 0 ? "; " : "",
                   gathering->activity->placement->person_list.items[other].id);
    }
    for (uint32_t i = 0; i < doing->facing_count; i++) {
        if (!doing->facings[i].is_incidental)
            text_print(&lists[1], "%s%s", lists[1].length > 0 ? "; " : "",
                       doing->facings[i].piece->name);
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        output_table_add_words(output_table,
                               pool_copy(&output_table->pool, text_string(&lists[i])));
        text_free(&lists[i]);
    }
    const ActivityTally tally = tally_of_person(gathering, person);
    const uint32_t counts[] = {tally.collision_points, tally.pairs,        tally.pairs_kept,
                               tally.facings,          tally.facings_kept, tally.facings_unmatched};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        output_table_add_number(output_table, counts[i]);
}

static bool write_features(const Gathering *gathering, const char *path, Error *error)
{
    const Placement *placement = gathering->activity->placement;
    OutputTable output_table =
        OUTPUT_TABLE_WITH_HEADER(PERSON_COLUMNS, "key_object", "distance", "angle", "density",
                                 "partners", "faces", TALLY_COLUMNS);
    for (uint32_t i = 0; i < placement->person_list.count; i++) {
        const PlaceFeatures *features = &placement->features[i];
        place_add_person(&output_table, &placement->person_list.items[i],
                         placement->person_list.items[i].stance);
        output_table_add_words(&output_table, features->key->name);
        output_table_add_number(&output_table, features->distance);
        output_table_add_number(&output_table, folded_angle(features->bearing));
        output_table_add_number(&output_table, features->density);
        add_activity(&output_table, gathering, i);
    }
    return output_table_write(&output_table, path, error);
}

static bool load(PlaceJob *job, const TrialsRequest *trials, Text *notes, Error *error)
{
    const char *const *paths = job->request->paths;
    const char *const files[] = {paths[PLACE_PEOPLE],      paths[PLACE_FROM],
                                 paths[PLACE_TO],          trials->output,
                                 trials->curve_path,       trials->plot_path,
                                 job->request->trace_path, job->request->features_path};
    for (size_t i = 0; i < PLACE_INPUT_COUNT; i++) {
        if (!table_file_read(paths[i], NULL, (size_t)MAX_PLACE_MEBIBYTES * MEBIBYTE, &job->texts[i],
                             error))
            return false;
    }
    Placement *placement = &job->placement;
    Pool *pool = &job->pool;
    return output_check_names(files, PLACE_INPUT_COUNT, COUNT_OF(files), error) &&
           person_list_parse(&placement->person_list, paths[PLACE_PEOPLE],
                             text_string(&job->texts[PLACE_PEOPLE]), pool, notes, error) &&
           room_parse(&placement->from, paths[PLACE_FROM], text_string(&job->texts[PLACE_FROM]),
                      pool, notes, error) &&
           room_parse(&placement->to, paths[PLACE_TO], text_string(&job->texts[PLACE_TO]), pool,
                      notes, error) &&
           placement_prepare(placement, pool, notes, error) &&
           packing_find(placement, &job->packing, pool, notes, error);
}

static bool write_trace(PlaceJob *job, const Optimiser *optimiser, const Trial *best, Text *notes,
                        Error *error)
{
    Text options = {0};
    text_print(&options, "method = %s\n", PLACE_METHOD_NAMES[best->method]);
    for (const char *const *setting = optimiser->settings; *setting != NULL; setting += 2)
        text_print(&options, "%s = %s\n", setting[0], setting[1]);
    const TraceInput inputs[] = {{"options", text_string(&options)},
                                 {"people", text_string(&job->texts[PLACE_PEOPLE])},
                                 {"old_room", text_string(&job->texts[PLACE_FROM])},
                                 {"new_room", text_string(&job->texts[PLACE_TO])}};
    const PlaceTrace trace = {best, PLACE_QUANTITIES, inputs, COUNT_OF(inputs),
                              best->method == PLACE_ACTIVITY};
    const bool ok = place_write_trace(&trace, job->request->trace_path, notes, error);
    text_free(&options);
    return ok;
}

static bool report_best(PlaceJob *job, const Optimiser *optimiser, const Trial *best, Text *notes,
                        Error *error)
{
    const PlaceRequest *request = job->request;
    const Arrangement *placed = best->solution;
    const Gathering gathering = gathering_of(&job->activity, placed->poses, &job->pool);
    if (best->method == PLACE_ACTIVITY)
        note_lost_activity(&gathering, notes);
    return (request->features_path == NULL ||
            write_features(&gathering, request->features_path, error)) &&
           (request->trace_path == NULL || write_trace(job, optimiser, best, notes, error));
}

static bool optimise(PlaceJob *job, const TrialsRequest *trials, Report *report, Error *error)
{
    job->activity = activity_of(&job->placement, &job->pool);
    const PlaceRequest *request = job->request;
    const char *const *paths = request->paths;
    const double *weights = request->objective.weights;
    const char *const inputs[] = {paths[PLACE_PEOPLE], paths[PLACE_FROM], paths[PLACE_TO], NULL};
    const PlaceRun usual = {.placement = &job->placement, .iterations = request->iterations};
    const char *const settings[] = {
        "people",
        path_name(paths[PLACE_PEOPLE]),
        "from",
        path_name(paths[PLACE_FROM]),
        "to",
        path_name(paths[PLACE_TO]),
        "weights",
        pool_print(&job->pool, "%s,%s,%s,%s", number_exact(weights[0]).text,
                   number_exact(weights[1]).text, number_exact(weights[2]).text,
                   number_exact(weights[3]).text),
        "scale_by_area",
        request->objective.scales_by_area ? "true" : "false",
        "anneal_iterations",
        pool_print(&job->pool, "%u", place_schedule(&usual).iterations),
        PLACE_ACTIVITY_SETTING,
        pool_copy(&job->pool, number_exact(request->objective.activity_weight).text),
        NULL};
    KeptInput kept[PLACE_INPUT_COUNT + 1] = {0};
    for (size_t i = 0; i < PLACE_INPUT_COUNT; i++)
        kept[i] = (KeptInput){PLACE_KEPT_NAMES[i], text_string(&job->texts[i])};
    const Optimiser optimiser = {"affectopt place",
                                 PLACE_METHOD_NAMES,
                                 PLACE_QUANTITIES,
                                 inputs,
                                 settings,
                                 NAN,
                                 job,
                                 solve,
                                 tabulate,
                                 draw,
                                 kept};
    Trial best;
    const bool ok = trials_run(&optimiser, trials, &best, report, error) &&
                    report_best(job, &optimiser, &best, &report->notes, error);
    trial_free(&best);
    return ok;
}

bool place_run(const PlaceRequest *request, const TrialsRequest *trials, Report *report,
               Error *error)
{
    PlaceJob job = {.request = request, .placement = {.objective = request->objective}};
    const bool ok =
        load(&job, trials, &report->notes, error) && optimise(&job, trials, report, error);
    for (size_t i = 0; i < PLACE_INPUT_COUNT; i++)
        text_free(&job.texts[i]);
    pool_free(&job.pool);
    return ok;
}
