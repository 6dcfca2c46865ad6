#include "io/recordings/export.h"
#include "base/output.h"
#include "common/frames_option.h"
#include "common/progress.h"
#include "common/source_options.h"
#include "common/view_options.h"
#include "crowdrun/commands.h"
#include "view/export/gltf.h"

enum {
    OPTION_TO = 0x100,
    OPTION_LEVEL,
    OPTION_FRAMES,
    OPTION_ONLY,
    OPTION_POSES,
    OPTION_SCENE,
    OPTION_SCENE_AS,
    OPTION_LOOK_SEED
};

static const struct argp_option OPTIONS[] = {
    {"to", OPTION_TO, "FORMAT", 0,
     "csv, petrack, chaos (a file an agent), people (entries and goals, for crowd.people), or gltf "
     "(scenery and animated people, as a .glb file)",
     0},
    {"level", OPTION_LEVEL, "NAME", 0, "For a building: only those on this level or flight", 0},
    {"frames", OPTION_FRAMES, "A:B", 0, "For gltf: only these frames", 0},
    {"only", OPTION_ONLY, "WHAT", 0, "For gltf: scenery or people, without the other", 0},
    {"poses", OPTION_POSES, "POSES.csv", 0, "For gltf: add to the built-in poses, or replace some",
     0},
    {"scene", OPTION_SCENE, "SCAN", 0,
     "For gltf: put this scan or model in place of the guessed scenery; --up and --unit describe a "
     "scan",
     0},
    {"scene-as", OPTION_SCENE_AS, "KIND", 0,
     "For gltf: model, which is taken as it stands, or scan (default: scan for a placement)", 0},
    {"look-seed", OPTION_LOOK_SEED, "N", 0, "For gltf: reshuffle who looks like what (default 0)",
     0},
    {"output", 'o', "OUT", 0, "The file to write; for chaos, a new or empty folder", 0},
    {0},
};

typedef struct {
    const char *output, *level, *poses, *scene;
    SiteOptions site;
    const RecordingOptions *source;
    const RecordingFormat *format; // NULL for glTF, which no recording is read from
    bool is_gltf, has_gltf_option;
    uint64_t look_seed;
    GltfRequest gltf;
} ExportOptions;

// A trace has its own axes and unit, so for glTF --up and --unit are the scan's.
static SiteOptions site_of(const ExportOptions *request)
{
    static const double METRES[] = {[UNIT_M] = 1, [UNIT_CM] = 0.01, [UNIT_MM] = 0.001};
    static const ScanUp AXES[] = {[UP_Y] = SCAN_UP_Y, [UP_Z] = SCAN_UP_Z};
    SiteOptions site = request->site;
    if (request->scene != NULL)
        site.scan = (ScanOptions){AXES[request->source->up], .unit = METRES[request->source->unit]};
    return site;
}

