#include "engine/sim/measure_keys.h"

#include "engine/measures/flow_meter.h"
#include "engine/sim/keys.h"
#include "math/geometry/wkt_scan.h"

#define AT(field) offsetof(MeasureSettings, field)

static const Key KEYS[] = {
    {"area", KEY_FILE, AT(area), .high = MAX_WKT_MEBIBYTES, .label = "Measurement area",
     .help =
         "WKT polygons, or a table of name,wkt; adds area_speed, density and max_density for each"},
    {"line", KEY_FILE, AT(line), .high = MAX_WKT_MEBIBYTES, .label = "Measurement line",
     .help = "a WKT line, or a table of name,wkt; adds crossings and flows, also by direction, for "
             "each"},
    {"level", KEY_WORD, AT(level), .label = "Level measured",
     .help = "the level or flight of the areas and lines that name none"},
    {"start", KEY_REAL, AT(start), "0", 0, 1e6, "s", .label = "Start of measuring",
     .help = "when measuring starts"},
    {"end", KEY_REAL, AT(end), "1000000", 0, 1e6, "s", .label = "End of measuring",
     .help = "when it ends, if the run has not ended before"},
    {"frame_step", KEY_COUNT, AT(frame_step), "5", 1, MAX_FRAME_STEP,
     .help = "a speed spans this many steps on either side"},
    {"trim", KEY_COUNT, AT(trim), "0", 0, MAX_AGENTS, .label = "Crossings trimmed",
     .help = "the flow leaves out this many first and last crossings"},
};

const Section MEASURE_SECTION = {"measure", KEYS, COUNT_OF(KEYS), sizeof(MeasureSettings)};
