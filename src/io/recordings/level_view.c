#include "io/recordings/level_view.h"

#include "base/config/settings.h"
#include "io/trace/reader.h"
#include "math/geometry/point.h"
#include "math/geometry/shape.h"

// m. Someone who is over or under a flight by more than this is not on it.
static const double ON_FLIGHT = 0.1;

// m. A flight is drawn this far onto its level, so that rounding leaves no gap between them.
static const double OVERLAP = 0.02;

// m that the floor goes on beyond the ends of a flight, for distances to its walls.
static const double BEYOND_ENDS = 10;

static const char *stored_setting(const TraceHeader *header, const char *section, const char *key,
                                  Pool *pool)
{
    const char *text = trace_input(header, "settings");
    Settings settings = {0};
    Error unread;
    const Setting *setting =
        text != NULL && settings_read_text(&settings, "settings", text, &unread)
            ? settings_find(&settings, section, key)
            : NULL;
    const char *value = setting != NULL ? pool_copy(pool, setting->value) : NULL;
    settings_free(&settings);
    return value;
}

const char *trace_measured_level(const TraceHeader *header, Pool *pool)
{
    return stored_setting(header, "measure", "level", pool);
}

bool trace_building(const TraceHeader *header, Pool *pool, Building *building, Error *error)
{
    *building = (Building){0};
    const char *levels = trace_input(header, "world.levels");
    if (levels == NULL)
        return true;
    const Channel *z = trace_channel(header, "z");
    const Channel *level = trace_channel(header, "level");
    if (z == NULL || z->type != CHANNEL_REAL || level == NULL || level->type != CHANNEL_NAMED)
        return FAIL(error, FAULT_DATA,
                    "the trace is damaged: it has levels, but not the channels z and level");
    const char *mark = stored_setting(header, "run", "decimal_mark", pool);
    TableOptions options = {0};
    for (size_t i = 0; mark != NULL && DECIMAL_NAMES[i] != NULL; i++)
        options.decimal = strcmp(mark, DECIMAL_NAMES[i]) == 0 ? (DecimalMark)i : options.decimal;
    return building_parse(building, levels, trace_input(header, "world.stairs"), options, pool,
                          error);
}

LevelView level_view_of(const TraceHeader *header, const Building *building, uint32_t level)
{
    return (LevelView){header,
                       building,
                       building->levels[level].name,
                       level,
                       NULL,
                       (size_t)(trace_channel(header, "z") - header->channels),
                       (size_t)(trace_channel(header, "level") - header->channels)};
}

static const Flight *flight_named(const Building *building, const char *name)
{
    for (uint32_t i = 0; i < building->flight_count; i++) {
        if (building->flights[i].has_name && text_same_name(building->flights[i].name, name))
            return &building->flights[i];
    }
    return NULL;
}

bool level_view_find(const TraceHeader *header, const Building *building, const char *name,
                     LevelView *view, Error *error)
{
    uint32_t level = NO_LEVEL;
    if (building_find_level(building, name, &level, error)) {
        *view = level_view_of(header, building, level);
        return true;
    }
    const Flight *flight = flight_named(building, name);
    if (flight == NULL) {
        error_append(error, "%s",
                     building->flight_count > 0 ? "; no flight has that name either" : "");
        return false;
    }
    *view = level_view_of(header, building, 0);
    view->name = flight->name;
    view->level = NO_LEVEL;
    view->flight = flight;
    return true;
}

const char *level_view_words(const LevelView *view, Pool *pool)
{
    return pool_print(pool, "%s %s", view->flight != NULL ? "flight" : "level", view->name);
}

bool level_view_is_named(const LevelView *view, const char *name)
{
    LevelView named;
    Error unknown;
    return level_view_find(view->header, view->building, name, &named, &unknown) &&
           named.level == view->level && named.flight == view->flight;
}

static void print_between(FlightEnd from, FlightEnd to, Text *wkt)
{
    const Point corners[] = {from.left, from.right, to.right, to.left, from.left};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        text_print(wkt, "%s%.17g %.17g", i == 0 ? "\nPOLYGON ((" : ", ", corners[i].x,
                   corners[i].y);
    text_print(wkt, "))");
}

