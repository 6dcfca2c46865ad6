// The first sample on its three principal components, a panel a linkage: the paper's figure 2.
#include "cluster/components.h"
#include "clustering/comparison.h"
#include "clustering/dendrogram.h"

// More dots would only hide each other.
enum { MOST_DOTS = 2000 };

// The sines and cosines of a view from 30 degrees to the side and 20 above.
static const double SIDE_SINE = 0.5;
static const double SIDE_COSINE = 0.866;
static const double UP_SINE = 0.342;
static const double UP_COSINE = 0.940;

// Of a place in the cube from -1 to 1.
static Spot project(double x, double y, double z)
{
    const double across = x * SIDE_COSINE + y * SIDE_SINE;
    const double up = z * UP_COSINE + (y * SIDE_COSINE - x * SIDE_SINE) * UP_SINE;
    return (Spot){across, up, across, up};
}

static void add_line(Panel *panel, Mark mark, Spot from, Spot to)
{
    panel_add(panel, mark, COLOUR_GREY, (Spot){from.x, from.y, to.x, to.y});
}

// The floor and the two far walls.
static void add_cube(Figure *figure, Panel *panel, const Components *components)
{
    for (int step = -2; step <= 2; step++) {
        const double at = step / 2.0;
        const Mark mark = step == -2 || step == 2 ? MARK_LINES : MARK_THIN_LINES;
        add_line(panel, mark, project(at, -1, -1), project(at, 1, -1));
        add_line(panel, mark, project(at, 1, -1), project(at, 1, 1));
        add_line(panel, mark, project(1, at, -1), project(-1, at, -1));
        add_line(panel, mark, project(-1, at, -1), project(-1, at, 1));
        add_line(panel, mark, project(-1, -1, at), project(-1, 1, at));
        add_line(panel, mark, project(-1, 1, at), project(1, 1, at));
    }
    const Spot places[] = {{-0.85, -1.45, 0, 0}, {1.45, -1.3, 0, 0}, {-1.3, 1.25, 0, 0}};
    for (size_t c = 0; c < COMPONENT_COUNT; c++)
        figure_add_caption(figure, panel,
                           (Caption){places[c].x, places[c].y,
                                     pool_print(&figure->pool, "PC%zu (%.0f%%)", c + 1,
                                                100 * components->shares[c])});
}

// As in the paper, Ward's linkage is shown with Euclidean distance.
static uint32_t method_shown(Linkage linkage)
{
    return linkage == LINKAGE_WARD ? LINKAGE_COUNT + LINKAGE_WARD : linkage;
}

static void add_panels(Figure *figure, const Comparison *comparison, const Components *components)
{
    const uint32_t rows = comparison->sample;
    double reach = 1e-300;
    for (size_t row = 0; row < rows; row++) {
        for (size_t c = 0; c < COMPONENT_COUNT; c++)
            reach = fmax(reach, fabs(components->scores[row][c]));
    }
    for (Linkage linkage = LINKAGE_SINGLE; linkage <= LINKAGE_WARD; linkage++) {
        const uint32_t method = method_shown(linkage);
        const uint32_t *labels = comparison->first_labels + (size_t)method * rows;
        Panel *panel = figure_add_panel(
            figure, (Panel){.title = pool_print(
                                &figure->pool, "(%c) %s", 'a' + linkage,
                                method_title(comparison->study.methods[method], &figure->pool)),
                            .x_span = {-2, 2},
                            .y_span = {-1.7, 1.5},
                            .is_map = true,
                            .axes = AXES_NONE});
        add_cube(figure, panel, components);
        // The smaller clusters come later, and so lie on top.
        for (uint32_t cluster = 0; cluster < comparison->count; cluster++) {
            for (uint32_t row = 0; row < rows; row += 1 + (rows - 1) / MOST_DOTS) {
                const double *score = components->scores[row];
                if (labels[row] == cluster)
                    panel_add(panel, MARK_DOTS, cluster_colour(cluster),
                              project(score[0] / reach, score[1] / reach, score[2] / reach));
            }
        }
    }
    for (uint32_t cluster = 0; cluster < comparison->count && cluster <= PALETTE_SIZE; cluster++)
        figure_add_legend(figure, MARK_DOTS, cluster_colour(cluster),
                          cluster == 0             ? "Largest cluster"
                          : cluster < PALETTE_SIZE ? pool_print(&figure->pool, "%u", cluster + 1)
                                                   : "Others");
}

static bool write_data(Comparison *comparison, const Components *components, Error *error)
{
    Results *results = &comparison->study.results;
    Sheet sheet = SHEET_WITH_HEADER("pc1", "pc2", "pc3", "single_cosine", "complete_cosine",
                                    "average_cosine", "ward_euclidean");
    for (size_t row = 0; row < comparison->sample; row++) {
        for (size_t c = 0; c < COMPONENT_COUNT; c++)
            sheet_add_number(&sheet, components->scores[row][c]);
        for (Linkage linkage = LINKAGE_SINGLE; linkage <= LINKAGE_WARD; linkage++)
            sheet_add_number(
                &sheet,
                comparison->first_labels[(size_t)method_shown(linkage) * comparison->sample + row] +
                    1);
    }
    if (!sheet_write(&sheet, results_path(results, "components.csv"), error))
        return false;
    sheet = SHEET_WITH_HEADER("component", "share");
    for (size_t c = 0; c < COMPONENT_COUNT; c++)
        sheet_add_quantity(&sheet, pool_print(&sheet.pool, "pc%zu", c + 1), components->shares[c]);
    return sheet_write(&sheet, results_path(results, "variance.csv"), error);
}

bool comparison_draw(Comparison *comparison, Error *error)
{
    Study *study = &comparison->study;
    const Components components = components_find(comparison->first_sample, &study->pool);
    Figure figure = {.most_columns = 2};
    add_panels(&figure, comparison, &components);
    const bool ok = write_data(comparison, &components, error) &&
                    results_draw(&study->results, study->request->skips_plots ? NULL : &figure,
                                 "clusters", error);
    figure_free(&figure);
    return ok;
}
