#include "io/recordings/export.h"
#include "common/progress.h"
#include "common/source_options.h"
#include "crowdrun/commands.h"

enum { OPTION_TO = 0x100, OPTION_LEVEL };

static const struct argp_option OPTIONS[] = {
    {"to", OPTION_TO, "FORMAT", 0,
     "csv, petrack, chaos (a file an agent), or people (entries and goals, for crowd.people)", 0},
    {"level", OPTION_LEVEL, "NAME", 0, "For a building: only those on this level or flight", 0},
    {"output", 'o', "OUT", 0, "The file to write; for chaos, a new or empty folder", 0},
    {0},
};

typedef struct {
    const char *output, *level;
    const RecordingFormat *format;
} ExportOptions;

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    ExportOptions *request = state->input;
    switch (key) {
    case 'o':
        request->output = value;
        return 0;
    case OPTION_LEVEL:
        request->level = value;
        return 0;
    case OPTION_TO:
        request->format = source_choose_format(state, FORMAT_USE_WRITE, value);
        return 0;
    case ARGP_KEY_END:
        if (request->format == NULL)
            argp_error(state, "--to is missing; give csv, petrack, chaos or people");
        if (request->output == NULL)
            argp_error(state, "-o OUT is missing");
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

bool command_export(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "TRACE.h5",
        "Writes a trace, or any file that import reads, in another format.\v"
        "Examples:\n  crowdrun export city.h5 --to csv -o city.csv\n"
        "  crowdrun export run.txt --fps 16 --unit cm --to people -o people.csv"};
    ExportOptions request = {0};
    RecordingOptions options = {0};
    const CommonOptions common =
        tool_parse_with(&SYNTAX, argc, argv, &request, &SOURCE_ARGP, &options);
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
