#include "engine/sim/keys.h"

#include "engine/navigation/waypoints.h"
#include "io/building/objects.h"
#include "io/trace/trace.h"
#include "math/geometry/terrain.h"
#include "math/geometry/wkt_scan.h"

static const Key RUN_KEYS[] = {
    {"model", KEY_WORD, offsetof(RunSettings, model), .help = "the behaviour model; required"},
    {"duration", KEY_REAL, offsetof(RunSettings, duration), "600", 0, 1e6, "s",
     .label = "Duration of the run", .help = "simulated time, rounded up to whole steps"},
    {"dt", KEY_REAL, offsetof(RunSettings, dt), "0.1", 0.005, 1, "s", .label = "Time step",
     .help = "the length of a step"},
    {"seed", KEY_SEED, offsetof(RunSettings, seed), "1", .help = "decides every random draw"},
    {"decimal_mark", KEY_CHOICE, offsetof(RunSettings, decimal_mark), "auto",
     .choices = DECIMAL_NAMES, .help = "settles numbers such as 1,250 in the scenario's tables"},
    {"edition", KEY_COUNT, offsetof(RunSettings, edition), "2", EDITION_0_2, LATEST_EDITION,
     .help = "which corrections apply; 1 repeats the results of version 0.2.0"},
};

static const Key WORLD_KEYS[] = {
    {"geometry", KEY_FILE, offsetof(WorldSettings, geometry), .high = MAX_WKT_MEBIBYTES,
     .label = "Floor plan",
     .help = "the walkable area, as WKT polygons with holes; required, unless `levels` is set or "
             "the model is audience"},
    {"levels", KEY_FILE, offsetof(WorldSettings, levels), .high = MAX_WKT_MEBIBYTES,
     .label = "Table of levels",
     .help = "a table of level, elevation and geometry, in place of `geometry`"},
    {"stairs", KEY_FILE, offsetof(WorldSettings, stairs), .high = 16, .label = "Table of stairs",
     .help = "a table of the flights between levels: name, from, to, bottom, top and kind"},
    {"stairs_up_speed", KEY_REAL, offsetof(WorldSettings, stairs_up_speed), NULL, 0.05, 5, "m/s",
     .source = "Weidmann 1993", .label = "Speed up stairs",
     .help = "horizontal, of someone who walks 1.34 m/s on the level; left out, 0.61"},
    {"stairs_down_speed", KEY_REAL, offsetof(WorldSettings, stairs_down_speed), NULL, 0.05, 5,
     "m/s", .source = "Weidmann 1993", .label = "Speed down stairs",
     .help = "horizontal, of someone who walks 1.34 m/s on the level; left out, 0.69"},
    {"escalator_speed", KEY_REAL, offsetof(WorldSettings, escalator_speed), NULL, 0.1, 2, "m/s",
     .label = "Speed of escalators", .help = "along their slope; left out, 0.5"},
    {"terrain", KEY_FILE, offsetof(WorldSettings, terrain), .high = MAX_TERRAIN_MEBIBYTES,
     .help = "the height of the ground, as an ESRI ASCII grid in the plan's coordinates"},
    {"steepest_slope", KEY_REAL, offsetof(WorldSettings, steepest_slope), NULL, 1, 80, "degrees",
     .help = "steeper ground of the terrain is not walkable; left out, an assumed 35"},
    {"places", KEY_FILE, offsetof(WorldSettings, places), .high = MAX_WKT_MEBIBYTES,
     .help = "a table of named areas: name, wkt, and optionally wait, servers and speed_factor"},
    {"exits", KEY_FILE, offsetof(WorldSettings, exits), .high = MAX_WKT_MEBIBYTES,
     .label = "Table of exits",
     .help = "a table of name and wkt: where a behaviour's `go to` takes people off the floor"},
    {"objects", KEY_FILE, offsetof(WorldSettings, objects), .high = MAX_OBJECTS_MEBIBYTES,
     .help = "a table of what the viewer draws: wkt, kind and height; they do not block walking"},
    {"credit", KEY_WORD, offsetof(WorldSettings, credit),
     .help = "a line that maps and the viewer's pictures carry, to say whose the plan is"},
    {"waypoints", KEY_FILE, offsetof(WorldSettings, waypoints), .high = 16,
     .help = "the waypoint table; left out, waypoints are made from the geometry"},
    {"waypoint_count", KEY_COUNT, offsetof(WorldSettings, waypoint_count), NULL, 1, MAX_WAYPOINTS,
     .label = "Number of waypoints", .older_fallback = "25",
     .help = "the most waypoints to make, when there is no table; left out, one for each 2,500 m2 "
             "of floor, and at least 25"},
    {"stop_share", KEY_REAL, offsetof(WorldSettings, stop_share), "0.25", 0, 1,
     .label = "Share of stops", .help = "the share of the made waypoints that are stops"},
};

