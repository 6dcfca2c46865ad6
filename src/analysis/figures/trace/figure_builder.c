#include "analysis/figures/trace/figure_builder.h"

#include "io/recordings/visitor_rows.h"

#include <inttypes.h>
#include <stdlib.h>

enum { EVENT_BATCH = 1024, WORK_BETWEEN_REPORTS = 1 << 14 };

typedef struct {
    const FigureBuilder *builder;
    void *state;
    const LevelMap *level; // or NULL
    const Channel *channels[MOST_BUILDER_CHANNELS];
} ActiveBuilder;

typedef struct {
    TraceContext *context;
    LIST(ActiveBuilder) parts;
    Event *batch;
    uint64_t next_event, events_read, work;
    uint32_t *rows;
    LevelRows level_rows, crowd_rows;
} TracePass;

static const char *name_at(const char *const *names, size_t index)
{
    for (size_t i = 0; names != NULL && names[i] != NULL; i++) {
        if (i == index)
            return names[i];
    }
    return NULL;
}

const char *builder_frame_name(const BuilderFrame *current, size_t channel, uint32_t row)
{
    const Channel *own = current->channels[channel];
    const char *name = own->type == CHANNEL_NAMED
                           ? name_at(own->names, ((const uint8_t *)current->values[channel])[row])
                           : NULL;
    return name != NULL ? name : "";
}

// Looks up the part's channels. Returns what the trace lacks for it, or NULL.
static const char *find_needs(TraceContext *context, ActiveBuilder *part)
{
    const FigureBuilder *builder = part->builder;
    if (builder->take_frame != NULL && !part->builder->does_without_positions &&
        context->trace->rows == 0)
        return "frames (see trace.fps)";
    for (size_t i = 0; i < MOST_BUILDER_CHANNELS && builder->channels[i] != NULL; i++) {
        part->channels[i] = trace_channel(context->header, builder->channels[i]);
        if (part->channels[i] == NULL)
            return pool_print(&context->pool, "channel '%s'", builder->channels[i]);
    }
    for (size_t i = 0; i < MOST_BUILDER_COLUMNS && builder->columns[i] != NULL; i++) {
        if (trace_column(context->header, builder->columns[i]) == NULL)
            return pool_print(&context->pool, "column '%s'", builder->columns[i]);
    }
    return NULL;
}

static bool start_part(TracePass *play, const FigureBuilder *builder, Error *error)
{
    TraceContext *context = play->context;
    ActiveBuilder part = {.builder = builder, .level = context->level};
    const char *lacking = find_needs(context, &part);
    if (lacking != NULL) {
        if (part.level == NULL || part.level == context->levels)
            text_print(&context->figure_set->notes, "left out, since the trace has no %s: %s\n",
                       lacking, builder->name);
        return true;
    }
    part.state = pool_adopt(&context->pool, memory_new(1, builder->size));
    LIST_PUSH(play->parts, part);
    return builder->start == NULL || builder->start(context, part.state, error);
}

// The maps of a building come last, level by level.
static bool start_parts(TracePass *play, const FigureBuilder *builders, size_t count, Error *error)
{
    TraceContext *context = play->context;
    for (size_t turn = 0; turn <= context->level_count; turn++) {
        context->level = turn > 0 ? &context->levels[turn - 1] : NULL;
        for (size_t i = 0; i < count; i++) {
            const bool is_by_level = builders[i].draws_maps && context->level_count > 0;
            if (is_by_level == (turn > 0) && !start_part(play, &builders[i], error))
                return false;
        }
    }
    return true;
}

static bool report_work(TracePass *play, uint64_t work, double share, Error *error)
{
    play->work += work;
    if (play->work < WORK_BETWEEN_REPORTS)
        return true;
    play->work = 0;
    return progress_report(play->context->request->progress, share) ||
           FAIL(error, FAULT_INCOMPLETE, "interrupted; nothing was written");
}

static bool look_up(const TraceContext *context, const Event *event, NamedEvent *named_event)
{
    *named_event =
        (NamedEvent){event->time, event->value, name_at(context->header->event_kinds, event->kind),
                     name_at(context->header->event_details, event->detail), .place = event->place};
    for (size_t i = 0; i < EVENT_AGENTS && event->agents[i] != NOBODY; i++) {
        named_event->people[named_event->count++] = trace_context_person(context, event->agents[i]);
        if (named_event->people[i] == NO_PERSON)
            return false;
    }
    return named_event->kind != NULL && named_event->detail != NULL && isfinite(event->time);
}

