#include "analysis/optimiser_runs/place.h"
#include "affectopt/commands.h"
#include "base/number.h"
#include "common/input_path.h"
#include "synthesis/placement/search.h"

#include <stdlib.h>

enum {
    OPTION_PEOPLE = 0x300,
    OPTION_FROM,
    OPTION_TO,
    OPTION_TRACE,
    OPTION_FEATURES,
    OPTION_WEIGHTS,
    OPTION_SCALE,
    OPTION_ITERATIONS
};

enum { MOST_WEIGHT = 1000000, MOST_ITERATIONS = 1000000000 };

// clang-format off
static const struct argp_option OPTIONS[] = {
    {"people", OPTION_PEOPLE, "P.csv", 0, "id,x,y,heading,posture with optional height,width; or 16 joints in 3-D", 0},
    {"from", OPTION_FROM, "OLD.csv", 0, "The room that they are in: name,wkt,height,supports", 0},
    {"to", OPTION_TO, "NEW.csv", 0, "The room to place them in", 0},
    {"trace", OPTION_TRACE, "T.h5", 0, "Write a trace for the viewer; with --seeds, of the best run", 0},
    {"features", OPTION_FEATURES, "F.csv", 0, "Write each person's key object, distance, angle, density and activity in the old room, and what the result keeps", 0},
    {"weights", OPTION_WEIGHTS, "WI,WD,WA,WS[,WC]", 0, "Of interaction, distribution, admissibility, social distance and activity (default: 0.3,0.2,0.25,0.25, and half their sum)", 0},
    {"scale-by-area", OPTION_SCALE, NULL, 0, "Spread people out, or draw them in, with the floor's area", 0},
    {"iterations", OPTION_ITERATIONS, "N", 0, "For the methods activity and anneal (default: 3000 a person); the third method is paper", 0},
    {0}};
// clang-format on

static bool parse_weights(const char *list, PlacementObjective *objective)
{
    Pool pool = {0};
    Words words = {0};
    words_split(list, &words, &pool);
    bool ok = words.count == TERM_COUNT || words.count == TERM_COUNT + 1;
    double sum = 0;
    for (size_t i = 0; ok && i < words.count; i++) {
        double *weight = i < TERM_COUNT ? &objective->weights[i] : &objective->activity_weight;
        ok = number_parse(words.items[i], weight) && *weight >= 0 && *weight <= MOST_WEIGHT;
        sum += *weight;
    }
    if (words.count == TERM_COUNT)
        objective->activity_weight = sum / 2;
    free((void *)words.items);
    pool_free(&pool);
    return ok && sum > 0;
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    PlaceRequest *request = state->input;
    switch (key) {
    case OPTION_PEOPLE:
    case OPTION_FROM:
    case OPTION_TO:
        request->paths[key - OPTION_PEOPLE] = value;
        return 0;
    case OPTION_TRACE:
        request->trace_path = value;
        return 0;
    case OPTION_FEATURES:
        request->features_path = value;
        return 0;
    case OPTION_WEIGHTS:
        if (!parse_weights(value, &request->objective))
            argp_error(state,
                       "--weights '%.60s' is not four numbers from 0 to %d, with one above 0; a "
                       "fifth may follow",
                       value, MOST_WEIGHT);
        return 0;
    case OPTION_SCALE:
        request->objective.scales_by_area = true;
        return 0;
    case OPTION_ITERATIONS:
        request->iterations = tool_count(state, "--iterations", value, 1, MOST_ITERATIONS);
        return 0;
    case ARGP_KEY_END:
        for (size_t i = 0; i < PLACE_INPUT_COUNT; i++) {
            if (request->paths[i] == NULL)
                argp_error(state, "--%s %s is needed", OPTIONS[i].name, OPTIONS[i].arg);
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

bool command_place(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, NULL,
        "Places the people of one furnished room in another, so that each keeps their posture, "
        "whom and what they face, their relation to the nearest furniture and their distance from "
        "others.\v"
        "Example:\n  affectopt place --people people.csv --from old.csv --to new.csv \\\n"
        "      -o placed.csv --plot plan.svg"};
    PlaceRequest request = {.objective = PAPERS_OBJECTIVE};
    OptimiserCommand session = {.method_names = PLACE_METHOD_NAMES,
                                .request.methods = {PLACE_ACTIVITY}};
    session_open(&session, &SYNTAX, argc, argv, &request);
    Pool pool = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < PLACE_INPUT_COUNT; i++)
        ok = find_table(&request.paths[i], &pool, error);
    ok = ok && place_run(&request, &session.request, &session.report, error);
    ok = session_close(&session, ok, error);
    pool_free(&pool);
    return ok;
}
