// A placement's rooms, before and after.
#include "analysis/figures/trace/figure_builder.h"
#include "analysis/optimiser_runs/place_plan.h"

enum { HEADING };

typedef struct {
    Placement placement;
    Stance *stances; // in the new room, about its origin
    uint32_t placed;
} RoomsFigure;

static bool read_placement(TraceContext *context, Placement *placement, Error *error)
{
    const char *people = trace_input(context->header, "people");
    const char *old_room = trace_input(context->header, "old_room");
    const char *new_room = trace_input(context->header, "new_room");
    if (people == NULL || old_room == NULL || new_room == NULL)
        return FAIL(error, FAULT_DATA, "the trace is damaged: it lacks its people or a room");
    Pool *pool = &context->pool;
    Text notes = {0}; // affectopt gave them when it read these files
    const bool ok =
        person_list_parse(&placement->person_list, "people", people, pool, &notes, error) &&
        room_parse(&placement->from, "old_room", old_room, pool, &notes, error) &&
        room_parse(&placement->to, "new_room", new_room, pool, &notes, error) &&
        placement_prepare(placement, pool, &notes, error);
    text_free(&notes);
    return ok;
}

static bool start(TraceContext *context, void *state, Error *error)
{
    RoomsFigure *rooms = state;
    rooms->stances = POOL_NEW(&context->pool, Stance, context->header->agent_count);
    return read_placement(context, &rooms->placement, error) ||
           FAIL_AT(error, "%s", context->request->path);
}

static void take_frame(void *state, const BuilderFrame *current)
{
    RoomsFigure *rooms = state;
    for (uint32_t row = 0; current->index == 0 && row < current->frame->count; row++) {
        const double heading = builder_frame_value(current, HEADING, row);
        rooms->stances[current->people[row]] = (Stance){
            point_minus(builder_frame_position(current, row), rooms->placement.to.origin), heading};
        rooms->placed += fabs(heading) <= 360;
    }
}

static void add_row(OutputTable *output_table, const char *room, const Person *person,
                    Stance stance)
{
    output_table_add_words(output_table, room);
    output_table_add_words(output_table, person->id);
    output_table_add_words(output_table, POSTURE_NAMES[person->posture]);
    output_table_add_number(output_table, stance.at.x);
    output_table_add_number(output_table, stance.at.y);
    output_table_add_number(output_table, degrees_wrapped(stance.heading));
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    const RoomsFigure *rooms = state;
    const Placement *placement = &rooms->placement;
    const PersonList *party = &placement->person_list;
    if (rooms->placed != party->count || context->header->agent_count != party->count)
        return FAIL(error, FAULT_DATA,
                    "%s: the trace is damaged: its input has %u people, and it places %u of %u",
                    context->request->path, party->count, rooms->placed,
                    context->header->agent_count);
    const PartyActivity activity = activity_of(placement, &context->pool);
    Figure figure = {0};
    place_draw_plans(&activity, rooms->stances, &figure);
    OutputTable output_table =
        OUTPUT_TABLE_WITH_HEADER("room", "id", "posture", "x_m", "y_m", "heading_degrees");
    for (uint32_t i = 0; i < party->count; i++) {
        const Stance after = rooms->stances[i];
        add_row(&output_table, "before", &party->items[i], party->items[i].stance);
        add_row(&output_table, "after", &party->items[i],
                (Stance){point_step(placement->to.origin, after.at, 1), after.heading});
    }
    const char *caption =
        pool_print(&context->pool,
                   "The old room and the new, with %s, coloured by posture. Arrows give "
                   "headings, and furniture is grey. A solid line joins a pair, and a dashed one "
                   "leads to what someone faces.",
                   counted_noun(&context->pool, party->count, "occupant"));
    figure_set_add_figure(context->figure_set, "rooms", caption, &figure, &output_table);
    return true;
}

const FigureBuilder ROOMS_BUILDER = {
    "the rooms",    sizeof(RoomsFigure),      {[HEADING] = "heading"},
    .start = start, .take_frame = take_frame, .finish = finish};
