#include "analysis/track_clusters/tracks.h"

#include "analysis/track_clusters/together.h"
#include "analysis/track_clusters/track_map.h"
#include "base/maths.h"
#include "base/output.h"
#include "base/progress_stage.h"
#include "math/linkage/scores.h"

enum { FEWEST_USUAL_POINTS = 20, MOST_ROUTES_TRIED = 30 };

// Up to this silhouette, the nearest other route is typically less than twice as far as one's own.
static const double WEAK_ROUTES = 0.5;

// s. Strangers seldom keep step for so long.
static const double LONG_TOGETHER = 30;

const char *const TRACK_DISTANCE_NAMES[] = {"dtw", "frechet", "hausdorff", "together", NULL};

typedef struct {
    const TracksRequest *request;
    TrackSet set;
    TogetherMeter *meter; // NULL for routes
    DataMatrix distances;
    Tree tree;
    Partition partition;
} TrackClustering;

static bool take_distances(TrackClustering *work, Recording *recording, Error *error)
{
    static const CurveDistance OF_CURVES[] = {[TRACKS_DTW] = CURVE_DTW,
                                              [TRACKS_FRECHET] = CURVE_FRECHET,
                                              [TRACKS_HAUSDORFF] = CURVE_HAUSDORFF};
    const TracksRequest *request = work->request;
    const bool is_together = request->distance == TRACKS_TOGETHER;
    TrackSet *set = &work->set;
    // The time goes mostly to reading for groups, and to the distances for routes.
    ProgressStage stage = {request->effort.progress, 0, is_together ? 0.3 : 0.05};
    const Progress progress = progress_of_stage(&stage);
    if (!recording_open(recording, request->path, recording_options_for_crowd(request->options),
                        progress, error) ||
        (request->level != NULL && !recording_choose_level(recording, request->level, error)))
        return false;
    if (!track_set_survey(set, recording, request->first_frame, request->last_frame, progress,
                          error))
        return false;
    if (request->count > set->count)
        return FAIL(error, FAULT_DATA,
                    "%s: -k %u asks for more clusters than the %u tracks; give at most that many",
                    request->path, request->count, set->count);
    const uint32_t usual =
        min_u32(max_u32(set->most_rows, FEWEST_USUAL_POINTS), USUAL_TRACK_POINTS);
    work->meter = is_together ? together_start(set, &set->pool) : NULL;
    stage = (ProgressStage){stage.whole, stage.share, is_together ? 0.7 : 0.05};
    if (!track_set_resample(set, request->points > 0 ? request->points : usual,
                            (TrackObserver){is_together ? together_take : NULL, work->meter},
                            progress, error))
        return false;
    stage = (ProgressStage){stage.whole, 0.1, 0.9};
    work->distances =
        is_together
            ? together_finish(work->meter)
            : curves_distances(set->curves, OF_CURVES[request->distance],
                               (TreeResources){request->effort.threads, .progress = progress},
                               &set->pool);
    return true;
}

static double silhouette_of(const TrackClustering *work, uint32_t count)
{
    Pool pool = {0};
    const Partition partition = tree_cut(&work->tree, count, &pool);
    const TreeFit fit = tree_fit(
        work->distances, (ClusterMethod){work->request->linkage, DISTANCE_GIVEN}, &work->tree,
        &partition, (TreeResources){.threads = work->request->effort.threads});
    pool_free(&pool);
    return fit.silhouette;
}

static uint32_t choose_routes(const TrackClustering *work, Report *report)
{
    const uint32_t distinct = tree_count_at(&work->tree, 0);
    const uint32_t most = min_u32(min_u32(distinct, work->tree.rows - 1), MOST_ROUTES_TRIED);
    if (most < 2) {
        report_caution(report,
                       "There is one cluster, because the tracks are %s to choose a "
                       "number of routes. Choose it with -k or --height.",
                       work->tree.rows < 3 ? "too few" : "too alike");
        return 1;
    }
    uint32_t chosen = 2;
    double best = -1;
    for (uint32_t count = 2; count <= most; count++) {
        const double silhouette = silhouette_of(work, count);
        chosen = silhouette > best ? count : chosen;
        best = fmax(best, silhouette);
    }
    report_caution(report,
                   "Chose k = %u, which has the best silhouette (%.2f) from 2 to %u clusters.%s "
                   "Choose otherwise with -k or --height.",
                   chosen, best, most,
                   best > WEAK_ROUTES ? "" : " That is low, so the routes are not distinct.");
    return chosen;
}

static uint32_t choose_count(const TrackClustering *work, Report *report)
{
    const TracksRequest *request = work->request;
    if (request->count > 0)
        return request->count;
    if (!isnan(request->height))
        return tree_count_at(&work->tree, request->height);
    if (work->meter == NULL)
        return choose_routes(work, report);
    const double height = together_usual_height(request->linkage);
    report_caution(report,
                   "Chose --height %g, which suits walking groups under %s linkage. Choose "
                   "otherwise with -k or --height.",
                   height, LINKAGE_NAMES[request->linkage]);
    return tree_count_at(&work->tree, height);
}

