#include "affectopt/commands.h"
#include "analysis/optimiser_runs/people_run.h"
#include "common/input_path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { OPTION_MARKS = 0x300, OPTION_KEYPOINTS, OPTION_PLOT, OPTION_PHOTO, OPTION_SIZE, OPTION_FOV };
enum { LEAST_FOV = 5, MOST_FOV = 150 };

// clang-format off
static const struct argp_option OPTIONS[] = {
    {"output", 'o', "PEOPLE.csv", 0, "The table to write, for affectopt place; required", 0},
    {"marks", OPTION_MARKS, "MARKS.csv", 0, "u,v,x,y: four or more pixels of the floor, with their places in metres", 0},
    {"keypoints", OPTION_KEYPOINTS, "K.csv", 0, "Write id,joint,u,v,confidence, which you can correct and give as the input", 0},
    {"plot", OPTION_PLOT, "FILE", 0, "Draw what was found on each photograph, with a plan: .png, .svg or .pdf", 0},
    {"photo", OPTION_PHOTO, "FILE", 0, "The photograph that a file of keypoints is of; may be repeated", 0},
    {"size", OPTION_SIZE, "WxH", 0, "Its size in pixels, where neither the file nor --photo gives it", 0},
    {"fov", OPTION_FOV, "DEGREES", 0, "The camera's field of view, from the picture's top to its bottom", 0},
    {0}};
// clang-format on

static bool parse_picture_size(const char *value, PeopleRequest *request)
{
    double sides[2];
    if (!tool_numbers(value, strchr(value, 'X') != NULL ? 'X' : 'x', sides, 2))
        return false;
    for (size_t i = 0; i < 2; i++) {
        if (sides[i] < 2 || sides[i] > MAX_PICTURE_SIDE || sides[i] != floor(sides[i]))
            return false;
    }
    request->width = (uint32_t)sides[0];
    request->height = (uint32_t)sides[1];
    return true;
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    PeopleRequest *request = state->input;
    if (key == ARGP_KEY_ARG) {
        LIST_PUSH(request->inputs, value);
    } else if (key == 'o') {
        request->output = value;
    } else if (key == OPTION_MARKS) {
        request->marks_path = value;
    } else if (key == OPTION_KEYPOINTS) {
        request->keypoints_path = value;
    } else if (key == OPTION_PLOT) {
        request->plot_path = value;
    } else if (key == OPTION_PHOTO) {
        LIST_PUSH(request->photos, value);
    } else if (key == OPTION_SIZE) {
        if (!parse_picture_size(value, request))
            argp_error(state, "--size '%.60s' is not a width and a height, such as 1920x1080",
                       value);
    } else if (key == OPTION_FOV) {
        if (!tool_numbers(value, ',', &request->field_of_view, 1) ||
            request->field_of_view < LEAST_FOV || request->field_of_view > MOST_FOV)
            argp_error(state, "--fov '%.60s' is not a number of degrees from %d to %d", value,
                       LEAST_FOV, MOST_FOV);
    } else if (key == ARGP_KEY_END && request->inputs.count == 0) {
        argp_error(state, "name a photograph, or a file of keypoints");
    } else if (key == ARGP_KEY_END && request->output == NULL) {
        argp_error(state, "name the table to write with -o PEOPLE.csv");
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

bool command_people(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "PHOTO...\nKEYPOINTS.json...",
        "Finds the people in photographs, with the place, heading, posture, size and pose of each. "
        "It also reads the keypoints that OpenPose, COCO or MediaPipe give.\v"
        "Example:\n  affectopt people room.jpg --marks marks.csv -o people.csv --plot found.png"};
    PeopleRequest request = {0};
    const CommonOptions common = tool_parse(&SYNTAX, argc, argv, &request);
    Pool pool = {0};
    bool ok = request.marks_path == NULL || find_table(&request.marks_path, &pool, error);
    for (size_t i = 0; ok && i < request.inputs.count; i++)
        ok = find_table(&request.inputs.items[i], &pool, error);
    ProgressBar bar;
    request.threads = common.threads;
    request.progress = progress_open(&bar, "finding people", false);
    OutputTable found = {0};
    Text notes = {0};
    ok = ok && people_run(&request, &found, &notes, error);
    progress_close(&bar);
    tool_note(text_string(&notes));
    tool_print(found, common.format);
    text_free(&notes);
    free((void *)request.inputs.items);
    free((void *)request.photos.items);
    pool_free(&pool);
    return ok;
}
