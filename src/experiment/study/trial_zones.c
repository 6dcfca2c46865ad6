#include "experiment/study/trial_zones.h"

#include "engine/behaviours/sight.h"
#include "engine/sim/visitor_place.h"
#include "experiment/study/trial_files.h"

typedef struct {
    const Scenario *scenario;
    Trace *trace;
    StreetSettings zones;
    Frame frame;
    uint64_t frame_index; // UINT64_MAX before the first is read
} Surrounding;

// Other models have no zones of their own, and take the street's defaults.
static bool find_zones(const Scenario *scenario, StreetSettings *zones, Error *error)
{
    for (size_t i = 0; i < scenario->sections.count; i++) {
        if (scenario->sections.items[i].section == &STREET_SECTION) {
            *zones = *(const StreetSettings *)scenario->sections.items[i].values;
            return true;
        }
    }
    const Settings none = {0};
    Pool pool = {0};
    const bool ok = settings_fill(&none, &STREET_SECTION, zones, &pool, error);
    pool_free(&pool);
    return ok;
}

static ProxemicZone zone_at(const Surrounding *around, double distance)
{
    const double gap = distance - 2 * around->scenario->world.roadmap.radius;
    for (ProxemicZone zone = ZONE_INTIMATE; zone != ZONE_NONE; zone--) {
        if (gap <= around->zones.zone_radius[zone])
            return zone;
    }
    return ZONE_NONE;
}

static bool read_frame_at(Surrounding *around, double time, Error *error)
{
    const Trace *trace = around->trace;
    const uint64_t index =
        (uint64_t)fmin(fmax(round(time * trace->header.fps), 0), (double)(trace->frame_count - 1));
    if (index == around->frame_index)
        return true;
    around->frame_index = index;
    return trace_read_frame(around->trace, index, &around->frame, error);
}

// The log's own distance, which is of the very moment, unless a wall hides that person. Then it is
// the distance to the nearest in sight in the trace's frame.
static double distance_in_sight(const Surrounding *around, const HeadRow *row)
{
    const World *world = &around->scenario->world;
    const Frame *frame = &around->frame;
    const TraceHeader *header = &around->trace->header;
    const Channel *z = trace_channel(header, "z");
    const float *heights = z != NULL ? frame->channels[z - header->channels] : NULL;
    const Vec2 eye = visitor_position(world, (VisitorPose){row->at, 0, row->floor});
    double least = INFINITY;
    bool is_nearest_hidden = false;
    for (uint32_t i = 0; i < frame->count; i++) {
        const VisitorPose other = {
            {frame->x[i], frame->y[i]}, 0, heights != NULL ? heights[i] : NAN};
        const double distance = vec_length(point_to_local(other.at, row->at));
        const bool is_nearest = frame->ids[i] == row->nearest_id;
        if (!is_nearest && (frame->ids[i] == around->scenario->visitor.id || distance >= least ||
                            zone_at(around, distance) == ZONE_NONE))
            continue;
        if (!sight_is_clear(&world->roadmap, visitor_position(world, other), eye))
            is_nearest_hidden |= is_nearest;
        else if (is_nearest)
            return row->nearest_distance;
        else
            least = distance;
    }
    return is_nearest_hidden ? least : row->nearest_distance;
}

bool trial_zone_times(const HeadRows *rows, const Scenario *scenario, Trace *trace,
                      double seconds[ZONE_COUNT], Error *error)
{
    Surrounding around = {.scenario = scenario, .trace = trace, .frame_index = UINT64_MAX};
    if (!find_zones(scenario, &around.zones, error))
        return false;
    // Seats may stand off the floor, whose edge is then no wall.
    const bool do_walls_count = !scenario->model->is_seated && trace->frame_count > 0;
    for (size_t i = 0; i < rows->count; i++) {
        const HeadRow *row = &rows->items[i];
        const double held = head_row_seconds(rows, i);
        ProxemicZone zone = zone_at(&around, row->nearest_distance);
        if (held > 0 && zone != ZONE_NONE && do_walls_count) {
            if (!read_frame_at(&around, row->trace_time, error))
                return false;
            zone = zone_at(&around, distance_in_sight(&around, row));
        }
        seconds[zone] += held;
    }
    return true;
}
