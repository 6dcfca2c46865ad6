#include "common/view_options.h"

#include "base/input.h"
#include "base/number.h"
#include "common/view_signals.h"

#include <stdlib.h>

enum {
    OPTION_VR = 0x100,
    OPTION_PNG,
    OPTION_VIDEO,
    OPTION_SHEET,
    OPTION_GLTF,
    OPTION_TIME,
    OPTION_SPEED,
    OPTION_SIZE,
    OPTION_CAMERA,
    OPTION_COLOUR,
    OPTION_FRAMES,
    OPTION_POSES,
    OPTION_CHARACTERS,
    OPTION_SCENE,
    OPTION_SCENE_AS,
    OPTION_UP,
    OPTION_UNIT,
    OPTION_LOOK_SEED,
    OPTION_HEAD_LOG,
    OPTION_SOUNDS,
    OPTION_SILENT,
    OPTION_LEVEL
};
enum { SMALLEST_SIDE = 16, LARGEST_SIDE = 8192 };

static const struct argp_option OPTIONS[] = {
    {"vr", OPTION_VR, NULL, 0, "Play in the headset, through OpenXR", 0},
    {"png", OPTION_PNG, "FILE", 0, "Write one picture; needs no display", 0},
    {"video", OPTION_VIDEO, "FILE", 0, "Write a video through ffmpeg; needs no display", 0},
    {"gltf", OPTION_GLTF, "FILE.glb", 0,
     "Write the scenery and the animated people as glTF; needs no display", 0},
    {"pose-sheet", OPTION_SHEET, "FILE", 0, "Draw every pose into a PNG file; needs no trace", 0},
    {"time", OPTION_TIME, "T", 0, "Start at this second (default: the trace's start)", 0},
    {"speed", OPTION_SPEED, "X", 0, "Simulated seconds a second (default 1)", 0},
    {"size", OPTION_SIZE, "WxH", 0, "In pixels (default 1280x720)", 0},
    {"camera", OPTION_CAMERA, "CAMERA", 0,
     "orbit (the default), top, walk, follow:ID, eye:ID, eye:speaker, "
     "at:X,Y,Z,HEADING,PITCH[,FOV] or path:KEYS.csv; an ID may be `visitor` or `observer`",
     0},
    {"colour", OPTION_COLOUR, "CHANNEL", 0, "Colour the clothes by a channel or a trait", 0},
    {"color", OPTION_COLOUR, NULL, OPTION_ALIAS | OPTION_HIDDEN, NULL, 0},
    {"level", OPTION_LEVEL, "NAME", 0, "Show only this level of a building; with --vr, start on it",
     0},
    {"frames", OPTION_FRAMES, "N", 0, "Leave after this many frames; --png writes the last", 0},
    {"poses", OPTION_POSES, "POSES.csv", 0, "Add to the built-in poses, or replace some", 0},
    {"characters", OPTION_CHARACTERS, "CAST.csv", 0, "Show people as these rigged characters", 0},
    {"look-seed", OPTION_LOOK_SEED, "N", 0, "Reshuffle who looks like what (default 0)", 0},
    {"scene", OPTION_SCENE, "SITE.glb", 0,
     "Show this model, or the scan of a placement's room, in place of the guessed scenery", 0},
    {"scene-as", OPTION_SCENE_AS, "KIND", 0,
     "model, which is shown as it stands, or scan (default: scan for a placement)", 0},
    {"up", OPTION_UP, "AXIS", 0,
     "The scan's up axis: y, z, -y or -z (default: found from the scan)", 0},
    {"unit", OPTION_UNIT, "UNIT", 0,
     "The scan's unit: m, cm, mm, in or ft (default: found from the scan)", 0},
    {"head-log", OPTION_HEAD_LOG, "LOG.csv", 0, "With --vr, record the head's pose in each frame",
     0},
    {"sounds", OPTION_SOUNDS, "SOUNDS.csv", 0,
     "Play sound, with these recordings for actions; `builtin` for the built-in sounds alone", 0},
    {"silent", OPTION_SILENT, NULL, 0, "Play no sound", 0},
    {0},
};

static void parse_place(struct argp_state *state, const char *value, CameraPlace *place)
{
    place->of[PLACE_FIELD] = USUAL_CAMERA_FIELD;
    if (!tool_numbers(value, ',', place->of, PLACE_FIELD) &&
        !tool_numbers(value, ',', place->of, PLACE_VALUE_COUNT))
        argp_error(
            state,
            "--camera 'at:%.60s' is not at:X,Y,Z,HEADING,PITCH[,FOV], in metres and degrees, "
            "as in at:10,5,1.7,90,-5",
            value);
    for (CameraValue i = 0; i < PLACE_VALUE_COUNT; i++) {
        const Field *field = &CAMERA_FIELDS[i];
        if (place->of[i] < field->low || place->of[i] > field->high)
            argp_error(state, "--camera at: the %s is %g, but must be from %.0f to %.0f",
                       field->name, place->of[i], field->low, field->high);
    }
}

