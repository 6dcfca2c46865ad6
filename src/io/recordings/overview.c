#include "io/recordings/overview.h"

#include "io/recordings/format.h"
#include "math/geometry/edge_grid.h"
#include "math/geometry/shape.h"
#include "math/stats/order_statistics.h"

#include <inttypes.h>
#include <stdlib.h>

// m/s. A factor of 100 in the unit takes any crowd that walks or queues beyond one of these.
static const double SLOWEST_CROWD = 0.03;
static const double FASTEST_CROWD = 3;

// A row this near a wall (m) is not outside.
static const float ON_THE_WALL = 1e-4F;

typedef struct {
    Point at;
    int32_t frame;
    bool is_seen;
} PreviousRow;

typedef struct {
    Overview *overview;
    double fps;
    bool has_floor;
    Point origin;
    EdgeGrid floor;
    PreviousRow *latest; // by person
    LIST(double) speeds;
    Pool pool;
} OverviewPass;

static bool take_floor(OverviewPass *pass, const Recording *recording, Error *error)
{
    enum { CELLS_PER_EDGE = 16 };
    Shape *shape = shape_parse(recording->path, recording->wkt, error);
    if (shape == NULL)
        return false;
    pass->has_floor = true;
    pass->origin = shape_origin(shape);
    const Outline outline = shape_outline(shape, pass->origin, &pass->pool);
    pass->floor = edge_grid_build(&outline, ON_THE_WALL, CELLS_PER_EDGE, &pass->pool);
    shape_free(shape);
    return true;
}

static bool is_outside(const OverviewPass *pass, Point at)
{
    const Vec2 local = point_to_local(at, pass->origin);
    return !edge_grid_contains(&pass->floor, local) &&
           edge_grid_clearance(&pass->floor, local, 2 * ON_THE_WALL, NULL) > ON_THE_WALL;
}

static void take_row(OverviewPass *pass, uint32_t person, int32_t frame, Point at)
{
    Overview *overview = pass->overview;
    overview->low = (Point){fmin(overview->low.x, at.x), fmin(overview->low.y, at.y)};
    overview->high = (Point){fmax(overview->high.x, at.x), fmax(overview->high.y, at.y)};
    overview->fits_float32 &= (float)at.x == at.x && (float)at.y == at.y;
    overview->rows_outside += pass->has_floor && is_outside(pass, at);
    PreviousRow *latest = &pass->latest[person];
    if (latest->is_seen) {
        const Point moved = {at.x - latest->at.x, at.y - latest->at.y};
        const double frames = (double)frame - latest->frame;
        LIST_PUSH(pass->speeds, sqrt(moved.x * moved.x + moved.y * moved.y) * pass->fps / frames);
        overview->steps++;
        overview->leaps += frames > 1;
    }
    *latest = (PreviousRow){at, frame, true};
}

bool overview_take(Overview *overview, Recording *recording, Progress progress, Error *error)
{
    *overview = (Overview){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, true, .median_speed = NAN};
    OverviewPass pass = {.overview = overview, .fps = recording->fps};
    pass.latest = POOL_NEW(&pass.pool, PreviousRow, recording->people);
    bool ok = recording->wkt == NULL || take_floor(&pass, recording, error);
    for (uint64_t index = 0; ok && index < recording->frame_count; index++) {
        Frame frame;
        const uint32_t *people = NULL;
        ok = recording_read_frame(recording, index, &frame, &people, error) &&
             (frame.count == 0 ||
              recording_progress(progress, (double)index / (double)recording->frame_count, error));
        for (uint32_t i = 0; ok && i < frame.count; i++)
            take_row(&pass, people[i], frame.number, (Point){frame.x[i], frame.y[i]});
    }
    if (ok && pass.speeds.count > 0)
        overview->median_speed = median_in_place(pass.speeds.items, pass.speeds.count);
    free(pass.speeds.items);
    pool_free(&pass.pool);
    return ok;
}

void overview_warn(const Overview *overview, Recording *recording)
{
    Text *notes = &recording->notes;
    const double speed = overview->median_speed;
    if (!recording->settled.format->is_of_one_person &&
        (speed > FASTEST_CROWD || (speed > 0 && speed < SLOWEST_CROWD)))
        text_print(notes,
                   "%s: the median speed is %.3g m/s, which is implausible for people walking; "
                   "check --unit, --fps and --from\n",
                   recording->path, speed);
    else if (recording->settled.format->is_rate_easily_mistaken && !isnan(speed))
        text_print(notes, "%s: as a check on --fps, the median speed is %.3g m/s\n",
                   recording->path, speed);
    if (overview->steps == 0 && recording->frame_count > 1)
        text_print(notes, "%s: nobody has two rows; check the ids\n", recording->path);
    if (2 * overview->leaps > overview->steps)
        text_print(notes,
                   "%s: most steps in the tracks skip frames, and people count as absent from "
                   "those, which lowers a density\n",
                   recording->path);
    if (overview->rows_outside > 0)
        text_print(notes, "%s: %" PRIu64 " of %" PRIu64 " rows lie outside the geometry\n",
                   recording->path, overview->rows_outside, recording->rows);
}
