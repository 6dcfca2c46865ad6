// The street from above: spawn points, characters with their zones, and the observer's track.
#include "analysis/figures/trace/figure_builder.h"
#include "analysis/figures/trace/level_maps.h"
#include "analysis/figures/trace/plan.h"
#include "analysis/figures/trace/visitor_track.h"
#include "analysis/statistics/measure_maps.h"
#include "base/config/key.h"
#include "engine/sim/keys.h"

enum { BEHAVIOUR, ZONE };

static const char *const SPAWN_COLUMNS[] = {"id", "x", "y", NULL};

// Each has the colour of its place here.
static const char *const BEHAVIOURS[PALETTE_SIZE] = {"point",    "yell",        "walk_across",
                                                     "sidestep", "walk_toward", "idle"};

typedef struct {
    Point at;                     // where it first stood
    const char *behaviour, *zone; // NULL until it is seen
} CharacterMark;

typedef struct {
    const AgentColumn *observer, *affect, *zone_radius;
    CrowdSettings crowd;
    InputTable spawn_points;
    CharacterMark *characters; // by person
    TrackSummary track;        // of a simulated observer
    VisitorTrack visitor;
} StreetFigure;

static bool start(TraceContext *context, void *state, Error *error)
{
    StreetFigure *street = state;
    *street = (StreetFigure){
        trace_column(context->header, "observer"), trace_column(context->header, "affect"),
        trace_column(context->header, "zone_radius"),
        .characters = POOL_NEW(&context->pool, CharacterMark, context->header->agent_count),
        .track =
            track_summary_start(cell_grid_over(context->extent), context->header->agent_count)};
    street->visitor = visitor_track_start(context);
    street->track.breaks_at_gaps = context->level != NULL;
    return trace_context_section(context, &CROWD_SECTION, &street->crowd, error) &&
           level_maps_table(context, "spawn_points", SPAWN_COLUMNS, &street->spawn_points, error);
}

static void take_frame(void *state, const BuilderFrame *current)
{
    StreetFigure *street = state;
    const Frame *frame = current->frame;
    visitor_track_take(&street->visitor, current);
    for (uint32_t row = 0; row < frame->count; row++) {
        const uint32_t person = current->people[row];
        if (agent_value(street->observer, person) == 1)
            track_summary_add_frame(
                &street->track,
                &(FlowMeterFrame){frame->number, 1, &person, &frame->x[row], &frame->y[row]});
        else if (street->characters[person].behaviour == NULL)
            street->characters[person] = (CharacterMark){
                builder_frame_position(current, row), builder_frame_name(current, BEHAVIOUR, row),
                builder_frame_name(current, ZONE, row)};
    }
}

static void add_row(OutputTable *output_table, const char *part, double id, Point at)
{
    output_table_add_words(output_table, part);
    const double values[] = {id, at.x, at.y};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        output_table_add_number(output_table, values[i]);
}

static void add_role(OutputTable *output_table, const char *behaviour, const char *zone,
                     double radius, double affect)
{
    output_table_add_words(output_table, behaviour);
    output_table_add_words(output_table, zone);
    output_table_add_number(output_table, radius);
    output_table_add_number(output_table, affect);
}

static void add_spawn_points(const InputTable *points, Panel *panel, OutputTable *output_table)
{
    for (size_t row = 0; row < points->rows; row++) {
        const Point at = {input_table_number(points, 1, row), input_table_number(points, 2, row)};
        panel_add(panel, MARK_DOTS, COLOUR_GREY, (MarkPosition){.x = at.x, .y = at.y});
        add_row(output_table, "spawn_point", input_table_number(points, 0, row), at);
        add_role(output_table, "", "", NAN, NAN);
    }
}

static void add_observer(const TraceContext *context, const TrackSummary *summary, Panel *panel,
                         OutputTable *output_table)
{
    for (size_t i = 0; i < summary->tracks.count; i++) {
        const ThinnedTrack *track = &summary->tracks.items[i];
        Point last = track->points.items[0];
        for (size_t k = 0; k <= track->points.count; k++) {
            const Point at = k < track->points.count ? track->points.items[k] : track->latest;
            panel_add(panel, MARK_LINES, COLOUR_INK, (MarkPosition){last.x, last.y, at.x, at.y});
            add_row(output_table, "observer", context->header->ids[track->person], at);
            add_role(output_table, "", "", NAN, NAN);
            last = at;
        }
    }
}