static void check_together(const struct argp_state *state, const ExportOptions *request)
{
    if (request->format == NULL && !request->is_gltf)
        argp_error(state, "--to is missing; give csv, petrack, chaos, people or gltf");
    if (request->output == NULL)
        argp_error(state, "-o OUT is missing");
    if (request->has_gltf_option && !request->is_gltf)
        argp_error(state, "--frames, --only, --poses, --scene and --look-seed are for --to gltf");
    if (request->is_gltf && request->level != NULL)
        argp_error(state, "a glTF file has a node for each level, so leave out --level");
    if (request->is_gltf) {
        view_check_glb_name(state, request->output);
        view_check_site(state, request->scene, site_of(request));
    }
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    static const char *const CONTENTS[] = {"scenery", "people", NULL};
    static const char *const KINDS[] = SITE_KIND_NAMES;
    ExportOptions *request = state->input;
    request->has_gltf_option |= key >= OPTION_FRAMES && key <= OPTION_LOOK_SEED;
    switch (key) {
    case 'o':
        request->output = value;
        return 0;
    case OPTION_LEVEL:
        request->level = value;
        return 0;
    case OPTION_TO:
        request->format = source_choose_output(state, value, "gltf");
        request->is_gltf = request->format == NULL;
        return 0;
    case OPTION_FRAMES:
        frames_option_parse(state, value, &request->gltf.first_frame, &request->gltf.last_frame);
        return 0;
    case OPTION_ONLY:
        request->gltf.contents = tool_choose(state, "--only", value, CONTENTS);
        return 0;
    case OPTION_POSES:
        request->poses = value;
        return 0;
    case OPTION_SCENE:
        request->scene = value;
        return 0;
    case OPTION_SCENE_AS:
        request->site.has_kind = true;
        request->site.kind = tool_choose(state, "--scene-as", value, KINDS);
        return 0;
    case OPTION_LOOK_SEED:
        request->look_seed = tool_count(state, "--look-seed", value, 0, UINT32_MAX);
        return 0;
    case ARGP_KEY_END:
        check_together(state, request);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static OutputTable describe_export(const Recording *source, Exported exported)
{
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    const Metric metrics[] = {
        {"agents", exported.people}, {"rows", (double)exported.rows}, {"fps", source->fps}};
    for (size_t i = 0; i < COUNT_OF(metrics); i++) {
        output_table_add_words(&output_table, metrics[i].name);
        output_table_add_number(&output_table, metrics[i].value);
    }
    return output_table;
}

static bool export_gltf(ExportOptions request, CommonOptions common, Error *error)
{
    request.gltf.path = request.output;
    if (!output_check_names(
            (const char *[]){common.operand, request.poses, request.scene, request.output}, 3, 4,
            error))
        return false;
    Playback playback;
    Text notes = {0};
    ProgressBar bar;
    GltfExported exported = {0};
    const PlaybackSetup setup = {.trace = common.operand,
                                 .poses = request.poses,
                                 .scene = request.scene,
                                 .site = site_of(&request),
                                 .look_seed = request.look_seed,
                                 .time = NAN,
                                 .progress = progress_open(&bar, "reading", false)};
    bool ok = playback_open(&playback, &setup, &notes, error);
    progress_close(&bar);
    if (ok) {
        ok = gltf_export(&playback, request.gltf, progress_open(&bar, "writing", false), &exported,
                         &notes, error);
        progress_close(&bar);
    }
    if (ok) {
        OutputTable table = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
        output_table_add_quantity(&table, "agents", exported.people);
        output_table_add_quantity(&table, "frames", (double)exported.frames);
        output_table_add_quantity(&table, "fps", playback.replay.info.header.fps);
        output_table_add_quantity(&table, "bytes", (double)exported.bytes);
        tool_note(text_string(&notes));
        tool_print(table, common.format);
    }
    text_free(&notes);
    playback_close(&playback);
    return ok;
}

bool command_export(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "TRACE.h5",
        "Writes a trace, or any file that import reads, in another format.\v"
        "Examples:\n  crowdrun export city.h5 --to csv -o city.csv\n"
        "  crowdrun export city.h5 --to gltf --frames 0:300 -o city.glb\n"
        "  crowdrun export run.txt --fps 16 --unit cm --to people -o people.csv"};
    RecordingOptions options = {0};
    ExportOptions request = {.source = &options,
                             .gltf = {NULL, INT32_MIN, INT32_MAX, GLTF_EVERYTHING}};
    const CommonOptions common =
        tool_parse_with(&SYNTAX, argc, argv, &request, &SOURCE_ARGP, &options);
    if (request.is_gltf && options.visitor == VISITOR_OMITTED)
        return FAIL(error, FAULT_USAGE,
                    "--visitor omit is not for gltf; leave it out, and hide the visitor's node");
    if (request.is_gltf)
        return export_gltf(request, common, error);
    if (request.format->omits_visitor)
        options = recording_options_for_crowd(options);
    Recording source;
    ProgressBar bar;
    Exported exported = {0};
    bool ok = recording_open(&source, common.operand, options,
                             progress_open(&bar, "reading", false), error);
    progress_close(&bar);
    ok = ok && (request.level == NULL || recording_choose_level(&source, request.level, error));
    if (ok) {
        ok = export_source(&source, request.format, request.output,
                           progress_open(&bar, "writing", true), &exported, error);
        progress_close(&bar);
    }
    if (ok) {
        tool_note(text_string(&source.notes));
        tool_print(describe_export(&source, exported), common.format);
    }
    recording_close(&source);
    return ok;
}