static bool play_events(TracePass *play, double until, double share, Error *error)
{
    const Trace *trace = play->context->trace;
    for (; play->next_event < trace->event_count; play->next_event++) {
        if (play->next_event == play->events_read) {
            const size_t count = min_size(EVENT_BATCH, trace->event_count - play->events_read);
            if (!trace_read_events(trace, play->events_read, count, play->batch, error) ||
                !report_work(play, count, share, error))
                return false;
            play->events_read += count;
        }
        const Event *event = &play->batch[play->next_event % EVENT_BATCH];
        if (event->time > until)
            return true;
        NamedEvent named_event;
        if (!look_up(play->context, event, &named_event))
            return FAIL(error, FAULT_DATA,
                        "%s: the trace is damaged: event %" PRIu64
                        " has no time, or names an unknown kind, detail or agent",
                        play->context->request->path, play->next_event);
        for (size_t i = 0; i < play->parts.count; i++) {
            const ActiveBuilder *part = &play->parts.items[i];
            if (part->builder->take_event != NULL)
                part->builder->take_event(part->state, &named_event);
        }
    }
    return true;
}

static void show_frame(const TraceContext *context, const ActiveBuilder *part,
                       BuilderFrame *current)
{
    for (size_t i = 0; i < MOST_BUILDER_CHANNELS && part->channels[i] != NULL; i++) {
        current->channels[i] = part->channels[i];
        current->values[i] =
            current->frame->channels[part->channels[i] - context->header->channels];
    }
    if (part->builder->take_frame != NULL)
        part->builder->take_frame(part->state, current);
}

static Point visitor_in(const TraceContext *context, const BuilderFrame *current)
{
    for (uint32_t row = current->frame->count; context->visitor != NO_PERSON && row-- > 0;) {
        if (current->people[row] == context->visitor)
            return builder_frame_position(current, row);
    }
    return (Point){NAN, NAN};
}

static void show_to_part(const TracePass *play, const ActiveBuilder *part, BuilderFrame current)
{
    const TraceContext *context = play->context;
    Frame frame = *current.frame;
    current.frame = &frame;
    current.visitor = visitor_in(context, &current);
    if (context->visitor != NO_PERSON && !part->builder->takes_visitor) {
        frame_leave_out(context->header, context->visitor, &play->crowd_rows, &frame,
                        &current.people);
        current.rows = current.people == play->crowd_rows.people ? NULL : current.rows;
    }
    show_frame(context, part, &current);
}

static void show_to_parts(const TracePass *play, BuilderFrame current)
{
    const BuilderFrame whole = current;
    const LevelMap *shown = NULL;
    Frame on_level;
    for (size_t i = 0; i < play->parts.count; i++) {
        const ActiveBuilder *part = &play->parts.items[i];
        if (part->level != shown) {
            shown = part->level;
            on_level = level_view_frame(&shown->view, whole.frame, whole.people, &play->level_rows);
            current = (BuilderFrame){whole.index, whole.time, &on_level,
                                     .people = play->level_rows.people};
        }
        show_to_part(play, part, current);
    }
}

static bool play_frame(TracePass *play, uint64_t index, Error *error)
{
    const double rounding = 1e-9; // between a step's time and a frame's
    TraceContext *context = play->context;
    Frame frame;
    BuilderFrame current = {index, trace_context_time(context, (double)index), &frame,
                            context->stream.people, .rows = play->rows};
    const double share = (double)index / (double)context->trace->frame_count;
    if (!play_events(play, current.time + rounding, share, error) ||
        !trace_stream_read_frame(&context->stream, index, &frame, error))
        return false;
    for (uint32_t row = 0; row < frame.count; row++)
        play->rows[current.people[row]] = row;
    show_to_parts(play, current);
    for (uint32_t row = 0; row < frame.count; row++)
        play->rows[current.people[row]] = NO_ROW;
    return report_work(play, 1 + (uint64_t)frame.count, share, error);
}

bool figure_builders_run(TraceContext *context, const FigureBuilder *builders, size_t count,
                         Error *error)
{
    TracePass play = {context, .batch = NEW(Event, EVENT_BATCH),
                      .rows = NEW(uint32_t, context->header->agent_count)};
    for (uint32_t person = 0; person < context->header->agent_count; person++)
        play.rows[person] = NO_ROW;
    if (context->level_count > 0)
        play.level_rows = level_rows_create(context->header, &context->pool);
    if (context->visitor != NO_PERSON)
        play.crowd_rows = level_rows_create(context->header, &context->pool);
    bool ok = start_parts(&play, builders, count, error);
    for (uint64_t index = 0; ok && index < context->trace->frame_count; index++)
        ok = play_frame(&play, index, error);
    ok = ok && play_events(&play, INFINITY, 1, error);
    for (size_t i = 0; i < play.parts.count; i++) {
        const ActiveBuilder *part = &play.parts.items[i];
        context->level = part->level;
        ok = ok && part->builder->finish(context, part->state, error);
        if (part->builder->release != NULL)
            part->builder->release(part->state);
    }
    context->level = NULL;
    free(play.parts.items);
    free(play.batch);
    free(play.rows);
    return ok;
}
