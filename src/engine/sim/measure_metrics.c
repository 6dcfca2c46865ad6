#include "engine/sim/measure_metrics.h"

#include "engine/behaviours/player_state.h"

const MetricInfo AREA_METRICS[] = {
    {"area_speed", "Speed in the area", "m/s", "The mean speed of the people inside measure.area."},
    {"density", "Density", "1/m²",
     "The number of people inside measure.area for each square metre, as a mean over all steps, "
     "including empty ones."},
    {"max_density", "Peak density", "1/m²", "The highest density in any one step."},
    {0},
};

const MetricInfo LINE_METRICS[] = {
    {"crossings", "Crossings", "people",
     "The number of people who crossed measure.line. Each person counts once."},
    {"flow", "Flow", "1/s",
     "For n crossings, n - 1 divided by the time from the first to the last. measure.trim first "
     "drops crossings at both ends."},
    {"specific_flow", "Specific flow", "1/(m s)", "The flow divided by the length of the line."},
    {0},
};

const MetricInfo DIRECTION_METRICS[] = {
    {"crossings_rightward", "Crossings rightward", "people",
     "The number of people who crossed from the line's left to its right, as seen from its first "
     "vertex looking along it. For LINESTRING (0 0, 0 2), that is towards +x."},
    {"crossings_leftward", "Crossings leftward", "people",
     "The number who crossed the other way. Someone who goes at least 1 m beyond the line and "
     "comes "
     "back counts once in each direction."},
    {"flow_rightward", "Flow rightward", "1/s", "The flow of the rightward crossings alone."},
    {"flow_leftward", "Flow leftward", "1/s", "The flow of the leftward crossings alone."},
    {0},
};

static const MetricInfo NAMED_AREA_METRICS[] = {
    {"area_speed_NAME", "Speed in NAME", "m/s", "As area_speed, for each area of a table."},
    {"density_NAME", "Density in NAME", "1/m²", "As density, for each area of a table."},
    {"max_density_NAME", "Peak density in NAME", "1/m²",
     "As max_density, for each area of a table."},
    {0},
};

static const MetricInfo NAMED_LINE_METRICS[] = {
    {"crossings_NAME", "Crossings of NAME", "people", "As crossings, for each line of a table."},
    {"flow_NAME", "Flow at NAME", "1/s", "As flow, for each line of a table."},
    {"specific_flow_NAME", "Specific flow at NAME", "1/(m s)",
     "As specific_flow, for each line of a table."},
    {"crossings_rightward_NAME", "Crossings of NAME, rightward", "people",
     "As crossings_rightward, for each line of a table."},
    {"crossings_leftward_NAME", "Crossings of NAME, leftward", "people",
     "As crossings_leftward, for each line of a table."},
    {"flow_rightward_NAME", "Flow at NAME, rightward", "1/s",
     "As flow_rightward, for each line of a table."},
    {"flow_leftward_NAME", "Flow at NAME, leftward", "1/s",
     "As flow_leftward, for each line of a table."},
    {0},
};

static void fill_area_values(FlowReading reading, double *values)
{
    values[0] = reading.area_speed;
    values[1] = reading.density;
    values[2] = reading.max_density;
}

enum { FIRST_DIRECTION_VALUE = 3, MOST_VALUES = FIRST_DIRECTION_VALUE + 2 * CROSSING_DIRECTIONS };

static void fill_line_values(FlowReading reading, double *values)
{
    values[0] = reading.crossings;
    values[1] = reading.flow;
    values[2] = reading.specific_flow;
    for (size_t i = 0; i < CROSSING_DIRECTIONS; i++) {
        values[FIRST_DIRECTION_VALUE + i] = reading.crossings_towards[i];
        values[FIRST_DIRECTION_VALUE + CROSSING_DIRECTIONS + i] = reading.flow_towards[i];
    }
}

static const char *name_among(NamedPolylines polylines, size_t index)
{
    return index < polylines.count ? polylines.items[index].name : NULL;
}

static const char *area_name(const Scenario *scenario, size_t index)
{
    return name_among(scenario->named_polylines[POLYLINE_AREA], index);
}

static const char *line_name(const Scenario *scenario, size_t index)
{
    return name_among(scenario->named_polylines[POLYLINE_LINE], index);
}

static void measure_area(const Sim *sim, size_t index, double *values)
{
    fill_area_values(flow_meter_read(sim->run_measures.named[POLYLINE_AREA][index]), values);
}

static void measure_line(const Sim *sim, size_t index, double *values)
{
    fill_line_values(flow_meter_read(sim->run_measures.named[POLYLINE_LINE][index]), values);
}

static const MetricInfo BEHAVIOUR_METRICS[] = {
    {"played_NAME", "Plays of NAME", "count", "How often each row of crowd.behaviours started."},
    {"played_by_NAME", "People who played NAME", "people",
     "The number of agents who played it at least once."},
    {"played_time_NAME", "Time playing NAME", "s", "How long it played, summed over all agents."},
    {0},
};

static const char *behaviour_name(const Scenario *scenario, size_t rule)
{
    return rule < scenario->rules->user_count ? scenario->rules->rules.items[rule].name : NULL;
}

static void measure_behaviour(const Sim *sim, size_t rule, double *values)
{
    const RuleTally *tally = &sim->player->tallies[rule];
    values[0] = (double)tally->plays;
    values[1] = tally->people;
    values[2] = sim_seconds(sim, (double)tally->ticks);
}

const MetricFamily MEASURE_FAMILIES[] = {
    {"measure.area", NAMED_AREA_METRICS, area_name, measure_area},
    {"measure.line", NAMED_LINE_METRICS, line_name, measure_line},
    {"crowd.behaviours", BEHAVIOUR_METRICS, behaviour_name, measure_behaviour},
    {0},
};

void measure_metrics_summarise(const Sim *sim, Summary *summary)
{
    double values[MOST_VALUES];
    if (sim->scenario->flow_meter.area != NULL) {
        fill_area_values(flow_meter_read(sim->run_measures.unnamed[POLYLINE_AREA]), values);
        summary_add(summary, AREA_METRICS, values);
    }
    if (sim->scenario->flow_meter.line != NULL) {
        fill_line_values(flow_meter_read(sim->run_measures.unnamed[POLYLINE_LINE]), values);
        summary_add(summary, LINE_METRICS, values);
    }
}

void measure_metrics_summarise_directions(const Sim *sim, Summary *summary)
{
    if (sim->scenario->flow_meter.line == NULL || sim->scenario->run.edition < EDITION_0_3)
        return;
    double values[MOST_VALUES];
    fill_line_values(flow_meter_read(sim->run_measures.unnamed[POLYLINE_LINE]), values);
    summary_add(summary, DIRECTION_METRICS, values + FIRST_DIRECTION_VALUE);
}
