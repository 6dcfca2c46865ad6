#include "analysis/track_clusters/track_map.h"

#include "analysis/linkage_study/dendrogram.h"
#include "analysis/statistics/measure_maps.h"
#include "base/maths.h"

// More tracks of one cluster would only hide each other.
enum { MOST_DRAWN = 300 };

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

static void add_track(const TrackSet *set, uint32_t track, uint32_t level, Mark mark, size_t colour,
                      Panel *panel)
{
    const size_t first = (size_t)track * set->curves.length;
    const size_t last = first + set->curves.length - 1;
    for (size_t place = first; place < last && set->lengths[track] > 0; place++) {
        const Point from = point_of(set, place);
        const Point to = point_of(set, place + 1);
        if (set->levels[place] == level)
            panel_add(panel, mark, colour, (MarkPosition){from.x, from.y, to.x, to.y});
    }
    const Point end = point_of(set, last);
    if (set->levels[last] == level)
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
        const Mark mark = map->shows_groups && layer > 0 ? MARK_PATHS : MARK_THIN_PATHS;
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

static void draw(const TrackMap *map, Report *report)
{
    const Polyline plan = read_plan(map->set->recording->wkt, report);
    const Box extent =
        box_joined(map->set->extent, plan.count > 0 ? polyline_box(&plan) : EMPTY_BOX);
    Panel frame = map_over(cell_grid_over(extent), NULL);
    frame.is_wide = true;
    Panel *panel = figure_add_panel(&report->figure, frame);
    map_add_walls(panel, &plan);
    add_tracks(map, 0, panel);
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
