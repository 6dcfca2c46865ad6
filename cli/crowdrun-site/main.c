// The work of `crowdrun site`, in the one program that links GDAL.
#include "common/progress.h"
#include "common/site_options.h"
#include "site/model/model.h"
#include "site/output/folder.h"
#include "site/output/picture.h"
#include "site/plan/assemble.h"

#include <stdlib.h>

static OutputTable summary_of(const SitePlan *plan, GeometryStore *store)
{
    double area = geometry_area(store, plan->floor);
    size_t obstacles = geometry_hole_count(store, plan->floor);
    for (size_t i = 1; i < plan->levels.count; i++) {
        area += geometry_area(store, plan->levels.items[i].area);
        obstacles += geometry_hole_count(store, plan->levels.items[i].area);
    }
    size_t stops = 0;
    for (size_t i = 0; i < plan->waypoints.count; i++)
        stops += plan->waypoints.items[i].is_stop;
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    output_table_add_quantity(&table, "area", round(area * 1000) / 1000);
    output_table_add_quantity(&table, "obstacles", (double)obstacles);
    output_table_add_quantity(
        &table, "exits", plan->exits.count > 0 ? (double)plan->exits.count : plan->edge != NULL);
    output_table_add_quantity(&table, "stops", (double)stops);
    output_table_add_quantity(&table, "objects", (double)plan->objects.count);
    output_table_add_quantity(&table, "levels", (double)max_size(plan->levels.count, 1));
    output_table_add_quantity(&table, "flights", (double)plan->flights.count);
    return table;
}

static bool write_site(const SitePlan *plan, PlanInputs inputs, SiteWork *work, uint32_t threads,
                       Error *error)
{
    SiteFiles files = site_files_make(plan, inputs.request, inputs.features, work);
    Figure picture =
        inputs.request->plot != NULL ? site_picture(plan, inputs.features, work) : (Figure){0};
    const bool ok = site_folder_write(inputs.request, &files, &picture, threads, error);
    figure_free(&picture);
    site_files_free(&files);
    return ok;
}

static bool make_site(int argc, char **argv, Error *error)
{
    SiteRequest request = {0};
    const CommonOptions common = site_options_parse(argc, argv, &request);
    SiteWork work = {.store = geometry_store_create()};
    SiteFeatures features = {0};
    SitePlan plan = {0};
    ProgressBar bar;
    const Progress reading = progress_open(&bar, "reading", false);
    SiteSources *sources = model_read_floor(&request, &work, reading, &features, &plan, error)
                               ? sources_read(&request, &work, reading, &features, error)
                               : NULL;
    progress_close(&bar);
    const PlanInputs inputs = {&request, sources, &features,
                               progress_open(&bar, "making the plan", false)};
    bool ok = sources != NULL && plan_assemble(&plan, inputs, &work, error);
    progress_close(&bar);
    sources_free(sources);
    tool_note(text_string(&work.notes));
    if (ok) {
        progress_open(&bar, "writing", true);
        ok = write_site(&plan, inputs, &work, common.threads, error);
        progress_close(&bar);
    }
    if (ok) {
        if (features.projection != NULL)
            tool_note(pool_print(&work.pool, "the plan is in %s (%s)", features.projection,
                                 features.projection_name));
        if (plan.is_from_osm)
            tool_note("give this credit with what you publish: " OSM_CREDIT);
        tool_print(summary_of(&plan, work.store), common.format);
    }
    site_plan_free(&plan);
    free(features.list.items);
    geometry_store_free(work.store);
    text_free(&work.notes);
    pool_free(&work.pool);
    site_request_free(&request);
    return ok;
}

int main(int argc, char **argv)
{
    static const Command COMMAND = {"crowdrun", "", make_site};
    static char name[] = "crowdrun site";
    argv[0] = name;
    return tool_main_single(&COMMAND, argc, argv);
}
