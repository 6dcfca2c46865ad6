#include "analysis/optimiser_runs/place.h"

#include "analysis/optimiser_runs/place_plan.h"
#include "analysis/optimiser_runs/place_trace.h"
#include "base/number.h"
#include "base/output.h"
#include "io/table/file.h"
#include "synthesis/placement/search.h"

const char *const PLACE_METHOD_NAMES[] = {"anneal", "paper", NULL};

const char *const PLACE_QUANTITIES[] = {"cost",          "interaction",     "distribution",
                                        "admissibility", "social_distance", "iterations",
                                        "inadmissible",  "collisions",      NULL};

const char *const PLACE_KEPT_NAMES[PLACE_INPUT_COUNT] = {"input_people.csv", "input_from.csv",
                                                         "input_to.csv"};

typedef struct {
    const PlaceRequest *request;
    Text texts[PLACE_INPUT_COUNT];
    Placement placement;
    Packing packing;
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
    *placed = place_people(&run, &iterations, &trial->curve, &trial->pool);
    const PlacementCost cost = arrangement_cost(placed);
    const double values[] = {cost.total,
                             cost.terms[TERM_INTERACTION],
                             cost.terms[TERM_DISTRIBUTION],
                             cost.terms[TERM_ADMISSIBILITY],
                             cost.terms[TERM_SOCIAL],
                             iterations,
                             arrangement_inadmissible(placed),
                             arrangement_collisions(placed)};
    memcpy(trial->values, values, sizeof values);
    trial->solution = placed;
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

static OutputTable tabulate(const void *problem, const Trial *trial)
{
    const Placement *placement = &((const PlaceJob *)problem)->placement;
    const Arrangement *placed = trial->solution;
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER(PERSON_COLUMNS, "z");
    for (uint32_t i = 0; i < placement->person_list.count; i++) {
        const PlacedPerson *posed = &placed->poses[i];
        place_add_person(
            &output_table, &placement->person_list.items[i],
            (Stance){point_step(placement->to.origin, posed->stance.at, 1), posed->stance.heading});
        output_table_add_number(&output_table, posed->fit.surface->height);
    }
    return output_table;
}

static void draw(const void *problem, const Trial *trial, Figure *figure)
{
    place_draw_plans(&((const PlaceJob *)problem)->placement, trial->solution, figure);
}

static bool write_features(const Placement *placement, const char *path, Error *error)
{
    OutputTable output_table =
        OUTPUT_TABLE_WITH_HEADER(PERSON_COLUMNS, "key_object", "distance", "angle", "density");
    for (uint32_t i = 0; i < placement->person_list.count; i++) {
        const PlaceFeatures *features = &placement->features[i];
        place_add_person(&output_table, &placement->person_list.items[i],
                         placement->person_list.items[i].stance);
        output_table_add_words(&output_table, features->key->name);
        output_table_add_number(&output_table, features->distance);
        output_table_add_number(&output_table, folded_angle(features->bearing));
        output_table_add_number(&output_table, features->density);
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
                              best->method != PLACE_PAPER};
    const bool ok = place_write_trace(&trace, job->request->trace_path, notes, error);
    text_free(&options);
    return ok;
}

static bool optimise(PlaceJob *job, const TrialsRequest *trials, Report *report, Error *error)
{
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
    const bool ok =
        trials_run(&optimiser, trials, &best, report, error) &&
        (request->features_path == NULL ||
         write_features(&job->placement, request->features_path, error)) &&
        (request->trace_path == NULL || write_trace(job, &optimiser, &best, &report->notes, error));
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