static void parse_camera(struct argp_state *state, char *value, ViewRequest *request)
{
    static const char *const CAMERAS[] = CAMERA_NAMES;
    const char *kind = strsep(&value, ":");
    request->has_camera = true;
    request->camera = tool_choose(state, "--camera", kind, CAMERAS);
    if (request->camera == CAMERA_EYE && value != NULL && text_same_name(value, "speaker")) {
        request->camera = CAMERA_SPEAKER;
        value = NULL;
    }
    const bool has_subject = request->camera == CAMERA_FOLLOW || request->camera == CAMERA_EYE;
    request->subject = has_subject ? value : NULL;
    request->path_file = request->camera == CAMERA_PATH ? value : NULL;
    if (request->camera == CAMERA_AT)
        parse_place(state, value != NULL ? value : "", &request->place);
    else if (request->camera == CAMERA_PATH && (value == NULL || value[0] == '\0'))
        argp_error(state, "--camera path needs a table of key frames, as in path:KEYS.csv");
    else if (has_subject && value == NULL)
        argp_error(state, "--camera %s needs an agent, as in %s:7", kind, kind);
    else if (!has_subject && request->path_file == NULL && value != NULL)
        argp_error(state, "--camera %s takes no agent", kind);
}

static void parse_size(struct argp_state *state, const char *value, ViewRequest *request)
{
    double sides[2] = {0};
    bool ok = tool_numbers(value, 'x', sides, 2) || tool_numbers(value, 'X', sides, 2);
    for (int i = 0; i < 2; i++)
        ok &= sides[i] >= SMALLEST_SIDE && sides[i] <= LARGEST_SIDE && sides[i] == floor(sides[i]);
    if (!ok)
        argp_error(state, "--size '%.60s' is not WIDTHxHEIGHT, each from %d to %d", value,
                   SMALLEST_SIDE, LARGEST_SIDE);
    request->width = (int32_t)sides[0];
    request->height = (int32_t)sides[1];
}

// Other programs go by a picture's ending, and would not open a PNG under another's.
static void check_picture_name(struct argp_state *state, const char *option, const char *path)
{
    static const char *const OTHERS[] = {".jpg",  ".jpeg", ".gif", ".bmp", ".tif", ".tiff",
                                         ".webp", ".svg",  ".pdf", ".eps", ".mp4"};
    if (path_has_any_ending(path, OTHERS, COUNT_OF(OTHERS)))
        argp_error(state, "%s writes PNG, not '%s'; end the name with .png", option,
                   path_ending(path));
}

static void parse_site(struct argp_state *state, int key, const char *value, SiteOptions *site)
{
    static const char *const KINDS[] = SITE_KIND_NAMES;
    site->has_kind |= key == OPTION_SCENE_AS;
    if (key == OPTION_SCENE_AS)
        site->kind = tool_choose(state, "--scene-as", value, KINDS);
    else if (key == OPTION_UP)
        site->scan.up = SCAN_UP_Y + tool_choose(state, "--up", value, SCAN_UP_NAMES);
    else
        site->scan.unit = SCAN_UNIT_METRES[tool_choose(state, "--unit", value, SCAN_UNIT_NAMES)];
}

void view_check_site(const struct argp_state *state, const char *scene, SiteOptions site)
{
    if (scene == NULL && (site.has_kind || site_describes_scan(site)))
        argp_error(state, "--scene-as, --up and --unit describe a file, so give it with --scene");
    if (site.has_kind && site.kind == SITE_MODEL && site_describes_scan(site))
        argp_error(state, "a model is in metres with y up, so leave out --up and --unit");
}

void view_check_glb_name(const struct argp_state *state, const char *path)
{
    if (path_has_ending(path, ".gltf"))
        argp_error(state, "the file is binary glTF, so end its name with .glb");
}

// `starts` are the beginnings of the options that apply to `mode`, and end with NULL.
static void check_only(struct argp_state *state, const ViewOptions *options, const char *mode,
                       const char *const *starts)
{
    for (size_t i = 0; i < options->given.count; i++) {
        const char *given = options->given.items[i];
        const char *const *start = starts;
        while (*start != NULL && strncmp(given, *start, strlen(*start)) != 0)
            start++;
        if (*start == NULL)
            argp_error(state, "%.*s does not apply to %s", (int)strcspn(given, "="), given, mode);
    }
}