static void print_flight(const Flight *flight, ViewFloor floor, Text *wkt)
{
    print_between(flight->ends[FLIGHT_BOTTOM], flight->ends[FLIGHT_TOP], wkt);
    for (FlightEndName end = FLIGHT_BOTTOM; floor == FLOOR_OF_WALLS && end <= FLIGHT_TOP; end++)
        print_between(flight_line_in_from(flight, end, -BEYOND_ENDS), flight->ends[end], wkt);
}

static void print_flights_from(const LevelView *view, ViewFloor floor, Text *wkt)
{
    for (uint32_t i = 0; i < view->building->flight_count; i++) {
        const Flight *flight = &view->building->flights[i];
        for (FlightEndName end = FLIGHT_BOTTOM; end <= FLIGHT_TOP; end++) {
            const FlightEnd own = flight->ends[end];
            const FlightEnd other = flight->ends[1 - end];
            if (own.level != view->level)
                continue;
            print_between(flight_line_in_from(flight, end, -OVERLAP), own, wkt);
            print_between(own, floor == FLOOR_OF_WALLS ? other : flight_middle(flight), wkt);
        }
    }
}

const char *level_view_wkt(const LevelView *view, ViewFloor floor, Pool *pool, Error *error)
{
    Text parts = {0};
    if (view->flight != NULL) {
        print_flight(view->flight, floor, &parts);
    } else {
        text_print(&parts, "%s", view->building->levels[view->level].wkt);
        print_flights_from(view, floor, &parts);
    }
    Shape *shape = shape_parse_with(level_view_words(view, pool), text_string(&parts),
                                    (ShapeOptions){true, NULL}, error);
    const char *wkt = shape != NULL ? shape_wkt(shape, pool) : NULL;
    shape_free(shape);
    text_free(&parts);
    return wkt;
}

LevelRows level_rows_create(const TraceHeader *header, Pool *pool)
{
    const uint32_t count = header->agent_count;
    LevelRows rows = {POOL_NEW(pool, uint32_t, count), POOL_NEW(pool, uint32_t, count),
                      POOL_NEW(pool, int32_t, count), POOL_NEW(pool, double, count),
                      .y = POOL_NEW(pool, double, count)};
    for (size_t channel = 0; channel < header->channel_count; channel++)
        rows.channels[channel] = POOL_NEW(pool, float, count);
    return rows;
}

static bool is_left_of(Point from, Point to, Point point)
{
    return triangle_twice_area(from, to, point) >= 0;
}

// Flights may lie above one another, so the height tells them apart.
static bool is_on_flight(const LevelView *view, Point at, double z)
{
    const FlightEnd bottom = view->flight->ends[FLIGHT_BOTTOM];
    const FlightEnd top = view->flight->ends[FLIGHT_TOP];
    return is_left_of(bottom.left, bottom.right, at) && is_left_of(bottom.right, top.right, at) &&
           is_left_of(top.right, top.left, at) && is_left_of(top.left, bottom.left, at) &&
           fabs(z - flight_height_at(view->building, view->flight, at)) < ON_FLIGHT;
}

static void copy_channel(const Channel *channel, const void *from, const uint32_t *rows,
                         uint32_t count, void *to)
{
    const size_t size = channel->type == CHANNEL_NAMED ? 1 : sizeof(float);
    for (uint32_t i = 0; i < count; i++)
        memcpy((char *)to + i * size, (const char *)from + rows[i] * size, size);
}

Frame level_view_frame(const LevelView *view, const Frame *frame, const uint32_t *people,
                       const LevelRows *kept)
{
    const uint8_t *levels = frame->channels[view->level_channel];
    const float *heights = frame->channels[view->z_channel];
    Frame part = {frame->number, 0, kept->ids, kept->x, kept->y, {0}};
    for (uint32_t row = 0; row < frame->count; row++) {
        if (view->flight != NULL
                ? !is_on_flight(view, (Point){frame->x[row], frame->y[row]}, heights[row])
                : levels[row] != view->level)
            continue;
        kept->rows[part.count] = row;
        kept->people[part.count] = people[row];
        kept->ids[part.count] = frame->ids[row];
        kept->x[part.count] = frame->x[row];
        kept->y[part.count++] = frame->y[row];
    }
    for (size_t channel = 0; channel < view->header->channel_count; channel++) {
        copy_channel(&view->header->channels[channel], frame->channels[channel], kept->rows,
                     part.count, kept->channels[channel]);
        part.channels[channel] = kept->channels[channel];
    }
    return part;
}