static void caution_about_groups(const TrackClustering *work, Report *report)
{
    const Partition *partition = &work->partition;
    const uint32_t parted = together_count_parted(work->meter, partition, LONG_TOGETHER);
    if (parted > 0)
        report_caution(report,
                       "%u pair%s walked together for %g s or more, but not for enough of the time "
                       "to share a cluster. If groups form and disband, take about a minute at a "
                       "time with --frames, which here is %.0f frames.",
                       parted, parted == 1 ? "" : "s", LONG_TOGETHER,
                       ceil(60 * work->set.recording->fps));
    enum { LARGEST_LIKELY_GROUP = 12 };
    if (partition->sizes[0] > LARGEST_LIKELY_GROUP)
        report_caution(report,
                       "The largest group has %u people. In a dense stream or a queue, strangers "
                       "also keep together; a lower --height or complete linkage parts them.",
                       partition->sizes[0]);
}

static void caution_about_cut(const TrackClustering *work, Report *report)
{
    const Tree *tree = &work->tree;
    const uint32_t count = work->partition.count;
    if (count < tree->rows &&
        tree_count_at(tree, tree->merges[tree->rows - count - 1].height) < count)
        report_caution(report,
                       "The cut falls among merges of equal height (%g m), so the order of the ids "
                       "decides it.",
                       tree->merges[tree->rows - count - 1].height);
    if (work->meter != NULL)
        caution_about_groups(work, report);
}

static void add_label(const void *context, size_t track, OutputTable *rows)
{
    const TrackClustering *work = context;
    output_table_add_number(rows, work->set.ids[track]);
    output_table_add_number(rows, work->partition.labels[track] + 1);
}

static void add_distances(const void *context, size_t track, OutputTable *rows)
{
    const TrackClustering *work = context;
    output_table_add_number(rows, work->set.ids[track]);
    for (size_t other = 0; other < work->set.count; other++)
        output_table_add_number(rows, work->distances.values[track * work->set.count + other]);
}

static bool write_tables(const TrackClustering *work, Error *error)
{
    const TracksRequest *request = work->request;
    const TrackSet *set = &work->set;
    if (request->labels_path != NULL) {
        OutputTable header = OUTPUT_TABLE_WITH_HEADER("id", "cluster");
        if (!output_table_write_parts(&header, add_label, work, set->count, request->labels_path,
                                      error))
            return false;
    }
    if (request->distances_path == NULL)
        return true;
    OutputTable header = {.columns = (size_t)set->count + 1};
    output_table_add_words(&header, "id");
    for (uint32_t track = 0; track < set->count; track++)
        output_table_add_number(&header, set->ids[track]);
    return output_table_write_parts(&header, add_distances, work, set->count,
                                    request->distances_path, error);
}

static void give_values(const TrackClustering *work, OutputTable *values)
{
    enum { MOST_SIZES = 20 };
    const Partition *partition = &work->partition;
    const uint32_t made = partition->rows - partition->count;
    uint32_t alone = 0;
    for (uint32_t cluster = 0; cluster < partition->count; cluster++)
        alone += partition->sizes[cluster] == 1;
    *values = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    output_table_add_quantity(values, "n", partition->rows);
    output_table_add_quantity(values, "clusters", partition->count);
    output_table_add_quantity(values, "alone", alone);
    output_table_add_quantity(values, "height", made > 0 ? work->tree.merges[made - 1].height : 0);
    output_table_add_quantity(values, "silhouette", silhouette_of(work, partition->count));
    for (uint32_t cluster = 0; cluster < min_u32(partition->count, MOST_SIZES); cluster++)
        output_table_add_quantity(values, pool_print(&values->pool, "size%u", cluster + 1),
                                  partition->sizes[cluster]);
}

static bool check_outputs(const TracksRequest *request, const Recording *recording, Error *error)
{
    const char *const outputs[] = {request->labels_path, request->distances_path,
                                   request->plot_path};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (outputs[i] != NULL && !recording_check_output(recording, outputs[i], error))
            return false;
    }
    return true;
}

bool tracks_run(const TracksRequest *request, Report *report, Error *error)
{
    const char *const paths[] = {request->path, request->options.geometry, request->labels_path,
                                 request->distances_path, request->plot_path};
    PictureFormat format;
    if (!output_check_names(paths, 2, COUNT_OF(paths), error) ||
        (request->plot_path != NULL && !picture_format(request->plot_path, &format, error)))
        return false;
    Recording recording;
    TrackClustering work = {.request = request};
    Pool *pool = &work.set.pool;
    bool ok = take_distances(&work, &recording, error) && check_outputs(request, &recording, error);
    report_cautions(report, text_string(&recording.notes));
    if (ok) {
        work.tree = tree_build(work.distances, (ClusterMethod){request->linkage, DISTANCE_GIVEN},
                               request->effort, pool);
        work.partition = tree_cut(&work.tree, choose_count(&work, report), pool);
        caution_about_cut(&work, report);
        ok = write_tables(&work, error);
    }
    if (ok) {
        give_values(&work, &report->values);
        if (request->plot_path != NULL)
            (work.meter != NULL ? track_map_groups : track_map_routes)(&work.set, &work.partition,
                                                                       report);
    }
    pool_free(pool);
    recording_close(&recording);
    return ok;
}
