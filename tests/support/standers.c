#include "support/standers.h"

#include "io/trace/view_hints.h"
#include "io/trace/writer.h"
#include "support/testing.h"

enum { MOST_STANDERS = 8, MOST_INPUTS = 8 };

void write_standers(const char *path, const char *wkt, const TraceInput *inputs, size_t input_count,
                    const Stander *people, uint32_t count)
{
    static const char *const LEVELS[] = {"cellar", "ground", "upper", NULL};
    static const char *const NONE[] = {"none", NULL};
    static const Channel CHANNELS[] = {{"heading", "degrees", "", CHANNEL_REAL, NULL},
                                       {"z", "m", "", CHANNEL_REAL, NULL},
                                       {"level", "", "", CHANNEL_NAMED, LEVELS}};
    static const int32_t IDS[MOST_STANDERS] = {0, 1, 2, 3, 4, 5, 6, 7};
    double x[MOST_STANDERS], y[MOST_STANDERS];
    float headings[MOST_STANDERS], z[MOST_STANDERS];
    uint8_t levels[MOST_STANDERS];
    for (uint32_t i = 0; i < count; i++) {
        x[i] = people[i].x;
        y[i] = people[i].y;
        z[i] = people[i].z;
        headings[i] = people[i].heading;
        levels[i] = people[i].level;
    }
    Pool pool = {0};
    TraceInput all[MOST_INPUTS] = {view_hints_input(&(ViewHints){.exits = "walk.exit"}, &pool)};
    memcpy(all + 1, inputs, input_count * sizeof *inputs);
    const TraceHeader header = {"walk",
                                wkt,
                                .fps = 1,
                                .channels = CHANNELS,
                                .channel_count = COUNT_OF(CHANNELS),
                                .event_kinds = NONE,
                                .event_details = NONE,
                                .agent_count = count,
                                .ids = IDS,
                                .inputs = all,
                                .input_count = input_count + 1};
    Error error;
    TraceWriter *writer = trace_begin(path, &header, false, &error);
    require(writer != NULL, "%s", error.message);
    for (int32_t second = 0; second < 2; second++) {
        const Frame frame = {second, count, IDS, x, y, {headings, z, levels}};
        require(trace_add_frame(writer, &frame, &error), "%s", error.message);
    }
    require(trace_finish(writer, &(Summary){.status = "finished"}, &error), "%s", error.message);
    pool_free(&pool);
}

double hillside_height(double x, double y)
{
    return 300 + 0.2 * (x - 1000) + 0.004 * (x - 1030) * (y - 2020);
}

void write_hillside(const char *path)
{
    Text grid = {0};
    text_print(&grid, "ncols 12\nnrows 10\nxllcorner 970\nyllcorner 1970\ncellsize 10\n");
    for (int row = 9; row >= 0; row--) {
        for (int column = 0; column < 12; column++)
            text_print(&grid, "%.4f ", hillside_height(975 + 10 * column, 1975 + 10 * row));
        text_print(&grid, "\n");
    }
    const TraceInput inputs[] = {
        {"world.terrain", grid.bytes},
        {"walk.exit", "POLYGON ((1057 2015, 1060 2015, 1060 2025, 1057 2025, 1057 2015))"},
        {"world.objects",
         "wkt,kind,height\n\"POLYGON ((1020 2010, 1030 2010, 1030 2018, 1020 2018, "
         "1020 2010))\",building,7\nPOINT (1045 2030),tree,9\n"}};
    const Stander people[] = {{1010, 2025, (float)hillside_height(1010, 2025), 0, 0},
                              {1040, 2030, (float)hillside_height(1040, 2030), -90, 0}};
    write_standers(path,
                   "POLYGON ((1000 2000, 1060 2000, 1060 2040, 1000 2040, 1000 2000), (1020 2010, "
                   "1030 2010, 1030 2018, 1020 2018, 1020 2010))",
                   inputs, COUNT_OF(inputs), people, COUNT_OF(people));
    text_free(&grid);
}

#define SHELL "(0 0, 12 0, 12 10, 0 10, 0 0)"
#define STAIRWELL "(3 7, 9 7, 9 9, 3 9, 3 7)"
#define RAMP_WELL "(2 1, 10 1, 10 3, 2 3, 2 1)"

void write_storeys(const char *path)
{
    static const TraceInput INPUTS[] = {
        {"world.levels", "level,elevation,geometry\n"
                         "cellar,-3,\"POLYGON (" SHELL ", " RAMP_WELL ")\"\n"
                         "ground,0,\"POLYGON (" SHELL ", " RAMP_WELL ", " STAIRWELL ")\"\n"
                         "upper,3.4,\"POLYGON (" SHELL ", " STAIRWELL ")\"\n"},
        {"world.stairs",
         "name,from,to,bottom,top,kind\n"
         "main,ground,upper,\"LINESTRING (3 7, 3 9)\",\"LINESTRING (9 7, 9 9)\",stairs\n"
         "down,ground,cellar,\"LINESTRING (2 1, 2 3)\",\"LINESTRING (10 1, 10 3)\",ramp\n"},
        {"walk.exit", "POLYGON ((0 4, 0.5 4, 0.5 6, 0 6, 0 4))"},
        {"world.places",
         "name,wkt,level\ndesk,\"POLYGON ((10 1, 11 1, 11 3, 10 3, 10 1))\",upper\n"},
        {"world.objects", "wkt,kind,height,level\nPOINT (6 8),table,0.8,cellar\n"}};
    static const Stander PEOPLE[] = {
        {2, 5, -3, 0, 0}, {6, 5, 0, 0, 1}, {10, 5, 3.4F, 0, 2}, {5.1, 8, 1.19F, 0, 1}};
    write_standers(path, "POLYGON (" SHELL ")", INPUTS, COUNT_OF(INPUTS), PEOPLE, COUNT_OF(PEOPLE));
}