static size_t colour_of(const char *behaviour)
{
    size_t colour = 0;
    while (colour < PALETTE_SIZE && strcmp(BEHAVIOURS[colour], behaviour) != 0)
        colour++;
    return colour;
}

// Returns their number.
static size_t add_characters(TraceContext *context, const StreetFigure *street, Figure *figure,
                             Panel *panel, OutputTable *output_table)
{
    Landmark *landmarks = POOL_NEW(&context->pool, Landmark, context->header->agent_count);
    bool is_in_legend[COLOUR_INK + 1] = {false};
    size_t count = 0;
    for (uint32_t person = 0; person < context->header->agent_count; person++) {
        const CharacterMark *own = &street->characters[person];
        if (own->behaviour == NULL)
            continue;
        const size_t colour = colour_of(own->behaviour);
        const double zone = agent_value(street->zone_radius, person);
        plan_add_circle(panel, MARK_PATHS, colour, own->at, zone + 2 * street->crowd.radius);
        panel_add(panel, MARK_BOLD_DOTS, colour, (MarkPosition){.x = own->at.x, .y = own->at.y});
        if (!is_in_legend[colour])
            figure_add_legend(figure, MARK_BOLD_DOTS, colour,
                              name_as_words(own->behaviour, &context->pool));
        is_in_legend[colour] = true;
        landmarks[count++] =
            (Landmark){own->at, fmin(zone, 1.2) + 2 * street->crowd.radius,
                       .words = pool_print(&context->pool, "%d", context->header->ids[person])};
        add_row(output_table, "character", context->header->ids[person], own->at);
        add_role(output_table, own->behaviour, own->zone, zone,
                 agent_value(street->affect, person));
    }
    plan_halve_if_long(figure);
    size_t labelled = 0;
    for (size_t i = 0; i < figure->panels.count; i++)
        labelled += count - plan_label(figure, &figure->panels.items[i], landmarks, count);
    if (labelled < count)
        text_print(&context->figure_set->notes,
                   "the street has no room for some characters' ids; its data has them all\n");
    return count;
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    const StreetFigure *street = state;
    Figure figure = {0};
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("part", "id", "x_m", "y_m", "behaviour",
                                                        "zone", "zone_m", "affect");
    Panel *panel = plan_add(context, &figure);
    if (context->visitor == NO_PERSON)
        figure_add_legend(&figure, MARK_LINES, COLOUR_INK, "Observer");
    figure_add_legend(&figure, MARK_DOTS, COLOUR_GREY, "Spawn point");
    add_spawn_points(&street->spawn_points, panel, &output_table);
    add_observer(context, &street->track, panel, &output_table);
    visitor_track_draw(&street->visitor, COLOUR_INK, &figure, panel);
    for (size_t i = 0; i < street->visitor.points.count; i++) {
        add_row(&output_table, "observer", context->header->ids[context->visitor],
                street->visitor.points.items[i].at);
        add_role(&output_table, "", "", NAN, NAN);
    }
    const size_t characters = add_characters(context, street, &figure, panel, &output_table);
    const char *caption = pool_print(
        &context->pool,
        "The street from above: %s, the observer's track, and %s where they first stood, with "
        "their ids and behaviours. A behaviour starts as the track enters the ring, which is "
        "the character's zone (intimate, personal or social, from small to large) plus both "
        "bodies' radii.",
        counted_noun(&context->pool, street->spawn_points.rows, "spawn point"),
        counted_noun(&context->pool, characters, "character"));
    level_maps_add(context, "street", caption, &figure, &output_table);
    return true;
}

static void release(void *state)
{
    StreetFigure *street = state;
    track_summary_free(&street->track);
    visitor_track_free(&street->visitor);
}

const FigureBuilder STREET_BUILDER = {"the street from above",
                                      sizeof(StreetFigure),
                                      {[BEHAVIOUR] = "behaviour", [ZONE] = "zone"},
                                      {"observer", "affect", "zone_radius"},
                                      .start = start,
                                      .take_frame = take_frame,
                                      .finish = finish,
                                      .release = release,
                                      .draws_maps = true};
