#include "view/console/plan.h"

#include "base/json.h"
#include "base/number.h"
#include "engine/behaviours/timeline.h"
#include "engine/sim/scenario_rules.h"
#include "engine/sim/tutor_cues.h"
#include "io/table/output_table.h"
#include "math/geometry/drawing.h"
#include "view/export/glb.h"

void json_add_hundredths(Text *json, double value, char after)
{
    if (isfinite(value))
        number_add_double(json, round(value * 100) / 100 + 0.0, after);
    else
        text_print(json, "null%c", after);
}

static void print_points(const Point *points, size_t count, Text *json)
{
    text_print(json, count > 0 ? "[" : "[]");
    for (size_t i = 0; i < count; i++) {
        json_add_hundredths(json, points[i].x, ',');
        json_add_hundredths(json, points[i].y, i + 1 < count ? ',' : ']');
    }
}

static void print_level(const char *name, const char *wkt, Text *json)
{
    Drawing drawing = {0};
    Error unused; // the scenario has already read this text
    const size_t count = drawing_add_wkt(&drawing, wkt, &unused) ? drawing.parts.count : 0;
    text_print(json, "{\"name\":");
    json_add_string(json, name);
    text_print(json, ",\"rings\":[");
    for (size_t i = 0; i < count; i++) {
        const DrawnPart *part = &drawing.parts.items[i];
        text_print(json, "%s", i > 0 ? "," : "");
        print_points(drawing.points.items + part->first, part->count, json);
    }
    text_print(json, "]}");
    drawing_free(&drawing);
}

static void print_floors(const World *world, Text *json)
{
    const Building building = world->sheets != NULL ? world->sheets->building : (Building){0};
    text_print(json, ",\"levels\":[");
    if (building.level_count == 0)
        print_level("", world->wkt, json);
    for (uint32_t i = 0; i < building.level_count; i++) {
        text_print(json, "%s", i > 0 ? "," : "");
        print_level(building.levels[i].name, building.levels[i].wkt, json);
    }
    text_print(json, "],\"flights\":[");
    for (uint32_t i = 0; i < building.flight_count; i++) {
        const FlightEnd bottom = building.flights[i].ends[FLIGHT_BOTTOM];
        const FlightEnd top = building.flights[i].ends[FLIGHT_TOP];
        text_print(json, "%s{\"levels\":[%u,%u],\"ring\":", i > 0 ? "," : "", bottom.level,
                   top.level);
        print_points((Point[]){bottom.left, bottom.right, top.right, top.left}, 4, json);
        text_print(json, "}");
    }
    text_print(json, "]");
}

static void print_names(const char *member, const char *const *names, Text *json)
{
    text_print(json, ",\"%s\":[", member);
    for (size_t i = 0; names[i] != NULL; i++) {
        text_print(json, "%s", i > 0 ? "," : "");
        json_add_string(json, names[i]);
    }
    text_print(json, "]");
}

static const char *timeline_key(const Scenario *scenario)
{
    const char *own = model_hooks(scenario->model)->timeline;
    return own != NULL ? own : "crowd.timeline";
}

void console_plan_print(const Scenario *scenario, Text *json)
{
    Pool pool = {0};
    const TutorChoices choices = tutor_choices(scenario, &pool);
    text_print(json, ",\"model\":\"%s\",\"seated\":%s,\"timeline_key\":\"%s\"",
               scenario->model->name, scenario->model->is_seated ? "true" : "false",
               timeline_key(scenario));
    print_names("attitudes", choices.attitudes, json);
    print_names("cues", choices.cues, json);
    print_names("rules", choices.rules, json);
    print_names("populations", scenario_rule_setting(scenario, &pool).populations, json);
    print_floors(&scenario->world, json);
    pool_free(&pool);
}

static void print_row(const FieldValues *fields, size_t row, Text *csv, Pool *pool)
{
    const char *const cells[] = {field_words(&fields[TIMELINE_WHO], row),
                                 field_words(&fields[TIMELINE_WHAT], row),
                                 timeline_value_with_point(fields, row, pool)};
    number_add_double(csv, fields[TIMELINE_TIME].numbers[row], ',');
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        output_table_print_csv_cell(cells[i], csv);
        text_print(csv, ",");
    }
    number_add_double(csv, field_number_or(&fields[TIMELINE_SECONDS], row, 0), '\n');
}

void console_plan_print_timeline(const Scenario *scenario, Text *csv)
{
    const char *key = timeline_key(scenario);
    if (scenario_input(scenario, key) == NULL)
        return;
    Table table = {0};
    Pool pool = {0};
    Text notes = {0};
    Error unused; // the scenario has already read this table
    FieldValues fields[TIMELINE_FIELDS];
    const bool ok = scenario_table(scenario, key, key, &table, &unused) &&
                    timeline_fields_read(&table, fields, &pool, &notes, &unused);
    for (size_t row = 0; ok && row < table_rows(&table); row++)
        print_row(fields, row, csv, &pool);
    text_free(&notes);
    pool_free(&pool);
    table_free(&table);
}
