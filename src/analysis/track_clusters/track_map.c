#include "analysis/track_clusters/track_map.h"

#include "analysis/linkage_study/dendrogram.h"
#include "analysis/statistics/measure_maps.h"
#include "base/maths.h"
#include "engine/sim/credit.h"

// More tracks of one cluster would only hide each other.
enum { MOST_DRAWN = 300, MOST_LEVELS = 12, FEW_TRACKS = 100 };

typedef struct {
    const TrackSet *set;
    const Partition *partition;
    bool shows_groups;
} TrackMap;

static Point point_of(const TrackSet *set, size_t place)
{
    return (Point){set->origin.x + set->curves.points[place].x,
                   set->origin.y + set->curves.points[place].y};
}

// The part that is on this level; all of it for NO_LEVEL.
static void add_track(const TrackSet *set, uint32_t track, uint32_t level, Mark mark, size_t colour,
                      Panel *panel)
{
    const size_t first = (size_t)track * set->curves.length;
    const size_t last = first + set->curves.length - 1;
    for (size_t place = first; place < last && set->lengths[track] > 0; place++) {
        const Point from = point_of(set, place);
        const Point to = point_of(set, place + 1);
        if (level == NO_LEVEL || set->levels[place] == level)
            panel_add(panel, mark, colour, (MarkPosition){from.x, from.y, to.x, to.y});
    }
    const Point end = point_of(set, last);
    if (level == NO_LEVEL || set->levels[last] == level)
        panel_add(panel, MARK_DOTS, colour, (MarkPosition){.x = end.x, .y = end.y});
}

static size_t colour_of(const TrackMap *map, uint32_t cluster)
{
    if (!map->shows_groups)
        return cluster_colour(cluster);
    return map->partition->sizes[cluster] > 1 ? cluster % PALETTE_SIZE : COLOUR_GREY;
}

// Grey lies underneath, and then the smaller clusters lie on the larger.
static void add_tracks(const TrackMap *map, uint32_t level, Panel *panel)
{
    const Partition *partition = map->partition;
    for (size_t layer = 0; layer <= PALETTE_SIZE; layer++) {
        const size_t colour = layer == 0 ? COLOUR_GREY : layer - 1;
        const Mark mark = layer > 0 && (map->shows_groups || partition->rows <= FEW_TRACKS)
                              ? MARK_PATHS
                              : MARK_THIN_PATHS;
        for (uint32_t track = 0, seen = 0; track < partition->rows; track++) {
            const uint32_t cluster = partition->labels[track];
            const uint32_t step = 1 + (partition->sizes[cluster] - 1) / MOST_DRAWN;
            if (colour_of(map, cluster) == colour && seen++ % step == 0)
                add_track(map->set, track, level, mark, colour, panel);
        }
    }
}

static Polyline read_plan(const char *wkt, Report *report)
{
    Polyline plan = {0};
    Error fault;
    if (wkt == NULL || polyline_parse_area("its geometry", wkt, &report->pool, &plan, &fault))
        return plan;
    report_caution(report, "The map shows no walls: %s", fault.message);
    return (Polyline){0};
}

typedef struct {
    uint32_t level;
    const char *title; // NULL for a plan without levels
    Polyline plan;
} MapFloor;

// The levels that anyone is on. In a tall building, where half of them may be landings, only those
// on which a track starts or ends.
static size_t find_levels(const TrackSet *set, MapFloor *floors, Report *report)
{
    const Recording *recording = set->recording;
    bool is_visited[UINT8_MAX + 1] = {false};
    const size_t length = set->curves.length;
    const bool is_tall = recording->building.level_count > MOST_LEVELS;
    for (size_t i = 0; i < set->count * length; i++)
        is_visited[set->levels[i]] |= !is_tall || i % length == 0 || i % length == length - 1;
    size_t count = 0;
    for (uint32_t level = 0; level < min_u32(recording->building.level_count, UINT8_MAX + 1);
         level++) {
        if (!is_visited[level])
            continue;
        if (count == MOST_LEVELS) {
            report_caution(report, "The map shows only %d levels; --level chooses one.",
                           MOST_LEVELS);
            break;
        }
        Error fault;
        const LevelView view = level_view_of(recording->header, &recording->building, level);
        const char *wkt = level_view_wkt(&view, FLOOR_OF_PEOPLE, &report->pool, &fault);
        if (wkt == NULL)
            report_caution(report, "The map shows no walls: %s", fault.message);
        floors[count++] = (MapFloor){level, pool_print(&report->pool, "Level %s", view.name),
                                     read_plan(wkt, report)};
    }
    return count;
}

static void draw(const TrackMap *map, Report *report)
{
    const Recording *recording = map->set->recording;
    MapFloor floors[MOST_LEVELS];
    size_t count = 1;
    if (recording->building.level_count > 0 && recording->view == NULL)
        count = find_levels(map->set, floors, report);
    else
        floors[0] = (MapFloor){NO_LEVEL, NULL, read_plan(recording->wkt, report)};
    report->figure.footnote = trace_credit(recording->header, &report->figure.pool);
    Box extent = map->set->extent;
    for (size_t i = 0; i < count; i++)
        extent = box_joined(extent,
                            floors[i].plan.count > 0 ? polyline_box(&floors[i].plan) : EMPTY_BOX);
    for (size_t i = 0; i < count; i++) {
        Panel frame = map_over(cell_grid_over(extent), floors[i].title);
        frame.is_wide = count == 1;
        Panel *panel = figure_add_panel(&report->figure, frame);
        map_add_walls(panel, &floors[i].plan);
        add_tracks(map, floors[i].level, panel);
    }
}

void track_map_routes(const TrackSet *set, const Partition *partition, Report *report)
{
    Figure *figure = &report->figure;
    draw(&(TrackMap){set, partition, false}, report);
    uint32_t others = partition->rows;
    for (uint32_t cluster = 0; cluster < min_u32(partition->count, PALETTE_SIZE); cluster++) {
        others -= partition->sizes[cluster];
        figure_add_legend(
            figure, MARK_BOLD_LINES, cluster,
            pool_print(&figure->pool, "%u (n = %u)", cluster + 1, partition->sizes[cluster]));
    }
    if (others > 0)
        figure_add_legend(figure, MARK_BOLD_LINES, COLOUR_GREY,
                          pool_print(&figure->pool, "Others (n = %u)", others));
    figure_add_legend(figure, MARK_DOTS, COLOUR_INK, "End of a track");
    if (partition->sizes[0] > MOST_DRAWN)
        report_caution(report, "The map shows at most %d tracks of each route.", MOST_DRAWN);
}

void track_map_groups(const TrackSet *set, const Partition *partition, Report *report)
{
    Figure *figure = &report->figure;
    draw(&(TrackMap){set, partition, true}, report);
    uint32_t groups = 0;
    while (groups < partition->count && partition->sizes[groups] > 1)
        groups++;
    if (groups > 0)
        figure_add_legend(figure, MARK_LINES, 0,
                          pool_print(&figure->pool, "%u group%s", groups,
                                     groups == 1              ? ""
                                     : groups <= PALETTE_SIZE ? "s, a colour each"
                                                              : "s; colours repeat"));
    if (groups < partition->count)
        figure_add_legend(figure, MARK_THIN_LINES, COLOUR_GREY,
                          pool_print(&figure->pool, "%u alone", partition->count - groups));
    figure_add_legend(figure, MARK_DOTS, COLOUR_INK, "End of a track");
}
