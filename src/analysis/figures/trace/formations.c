// The formations as walked: members' positions in their group's own frame.
#include "analysis/figures/trace/figure_builder.h"
#include "base/config/key.h"
#include "engine/sim/keys.h"
#include "models/personality/formation.h"

enum { ACTION, HEADING };
enum { MOST_SAMPLES = 400 }; // of each shape

static const char *const SHAPES[SHAPE_COUNT] = {SHAPE_NAMES};

typedef struct {
    uint32_t members[MAX_MEMBERS], size; // 0 unless this person leads a group
    FormationShape shape;
    bool is_counted;
} WalkingGroup;

typedef struct {
    double time;
    uint32_t members[MAX_MEMBERS], size;
    Point offsets[MAX_MEMBERS]; // to the right and forward
} FormationSample;

// Holds every 2^halvings-th of the samples offered.
typedef struct {
    FormationSample items[MOST_SAMPLES];
    size_t count;
    uint64_t offered, groups;
    unsigned halvings;
} FormationSamples;

typedef struct {
    WalkingGroup *bands; // by leader
    double next_time, reach;
    FormationSamples shapes[SHAPE_COUNT];
} FormationsFigure;

static bool start(TraceContext *context, void *state, Error *error)
{
    FormationsFigure *formations = state;
    CrowdSettings crowd = {0};
    if (!trace_context_section(context, &CROWD_SECTION, &crowd, error))
        return false;
    formations->bands = POOL_NEW(&context->pool, WalkingGroup, context->header->agent_count);
    formations->reach = fmax(1.7, 6.8 * crowd.radius); // holds a file of four
    return true;
}

static void take_event(void *state, const NamedEvent *event)
{
    const bool forms = strcmp(event->kind, "form") == 0;
    if (event->count == 0 || (!forms && strcmp(event->kind, "disband") != 0))
        return;
    WalkingGroup *band = &((FormationsFigure *)state)->bands[event->people[0]];
    *band = (WalkingGroup){0};
    for (FormationShape shape = 0; forms && shape < SHAPE_COUNT; shape++) {
        if (strcmp(event->detail, SHAPES[shape]) == 0)
            *band = (WalkingGroup){.size = event->count, .shape = shape};
    }
    memcpy(band->members, event->people, sizeof band->members);
}

// False unless all its members walk.
static bool sample_band(const WalkingGroup *band, const BuilderFrame *current,
                        FormationSample *sample)
{
    *sample = (FormationSample){current->time, .size = band->size};
    Point centre = {0};
    Point forward = {0};
    for (uint32_t i = 0; i < band->size; i++) {
        const uint32_t row = current->rows[band->members[i]];
        if (row == NO_ROW || strcmp(builder_frame_name(current, ACTION, row), "walk") != 0)
            return false;
        const double heading = builder_frame_value(current, HEADING, row);
        if (!(fabs(heading) <= 360))
            return false;
        const Point at = sample->offsets[i] = builder_frame_position(current, row);
        sample->members[i] = band->members[i];
        centre = (Point){centre.x + at.x / band->size, centre.y + at.y / band->size};
        forward =
            (Point){forward.x + portable_sine(90 - heading), forward.y + portable_sine(heading)};
    }
    const double length = sqrt(forward.x * forward.x + forward.y * forward.y);
    for (uint32_t i = 0; i < band->size; i++) {
        const Point away = {sample->offsets[i].x - centre.x, sample->offsets[i].y - centre.y};
        sample->offsets[i] = (Point){(away.x * forward.y - away.y * forward.x) / length,
                                     (away.x * forward.x + away.y * forward.y) / length};
    }
    return length > 0;
}

static void offer(FormationSamples *samples, const FormationSample *sample)
{
    if (samples->offered++ % (UINT64_C(1) << samples->halvings) != 0)
        return;
    if (samples->count == MOST_SAMPLES) {
        samples->count /= 2;
        samples->halvings++;
        for (size_t i = 1; i < samples->count; i++)
            samples->items[i] = samples->items[2 * i];
    }
    samples->items[samples->count++] = *sample;
}

static void take_frame(void *state, const BuilderFrame *current)
{
    FormationsFigure *formations = state;
    if (current->time < formations->next_time)
        return;
    formations->next_time = floor(current->time) + 1;
    for (uint32_t row = 0; row < current->frame->count; row++) {
        WalkingGroup *band = &formations->bands[current->people[row]];
        FormationSample sample;
        if (band->size == 0 || !sample_band(band, current, &sample))
            continue;
        formations->shapes[band->shape].groups += !band->is_counted;
        band->is_counted = true;
        offer(&formations->shapes[band->shape], &sample);
    }
}

// Returns how many positions lie beyond the panel.
static size_t add_shape(TraceContext *context, const FormationsFigure *formations,
                        FormationShape shape, Figure *figure, OutputTable *output_table)
{
    const FormationSamples *samples = &formations->shapes[shape];
    const Span span = {-formations->reach, formations->reach};
    const char *title = pool_print(&context->pool, "%s (%zu)",
                                   name_as_words(SHAPES[shape], &context->pool), samples->groups);
    Panel *panel =
        figure_add_panel(figure, (Panel){title, "To the right (m)", "Forward (m)", .x_span = span,
                                         .y_span = span, .is_map = true});
    size_t beyond = 0;
    for (const FormationSample *sample = samples->items; sample < samples->items + samples->count;
         sample++) {
        for (uint32_t i = 0; i < sample->size; i++) {
            const Point at = sample->offsets[i];
            panel_add(panel, MARK_DOTS, 0, (MarkPosition){.x = at.x, .y = at.y});
            beyond += fmax(fabs(at.x), fabs(at.y)) > span.high;
            output_table_add_words(output_table, SHAPES[shape]);
            output_table_add_number(output_table, sample->time);
            output_table_add_number(output_table, context->header->ids[sample->members[0]]);
            output_table_add_number(output_table, context->header->ids[sample->members[i]]);
            output_table_add_number(output_table, at.x);
            output_table_add_number(output_table, at.y);
        }
    }
    return beyond;
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    const FormationsFigure *formations = state;
    Figure figure = {.panel_width = 2.13, .most_columns = 3};
    OutputTable output_table =
        OUTPUT_TABLE_WITH_HEADER("shape", "time_s", "leader", "id", "right_m", "forward_m");
    uint64_t groups = 0;
    size_t beyond = 0;
    for (FormationShape shape = 0; shape < SHAPE_COUNT; shape++) {
        groups += formations->shapes[shape].groups;
        if (formations->shapes[shape].count > 0)
            beyond += add_shape(context, formations, shape, &figure, &output_table);
    }
    if (groups == 0) {
        text_print(&context->figure_set->notes,
                   "left out, since no group walked: the formations\n");
        output_table_free(&output_table);
        return true;
    }
    const char *caption = pool_print(
        &context->pool,
        "The formations as walked by %s, whose number is in brackets for each shape. Each dot is a "
        "member, about its group's centre and turned so that the members' mean heading points up. "
        "There are %s, thinned evenly from the seconds in which all members walked; beyond the "
        "axes: %zu.",
        counted_noun(&context->pool, groups, "group"),
        counted_noun(&context->pool, output_table.cells.count / output_table.columns - 1, "dot"),
        beyond);
    figure_set_add_figure(context->figure_set, "formations", caption, &figure, &output_table);
    return true;
}

const FigureBuilder FORMATIONS_BUILDER = {
    "the formations", sizeof(FormationsFigure), {[ACTION] = "action", [HEADING] = "heading"},
    .start = start,   .take_event = take_event, .take_frame = take_frame,
    .finish = finish};