static const Key CROWD_KEYS[] = {
    {"agents", KEY_COUNT, offsetof(CrowdSettings, agents), USUAL_AGENTS, 1, MAX_AGENTS,
     .label = "Number of agents",
     .help =
         "the number of agents; left out when `people`, or the counts of `populations`, give it"},
    {"people", KEY_FILE, offsetof(CrowdSettings, people), .high = MAX_PEOPLE_MEBIBYTES,
     .label = "Table of people", .help = "a table with a row an agent"},
    {"populations", KEY_FILE, offsetof(CrowdSettings, populations), .high = MAX_WKT_MEBIBYTES,
     .label = "Table of populations", .help = "a table with a row for each kind of person"},
    {"behaviours", KEY_FILE, offsetof(CrowdSettings, behaviours), .high = 1,
     .label = "Table of behaviours",
     .help = "a table of rules: name, when, movement, pose, seconds, chance, again_after and who"},
    {"timeline", KEY_FILE, offsetof(CrowdSettings, timeline), .high = 16,
     .label = "Timeline of cues",
     .help =
         "a table of time, who, what, value and seconds, which gives the behaviours their cues"},
    {"poses", KEY_FILE, offsetof(CrowdSettings, poses), .high = 1, .label = "Table of poses",
     .help = "a table of poses for the viewer, which the trace keeps"},
    {"trait_scale", KEY_WORD, offsetof(CrowdSettings, trait_scale), .label = "Scale of traits",
     .help =
         "the lowest and highest possible trait score in both tables, such as 1:5; left out, 0:1"},
    {"radius", KEY_REAL, offsetof(CrowdSettings, radius), "0.2", 0.05, 2, "m",
     .label = "Body radius", .help = "of every body that has none of its own"},
    {"speed", KEY_REAL, offsetof(CrowdSettings, speed), "1.34", 0.05, 20, "m/s",
     .source = "Weidmann 1993", .label = "Preferred speed", .help = "the mean preferred speed"},
    {"speed_sd", KEY_REAL, offsetof(CrowdSettings, speed_sd), "0.26", 0, 10, "m/s",
     .source = "Weidmann 1993", .label = "SD of preferred speed",
     .help = "its standard deviation; draws stay within 3 of these, and within 80% of the mean"},
};

static const Key TRACE_KEYS[] = {
    {"fps", KEY_REAL, offsetof(TraceSettings, fps), "10", 0, 1000, "1/s", .label = "Frame rate",
     .help = "frames a second, interpolated between steps; 0 keeps no frames, and in a sweep no "
             "traces"},
    {"compress", KEY_SWITCH, offsetof(TraceSettings, compress), "false", .label = "Compression",
     .help = "makes the trace smaller, and slower to write"},
    // It has no default, so that the settings which a run stores are as they always were.
    {"precision", KEY_REAL, offsetof(TraceSettings, precision), NULL, 0, COARSEST_PRECISION, "m",
     .label = "Precision of positions",
     .help = "rounds positions to this, such as 0.001, for a much smaller trace that only Throng "
             "reads; left out or 0, nothing is rounded"},
};

const Section RUN_SECTION = {"run", RUN_KEYS, COUNT_OF(RUN_KEYS), sizeof(RunSettings)};
const Section WORLD_SECTION = {"world", WORLD_KEYS, COUNT_OF(WORLD_KEYS), sizeof(WorldSettings)};
const Section CROWD_SECTION = {"crowd", CROWD_KEYS, COUNT_OF(CROWD_KEYS), sizeof(CrowdSettings)};
const Section TRACE_SECTION = {"trace", TRACE_KEYS, COUNT_OF(TRACE_KEYS), sizeof(TraceSettings)};
