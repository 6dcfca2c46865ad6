#include "fuzz/support/forge.h"
#include "io/trace/writer.h"

#include <float.h>
#include <math.h>

enum { AGENTS = 3, FRAMES = 4, EVENTS = 2 };

static const char *const NAMES[] = {"idle", "walk", NULL};
static const Channel CHANNELS[] = {{"action", "", "", CHANNEL_NAMED, NAMES},
                                   {"group", "", "", CHANNEL_WHOLE, NULL},
                                   {"heading", "degrees", "", CHANNEL_REAL, NULL}};

// Seven bytes in eight keep the good value, or else hardly a trace would open.
static bool stays_good(Bytes *bytes)
{
    return bytes_choose(bytes, FORGE_ODD + 1) != FORGE_ODD;
}

static double real(Bytes *bytes, double good)
{
    static const double ODD[] = {0,    -1,      NAN,      INFINITY, -INFINITY, 1e-320, 1e-30,
                                 1e30, FLT_MAX, -FLT_MAX, DBL_MAX,  -DBL_MAX,  3e9,    1e5};
    return stays_good(bytes) ? good : ODD[bytes_choose(bytes, COUNT_OF(ODD))];
}

static int32_t whole(Bytes *bytes, int32_t good)
{
    static const int32_t ODD[] = {0, 1, 2, -1, -2, 255, 65535, INT32_MAX, INT32_MAX - 2, INT32_MIN};
    return stays_good(bytes) ? good : ODD[bytes_choose(bytes, COUNT_OF(ODD))];
}

static bool add_frame(TraceWriter *writer, int32_t number, Bytes *bytes, Error *error)
{
    enum { ROOM = AGENTS + 1 };
    int32_t ids[ROOM];
    int32_t groups[ROOM];
    double x[ROOM];
    double y[ROOM];
    float headings[ROOM];
    uint8_t actions[ROOM];
    const uint32_t count = stays_good(bytes) ? AGENTS : bytes_choose(bytes, ROOM + 1);
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = whole(bytes, (int32_t)i);
        x[i] = real(bytes, 1 + i);
        y[i] = real(bytes, 1 + number % 8 / 8.0);
        actions[i] = (uint8_t)whole(bytes, 1);
        groups[i] = whole(bytes, NOBODY);
        headings[i] = (float)real(bytes, 90);
    }
    const Frame frame = {whole(bytes, number), count, ids, x, y, {actions, groups, headings}};
    return trace_add_frame(writer, &frame, error);
}

static bool add_event(TraceWriter *writer, Bytes *bytes, Error *error)
{
    Event event = {.time = real(bytes, 0.1), .agents = {0, NOBODY, NOBODY, NOBODY}};
    event.kind = (uint16_t)whole(bytes, 1);
    event.detail = (uint16_t)whole(bytes, 0);
    event.place = whole(bytes, NOWHERE);
    event.agents[1] = whole(bytes, 1);
    return trace_add_events(writer, &event, 1, error);
}

bool forge_write(const char *path, Bytes *bytes)
{
    static const char *const FLOORS[] = {"POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))", "", "POINT (1 1)",
                                         "POLYGON ((0 0, 1e300 0, 0 1e300, 0 0))"};
    static const char *const MODEL_NAMES[] = {"walk",   "personality", "village", "audience",
                                              "street", IMPORT_MODEL,  ""};
    const TraceInput input = {"settings", "[crowd]\nradius = 0.2\n"};
    int32_t ids[AGENTS];
    double speeds[AGENTS];
    const AgentColumn column = {"speed", speeds, 1};
    TraceHeader header = {.channels = CHANNELS,
                          .channel_count = COUNT_OF(CHANNELS),
                          .event_kinds = NAMES,
                          .event_details = NAMES,
                          .ids = ids,
                          .columns = &column,
                          .column_count = 1,
                          .inputs = &input,
                          .input_count = 1};
    header.model = MODEL_NAMES[bytes_choose(bytes, COUNT_OF(MODEL_NAMES))];
    header.wkt = FLOORS[stays_good(bytes) ? 0 : bytes_choose(bytes, COUNT_OF(FLOORS))];
    header.fps = real(bytes, 10);
    enum { NARROW, WIDE, SMALL, LAYOUTS };
    const uint8_t layout = bytes_choose(bytes, LAYOUTS);
    header.is_wide = layout == WIDE;
    header.precision = layout == SMALL ? real(bytes, 0.001) : 0;
    header.agent_count = stays_good(bytes) ? AGENTS : bytes_choose(bytes, AGENTS);
    for (int32_t i = 0; i < AGENTS; i++) {
        ids[i] = whole(bytes, i);
        speeds[i] = real(bytes, 1.3);
    }
    const int64_t first = whole(bytes, 0);
    const int frames = stays_good(bytes) ? FRAMES : bytes_choose(bytes, FRAMES);
    Error error;
    TraceWriter *writer = trace_begin(path, &header, bytes_choose(bytes, 2), &error);
    bool ok = writer != NULL;
    for (int i = 0; ok && i < EVENTS; i++)
        ok = add_event(writer, bytes, &error);
    for (int i = 0; ok && i < frames; i++)
        ok = add_frame(writer, (int32_t)(first + i), bytes, &error);
    Metric metric = {"agents", AGENTS};
    const Summary summary = {.status = "finished", .metrics = {&metric, .count = 1}};
    if (ok)
        return trace_finish(writer, &summary, &error);
    trace_abandon(writer);
    return false;
}
