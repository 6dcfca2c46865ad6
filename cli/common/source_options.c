#include "common/source_options.h"

#include "base/number.h"
#include "common/tool.h"

#include <stdlib.h>

enum {
    OPTION_FROM = 0x2000,
    OPTION_FPS,
    OPTION_UNIT,
    OPTION_GEOMETRY,
    OPTION_DECIMAL,
    OPTION_UP,
    OPTION_SHEET,
    OPTION_VISITOR
};

static const struct argp_option OPTIONS[] = {
    {"from", OPTION_FROM, "FORMAT", 0,
     "petrack, archive, eth, ucy, csv, vadere, jupedsim or head; needed only for a text file with "
     "no "
     "header",
     0},
    {"fps", OPTION_FPS, "F", 0,
     "Frames a second, if the file does not say, or the rate to resample uneven times at. For eth "
     "and ucy, the rate at which their frame "
     "numbers count",
     0},
    {"unit", OPTION_UNIT, "UNIT", 0, "m, cm or mm, if the file does not say", 0},
    {"geometry", OPTION_GEOMETRY, "G.wkt", 0, "The walkable area, in metres", 0},
    {"decimal", OPTION_DECIMAL, "MARK", 0, "point or comma, where a text file leaves it open", 0},
    {"up", OPTION_UP, "AXIS", 0,
     "The axis that is the height: z, or y as in a game engine's log, whose z then becomes y", 0},
    {"sheet", OPTION_SHEET, "NAME", 0, "The sheet to read, if the file is a workbook", 0},
    {"visitor", OPTION_VISITOR, "CHOICE", 0,
     "keep or omit the visitor of a trace (default: omit it from measures, clusters and a table of "
     "people, and else keep it)",
     0},
    {0},
};

static const RecordingFormat *choose_format(struct argp_state *state, FormatUse use,
                                            const char *name, const char *other)
{
    Words names = {0};
    for (const RecordingFormat *const *format = RECORDING_FORMATS; *format != NULL; format++) {
        if (recording_format_serves(*format, use))
            LIST_PUSH(names, (*format)->name);
    }
    LIST_PUSH(names, other);
    LIST_PUSH(names, NULL);
    const char *option = use == FORMAT_USE_READ ? "--from" : "--to";
    const char *chosen = names.items[tool_choose(state, option, name, names.items)];
    free((void *)names.items);
    return chosen == other ? NULL : recording_format_named(chosen);
}

const RecordingFormat *source_choose_output(struct argp_state *state, const char *name,
                                            const char *other)
{
    return choose_format(state, FORMAT_USE_WRITE, name, other);
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    static const char *const MARKS[] = {"point", "comma", NULL};
    static const char *const AXES[] = {"y", "z", NULL};
    static const char *const CHOICES[] = {"keep", "omit", NULL};
    RecordingOptions *options = state->input;
    switch (key) {
    case OPTION_FROM:
        options->format = choose_format(state, FORMAT_USE_READ, value, NULL);
        return 0;
    case OPTION_FPS:
        if (!number_parse(value, &options->fps) || options->fps < MIN_SOURCE_FPS ||
            options->fps > MAX_SOURCE_FPS)
            argp_error(state, "--fps '%.60s' is not a number from %g to %g", value, MIN_SOURCE_FPS,
                       MAX_SOURCE_FPS);
        return 0;
    case OPTION_UNIT:
        options->unit = UNIT_M + tool_choose(state, "--unit", value, UNIT_NAMES + UNIT_M);
        return 0;
    case OPTION_GEOMETRY:
        options->geometry = value;
        return 0;
    case OPTION_DECIMAL:
        options->decimal = DECIMAL_POINT + tool_choose(state, "--decimal", value, MARKS);
        return 0;
    case OPTION_UP:
        options->up = UP_Y + tool_choose(state, "--up", value, AXES);
        return 0;
    case OPTION_SHEET:
        options->sheet = value;
        return 0;
    case OPTION_VISITOR:
        options->visitor = VISITOR_KEPT + tool_choose(state, "--visitor", value, CHOICES);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp SOURCE_ARGP = {.options = OPTIONS, .parser = parse_option};
