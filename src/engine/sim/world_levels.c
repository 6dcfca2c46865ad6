#include "engine/sim/world_levels.h"

#include "engine/navigation/sheets_layout.h"
#include "io/table/file.h"

// m/s. The first three are Weidmann's means (1993), and the last is the usual speed in EN 115. The
// key table has no defaults, so that a flat run does not store them.
static const double LEVEL_SPEED = 1.34;
static const double USUAL_UP_SPEED = 0.61;
static const double USUAL_DOWN_SPEED = 0.69;
static const double USUAL_ESCALATOR_SPEED = 0.5;

// m between sheets, beyond the distance at which neighbours are avoided.
static const double GAP = 20;

bool scenario_file_read(const Key *key, const char *path, Text *text, Error *error)
{
    const size_t limit = (size_t)key->high * MEBIBYTE;
    return strcmp(key->name, "levels") == 0 ? building_file_read(path, limit, text, error)
                                            : table_file_read(path, NULL, limit, text, error);
}

static bool refuse(const Scenario *scenario, const char *section, const char *key, const char *why,
                   Error *error)
{
    error_set(error, FAULT_DATA, "%s", why);
    return scenario_fail_at(scenario, section, key, error);
}

bool world_check_levels(Scenario *scenario, Error *error)
{
    WorldSettings *settings = &scenario->world_settings;
    if (settings->stairs == NULL &&
        !(isnan(settings->stairs_up_speed) && isnan(settings->stairs_down_speed) &&
          isnan(settings->escalator_speed)))
        text_print(&scenario->notes,
                   "the speeds of stairs and escalators have no effect without world.stairs\n");
    if (settings->levels == NULL) {
        const char *why = "it needs world.levels, a table of the building's levels";
        return (settings->stairs == NULL || refuse(scenario, "world", "stairs", why, error)) &&
               (scenario->measure.level == NULL ||
                refuse(scenario, "measure", "level", why, error));
    }
    if (scenario->model->is_seated)
        return refuse(scenario, "world", "levels",
                      "nobody walks in this model, so it takes one floor, as world.geometry",
                      error);
    if (settings->terrain != NULL)
        return refuse(scenario, "world", "terrain",
                      "levels are flat, so a terrain cannot go with world.levels; leave one out",
                      error);
    if (settings->geometry != NULL)
        text_print(&scenario->notes, "world.geometry is not used, since world.levels is set\n");
    return true;
}

static bool read_building(Scenario *scenario, Building *building, Error *error)
{
    const WorldSettings *settings = &scenario->world_settings;
    Table levels;
    Table stairs = {0};
    const bool ok =
        scenario_table(scenario, "world.levels", settings->levels, &levels, error) &&
        building_read_levels(building, &levels, &scenario->pool, &scenario->notes, error) &&
        (settings->stairs == NULL ||
         (scenario_table(scenario, "world.stairs", settings->stairs, &stairs, error) &&
          building_read_flights(building, &stairs, &scenario->pool, &scenario->notes, error)));
    table_free(&levels);
    table_free(&stairs);
    return ok;
}

static double settle(double *setting, double usual)
{
    *setting = isnan(*setting) ? usual : *setting;
    return *setting;
}

bool world_load_levels(Scenario *scenario, Error *error)
{
    WorldSettings *settings = &scenario->world_settings;
    SheetsSetup setup = {.radius = scenario->crowd.radius,
                         .gap = GAP + scenario->motion.neighbour_distance,
                         .level_speed = LEVEL_SPEED};
    if (settings->stairs != NULL) {
        setup.up_speed = settle(&settings->stairs_up_speed, USUAL_UP_SPEED);
        setup.down_speed = settle(&settings->stairs_down_speed, USUAL_DOWN_SPEED);
        setup.escalator_speed = settle(&settings->escalator_speed, USUAL_ESCALATOR_SPEED);
    }
    if (!read_building(scenario, &setup.building, error))
        return false;
    SheetsLayout *layout = POOL_NEW(&scenario->pool, SheetsLayout, 1);
    const bool ok = sheets_lay_out(layout, &setup, &scenario->pool, &scenario->notes, error);
    World *world = &scenario->world;
    world->sheets = &layout->sheets;
    world->shape = layout->floor;
    world->wkt = layout->plan;
    world->origin = layout->sheets.origin;
    return ok;
}