static void check_together(struct argp_state *state, const ViewOptions *options)
{
    const ViewRequest *request = &options->request;
    if (request->is_vr + (request->png != NULL) + (request->video != NULL) +
            (request->gltf != NULL) + (request->sheet != NULL) >
        1)
        argp_error(state, "choose one of --vr, --png, --video, --gltf and --pose-sheet");
    if (request->head_log != NULL && !request->is_vr)
        argp_error(state, "--head-log needs --vr");
    if (request->sounds != NULL && (request->png != NULL || request->video != NULL))
        argp_error(state, "%s records no sound, so leave out --sounds",
                   request->png != NULL ? "--png" : "--video");
    if (request->sheet != NULL)
        check_only(state, options, "--pose-sheet", (const char *const[]){"--pose", NULL});
    if (request->gltf != NULL)
        check_only(state, options, "--gltf",
                   (const char *const[]){"--gltf", "--scene", "--up", "--unit", "--poses",
                                         "--look-seed", NULL});
    view_check_glb_name(state, request->gltf);
    view_check_site(state, request->playback.scene, request->playback.site);
    check_picture_name(state, "--png", request->png);
    check_picture_name(state, "--pose-sheet", request->sheet);
}

static void record(ViewOptions *options, int key, const char *value)
{
    const struct argp_option *option = OPTIONS;
    while (option->name != NULL && option->key != key)
        option++;
    if (option->name != NULL)
        LIST_PUSH(options->given, pool_print(&options->pool, "--%s%s%s", option->name,
                                             value != NULL ? "=" : "", value != NULL ? value : ""));
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    ViewOptions *options = state->input;
    ViewRequest *request = &options->request;
    record(options, key, value);
    const char **const paths[] = {[OPTION_PNG - OPTION_VR] = &request->png,
                                  [OPTION_VIDEO - OPTION_VR] = &request->video,
                                  [OPTION_SHEET - OPTION_VR] = &request->sheet,
                                  [OPTION_GLTF - OPTION_VR] = &request->gltf,
                                  [OPTION_COLOUR - OPTION_VR] = &request->playback.colour,
                                  [OPTION_POSES - OPTION_VR] = &request->playback.poses,
                                  [OPTION_CHARACTERS - OPTION_VR] = &request->playback.characters,
                                  [OPTION_SCENE - OPTION_VR] = &request->playback.scene,
                                  [OPTION_HEAD_LOG - OPTION_VR] = &request->head_log,
                                  [OPTION_SOUNDS - OPTION_VR] = &request->sounds,
                                  [OPTION_LEVEL - OPTION_VR] = &request->playback.level};
    switch (key) {
    case ARGP_KEY_INIT:
        *options = (ViewOptions){.request = {{.time = NAN, .speed = 1},
                                             .width = 1280,
                                             .height = 720,
                                             .note = tool_note,
                                             .before_forced_end = view_before_forced_end}};
        return 0;
    case OPTION_VR:
        request->is_vr = true;
        return 0;
    case OPTION_SILENT:
        request->is_silent = true;
        return 0;
    case OPTION_PNG:
    case OPTION_VIDEO:
    case OPTION_SHEET:
    case OPTION_GLTF:
    case OPTION_COLOUR:
    case OPTION_POSES:
    case OPTION_CHARACTERS:
    case OPTION_SCENE:
    case OPTION_HEAD_LOG:
    case OPTION_SOUNDS:
    case OPTION_LEVEL:
        *paths[key - OPTION_VR] = value;
        return 0;
    case OPTION_SCENE_AS:
    case OPTION_UP:
    case OPTION_UNIT:
        parse_site(state, key, value, &request->playback.site);
        return 0;
    case OPTION_TIME:
        if (!number_parse(value, &request->playback.time))
            argp_error(state, "--time '%.60s' is not a number of seconds", value);
        return 0;
    case OPTION_SPEED:
        if (!number_parse(value, &request->playback.speed) || request->playback.speed <= 0 ||
            request->playback.speed > 1e4)
            argp_error(state, "--speed '%.60s' is not a number above 0, up to 10000", value);
        return 0;
    case OPTION_SIZE:
        parse_size(state, value, request);
        return 0;
    case OPTION_CAMERA:
        parse_camera(state, value, request);
        return 0;
    case OPTION_LOOK_SEED:
        request->playback.look_seed = tool_count(state, "--look-seed", value, 0, UINT32_MAX);
        return 0;
    case OPTION_FRAMES:
        request->frames = tool_count(state, "--frames", value, 1, UINT32_MAX);
        return 0;
    case ARGP_KEY_END:
        check_together(state, options);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp VIEW_ARGP = {.options = OPTIONS, .parser = parse_option};

void view_options_free(ViewOptions *options)
{
    free((void *)options->given.items);
    pool_free(&options->pool);
}
