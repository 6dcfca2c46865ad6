#include "engine/measures/track_summary.h"

#include <stdlib.h>

enum { MOST_CELLS_ACROSS = 100, MOST_TRACKS = 200, MOST_POINTS = 16000, POINTS_ACROSS = 200 };

// A person's place is one of these, or FIRST_TRACK plus the index of a track.
enum { UNSEEN, LEFT_OUT, FIRST_TRACK };

// About a body's width: smaller cells would show single tracks, and no density.
static const double SMALLEST_CELL = 0.4;

CellGrid cell_grid_over(Box box)
{
    const double longest = fmax(box.high.x - box.low.x, box.high.y - box.low.y);
    static const double ROUND_SIZES[] = {0.5, 1, 2};
    double size = SMALLEST_CELL;
    double decade = 1;
    for (size_t i = 0; size * MOST_CELLS_ACROSS < longest; i = (i + 1) % COUNT_OF(ROUND_SIZES)) {
        size = ROUND_SIZES[i] * decade;
        decade *= i + 1 == COUNT_OF(ROUND_SIZES) ? 10 : 1;
    }
    const double spare = 0.01 * longest + size / 2;
    const Point low = {size * floor((box.low.x - spare) / size),
                       size * floor((box.low.y - spare) / size)};
    return (CellGrid){low, size, max_u32((uint32_t)ceil((box.high.x + spare - low.x) / size), 2),
                      max_u32((uint32_t)ceil((box.high.y + spare - low.y) / size), 2)};
}

Box cell_grid_box(CellGrid grid)
{
    return (Box){
        grid.low,
        {grid.low.x + grid.cell_size * grid.columns, grid.low.y + grid.cell_size * grid.rows}};
}

TrackSummary track_summary_start(CellGrid grid, uint32_t people)
{
    return (TrackSummary){.grid = grid,
                          .visits = NEW(uint64_t, (size_t)grid.columns * grid.rows),
                          .rank_limit = UINT64_MAX,
                          .places = NEW(uint16_t, people)};
}

void track_summary_free(TrackSummary *track_summary)
{
    for (size_t i = 0; i < track_summary->tracks.count; i++)
        free(track_summary->tracks.items[i].points.items);
    free(track_summary->tracks.items);
    free(track_summary->visits);
    free(track_summary->places);
    *track_summary = (TrackSummary){0};
}

// Multiples of the golden ratio spread evenly. Every second person would not: that may be one whole
// stream of a counterflow.
static uint32_t rank_of(uint32_t person)
{
    return person * UINT32_C(0x9e3779b9);
}

static void drop_last_ranked(TrackSummary *track_summary)
{
    const ThinnedTrack *last = &track_summary->tracks.items[--track_summary->tracks.count];
    track_summary->places[last->person] = LEFT_OUT;
    track_summary->rank_limit = rank_of(last->person);
    track_summary->point_count -= last->points.count;
    free(last->points.items);
}

// Keeps the tracks in order of rank.
static void meet(TrackSummary *track_summary, uint32_t person)
{
    track_summary->people_seen++;
    track_summary->places[person] = LEFT_OUT;
    if (rank_of(person) >= track_summary->rank_limit || track_summary->is_cut_short)
        return;
    LIST_RESERVE(track_summary->tracks, track_summary->tracks.count + 1);
    ThinnedTrack *tracks = track_summary->tracks.items;
    size_t place = track_summary->tracks.count++;
    for (; place > 0 && rank_of(tracks[place - 1].person) > rank_of(person); place--) {
        tracks[place] = tracks[place - 1];
        track_summary->places[tracks[place].person]++;
    }
    tracks[place] = (ThinnedTrack){.person = person};
    track_summary->places[person] = (uint16_t)(FIRST_TRACK + place);
}

static void extend(TrackSummary *track_summary, ThinnedTrack *track, Point at, int32_t frame)
{
    const CellGrid *grid = &track_summary->grid;
    const double spacing = grid->cell_size * max_u32(grid->columns, grid->rows) / POINTS_ACROSS;
    if (track_summary->breaks_at_gaps && track->points.count > 0 &&
        frame - 1 > track->latest_frame) {
        LIST_PUSH(track->points, track->latest);
        LIST_PUSH(track->points, (Point){NAN, NAN});
        track_summary->point_count += 2;
    }
    track->latest = at;
    track->latest_frame = frame;
    if (track->points.count > 0) {
        const Point kept = track->points.items[track->points.count - 1];
        if (fabs(at.x - kept.x) < spacing && fabs(at.y - kept.y) < spacing)
            return;
    }
    LIST_PUSH(track->points, at);
    track_summary->point_count++;
    while (track_summary->tracks.count > MOST_TRACKS ||
           (track_summary->point_count > MOST_POINTS && track_summary->tracks.count > 1))
        drop_last_ranked(track_summary);
    track_summary->is_cut_short = track_summary->point_count > MOST_POINTS;
}

static size_t cell_of(double offset, double cell_size, uint32_t count)
{
    return min_size((size_t)(offset > 0 ? offset / cell_size : 0), count - 1);
}

void track_summary_add_frame(TrackSummary *track_summary, const FlowMeterFrame *frame)
{
    const CellGrid grid = track_summary->grid;
    for (uint32_t row = 0; row < frame->count; row++) {
        const uint32_t person = frame->people[row];
        const Point at = {frame->x[row], frame->y[row]};
        track_summary->visits[cell_of(at.y - grid.low.y, grid.cell_size, grid.rows) * grid.columns +
                              cell_of(at.x - grid.low.x, grid.cell_size, grid.columns)]++;
        if (track_summary->places[person] == UNSEEN)
            meet(track_summary, person);
        if (track_summary->places[person] != LEFT_OUT && !track_summary->is_cut_short)
            extend(track_summary,
                   &track_summary->tracks.items[track_summary->places[person] - FIRST_TRACK], at,
                   frame->number);
    }
}
