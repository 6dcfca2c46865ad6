#include "engine/measures/flow_meter.h"

#include <assert.h>
#include <stdlib.h>

// A step that ends this near the line has not crossed it yet. The value is PedPy's.
static const double ON_THE_LINE = 1e-5;

// In steps. A little over one, since people speed up as they leave a queue.
static const double JUST_SHORT = 1.25;

// m. One who is jostled to and fro across the line has not turned back.
static const double CLEAR_OF_THE_LINE = 1;

const char *const DIRECTION_NAMES[CROSSING_DIRECTIONS] = {"rightward", "leftward"};

typedef struct {
    Point at;
    int32_t frame;
} TrackPoint;

typedef struct {
    uint16_t next; // the slot for this person's next sample
    bool has_filled_slots;
} MeasuredTrack;

// Everyone's latest positions.
typedef struct {
    uint32_t people;
    uint32_t slots;      // twice the frame step
    TrackPoint *samples; // slot by slot, so that a crowd that started together is read in order
    MeasuredTrack *tracks;
    bool has_rows;
    int32_t first_frame, last_frame; // that held anybody
    double speed_sum;
    uint64_t speed_count;
} RecentTracks;

typedef struct {
    bool has_crossed, has_crossed_unseen;
    bool has_gone[CROSSING_DIRECTIONS];
    bool is_on_line; // it has touched the line, and not yet left it
    bool was_clear;  // of the line, since it last crossed
} LinePassage;

typedef LIST(Crossing) CrossingList;

struct FlowMeter {
    FlowMeterSetup setup;
    RecentTracks *recent; // the first meter owns it
    FlowMeter *next;      // that is attached
    double area_speed_sum;
    uint64_t area_speed_count, inside_sum;
    uint32_t most_inside;
    uint64_t *was_inside; // by person: a bit for each of the last 64 rows, the latest lowest
    LIST(AreaCount) series;
    LinePassage *passages; // by person
    CrossingList crossings, towards[CROSSING_DIRECTIONS];
};

static FlowMeter *create_over(RecentTracks *recent, FlowMeterSetup setup)
{
    FlowMeter *flow_meter = NEW(FlowMeter, 1);
    *flow_meter = (FlowMeter){.setup = setup, .recent = recent};
    flow_meter->was_inside = setup.area != NULL ? NEW(uint64_t, recent->people) : NULL;
    flow_meter->passages = setup.line != NULL ? NEW(LinePassage, recent->people) : NULL;
    return flow_meter;
}

FlowMeter *flow_meter_create(const FlowMeterSetup *setup, uint32_t people)
{
    assert(setup->frame_step >= 1 && setup->frame_step <= MAX_FRAME_STEP);
    RecentTracks *recent = NEW(RecentTracks, 1);
    *recent = (RecentTracks){.people = people, .slots = 2 * setup->frame_step};
    recent->samples = NEW(TrackPoint, (size_t)recent->slots * people);
    recent->tracks = NEW(MeasuredTrack, people);
    return create_over(recent, *setup);
}

FlowMeter *flow_meter_attach(FlowMeter *first, const Polyline *area, const Polyline *line)
{
    FlowMeterSetup setup = first->setup;
    setup.area = area;
    setup.line = line;
    FlowMeter *attached = create_over(first->recent, setup);
    attached->next = first->next;
    first->next = attached;
    return attached;
}

void flow_meter_destroy(FlowMeter *flow_meter)
{
    if (flow_meter == NULL)
        return;
    free(flow_meter->recent->samples);
    free(flow_meter->recent->tracks);
    free(flow_meter->recent);
    while (flow_meter != NULL) {
        FlowMeter *next = flow_meter->next;
        free(flow_meter->series.items);
        free(flow_meter->was_inside);
        free(flow_meter->passages);
        free(flow_meter->crossings.items);
        for (size_t i = 0; i < CROSSING_DIRECTIONS; i++)
            free(flow_meter->towards[i].items);
        free(flow_meter);
        flow_meter = next;
    }
}

// The sample from so many of the person's rows ago, from 1 to the number of slots.
static TrackPoint *sample_of(const RecentTracks *recent, uint32_t person, uint32_t rows_ago)
{
    const uint32_t next = recent->tracks[person].next;
    const size_t slot = next >= rows_ago ? next - rows_ago : next + recent->slots - rows_ago;
    return &recent->samples[slot * recent->people + person];
}

// The one that the person's next sample replaces.
static TrackPoint *oldest_of(const RecentTracks *recent, uint32_t person)
{
    return &recent->samples[(size_t)recent->tracks[person].next * recent->people + person];
}

static bool has_samples(const RecentTracks *recent, uint32_t person, uint32_t count)
{
    return recent->tracks[person].has_filled_slots || recent->tracks[person].next >= count;
}

static bool is_in_window(const FlowMeter *flow_meter, int32_t frame)
{
    return frame >= flow_meter->setup.first_frame && frame <= flow_meter->setup.last_frame;
}

// `box` is the area's. Loops over rows keep it, and a copy of the tracks, in variables of their
// own, which their stores cannot change.
static inline bool is_in_area(const FlowMeter *flow_meter, Box box, const TrackPoint *sample)
{
    return boxes_meet(box, (Box){sample->at, sample->at}) &&
           is_in_window(flow_meter, sample->frame) &&
           polyline_contains(flow_meter->setup.area, sample->at);
}

static TrackPoint row_of(const FlowMeterFrame *frame, uint32_t row)
{
    return (TrackPoint){{frame->x[row], frame->y[row]}, frame->number};
}

// Now that `latest` is known, so is the speed of the sample a frame step before it.
static double speed_between(const TrackPoint *oldest, TrackPoint latest, double fps)
{
    const Point moved = {latest.at.x - oldest->at.x, latest.at.y - oldest->at.y};
    const double frames = (double)latest.frame - oldest->frame;
    return sqrt(moved.x * moved.x + moved.y * moved.y) * fps / frames;
}

static void add_area_speed(FlowMeter *flow_meter, const TrackPoint *middle, double speed)
{
    flow_meter->area_speed_sum += speed;
    flow_meter->area_speed_count++;
    if (flow_meter->setup.keeps_series) {
        AreaCount *tally =
            &flow_meter->series
                 .items[(int64_t)middle->frame - flow_meter_window(flow_meter).first_frame];
        tally->speed_sum += speed;
        tally->speed_count++;
    }
}

static void watch_area(FlowMeter *flow_meter, const FlowMeterFrame *frame)
{
    // Empty frames join the window only once somebody follows them.
    while (flow_meter->setup.keeps_series &&
           flow_meter->series.count < flow_meter_window(flow_meter).frame_count)
        LIST_PUSH(flow_meter->series, (AreaCount){0});
    const RecentTracks recent = *flow_meter->recent;
    const Box box = polyline_box(flow_meter->setup.area);
    const uint32_t step = flow_meter->setup.frame_step;
    uint64_t *was_inside = flow_meter->was_inside;
    uint32_t inside = 0;
    for (uint32_t row = 0; row < frame->count; row++) {
        const uint32_t person = frame->people[row];
        const TrackPoint latest = row_of(frame, row);
        const bool is_inside = is_in_area(flow_meter, box, &latest);
        const uint64_t history = was_inside[person] = was_inside[person] << 1 | is_inside;
        inside += is_inside;
        if (!recent.tracks[person].has_filled_slots)
            continue;
        const TrackPoint *middle = sample_of(&recent, person, step);
        if (step < 64 ? history >> step & 1 : is_in_area(flow_meter, box, middle))
            add_area_speed(
                flow_meter, middle,
                speed_between(oldest_of(&recent, person), latest, flow_meter->setup.fps));
    }
    flow_meter->inside_sum += inside;
    flow_meter->most_inside = max_u32(flow_meter->most_inside, inside);
    if (flow_meter->setup.keeps_series && is_in_window(flow_meter, frame->number))
        flow_meter->series.items[flow_meter->series.count - 1].inside = inside;
}

static void count_crossing(FlowMeter *flow_meter, uint32_t person, TrackPoint latest)
{
    LinePassage *passage = &flow_meter->passages[person];
    const Crossing crossing = {person, latest.frame,
                               polyline_has_on_left(flow_meter->setup.line, latest.at)
                                   ? CROSSING_LEFTWARD
                                   : CROSSING_RIGHTWARD};
    const bool is_first = !passage->has_crossed;
    const bool counts = is_first || (passage->was_clear && !passage->has_gone[crossing.direction]);
    passage->has_crossed = true;
    passage->has_gone[crossing.direction] |= counts;
    passage->was_clear = false;
    if (!counts || !is_in_window(flow_meter, latest.frame))
        return;
    LIST_PUSH(flow_meter->towards[crossing.direction], crossing);
    if (is_first)
        LIST_PUSH(flow_meter->crossings, crossing);
}

static void follow_step(FlowMeter *flow_meter, uint32_t person, const TrackPoint *previous,
                        TrackPoint latest)
{
    const Polyline *line = flow_meter->setup.line;
    LinePassage *passage = &flow_meter->passages[person];
    const Segment step = {previous->at, latest.at};
    if (!passage->is_on_line && !polyline_meets(line, step))
        return;
    // PedPy forgets a step that ends just past the line, and so loses that person.
    passage->is_on_line = polyline_is_near(line, step.to, ON_THE_LINE);
    if (passage->is_on_line)
        return;
    if (previous->frame == latest.frame - 1)
        count_crossing(flow_meter, person, latest);
    else
        passage->has_crossed_unseen |= is_in_window(flow_meter, latest.frame);
}

static void watch_line(FlowMeter *flow_meter, const FlowMeterFrame *frame)
{
    const RecentTracks recent = *flow_meter->recent;
    const Polyline *line = flow_meter->setup.line;
    const Box box = polyline_box(line);
    for (uint32_t row = 0; row < frame->count; row++) {
        const uint32_t person = frame->people[row];
        if (!has_samples(&recent, person, 1))
            continue;
        LinePassage *passage = &flow_meter->passages[person];
        const TrackPoint *previous = sample_of(&recent, person, 1);
        const TrackPoint latest = row_of(frame, row);
        if (passage->has_crossed && !passage->was_clear)
            passage->was_clear = !polyline_is_near(line, previous->at, CLEAR_OF_THE_LINE);
        if (passage->is_on_line || boxes_meet(box, box_between(previous->at, latest.at)))
            follow_step(flow_meter, person, previous, latest);
    }
}

static void remember(const FlowMeter *flow_meter, FlowMeterFrame frame)
{
    const RecentTracks recent = *flow_meter->recent;
    const double fps = flow_meter->setup.fps;
    double speed_sum = 0;
    uint32_t speed_count = 0;
    for (uint32_t row = 0; row < frame.count; row++) {
        MeasuredTrack *track = &recent.tracks[frame.people[row]];
        TrackPoint *oldest = oldest_of(&recent, frame.people[row]);
        const TrackPoint latest = row_of(&frame, row);
        if (track->has_filled_slots) {
            speed_sum += speed_between(oldest, latest, fps);
            speed_count++;
        }
        *oldest = latest;
        if (++track->next == recent.slots) {
            track->next = 0;
            track->has_filled_slots = true;
        }
    }
    flow_meter->recent->speed_sum += speed_sum;
    flow_meter->recent->speed_count += speed_count;
}

void flow_meter_add_frame(FlowMeter *flow_meter, const FlowMeterFrame *frame)
{
    if (frame->count == 0)
        return;
    RecentTracks *recent = flow_meter->recent;
    recent->first_frame = recent->has_rows ? recent->first_frame : frame->number;
    recent->last_frame = frame->number;
    recent->has_rows = true;
    for (FlowMeter *meter = flow_meter; meter != NULL; meter = meter->next) {
        if (meter->setup.area != NULL)
            watch_area(meter, frame);
        if (meter->setup.line != NULL)
            watch_line(meter, frame);
    }
    remember(flow_meter, *frame);
}

FlowMeterWindow flow_meter_window(const FlowMeter *flow_meter)
{
    const FlowMeterSetup *setup = &flow_meter->setup;
    const int32_t first = setup->first_frame > flow_meter->recent->first_frame
                              ? setup->first_frame
                              : flow_meter->recent->first_frame;
    const int64_t last = setup->last_frame < flow_meter->recent->last_frame
                             ? setup->last_frame
                             : flow_meter->recent->last_frame;
    return (FlowMeterWindow){
        first, flow_meter->recent->has_rows && last >= first ? (uint64_t)(last - first + 1) : 0};
}

const AreaCount *flow_meter_series(const FlowMeter *flow_meter)
{
    return flow_meter->series.items;
}

Crossings flow_meter_crossings(const FlowMeter *flow_meter)
{
    return (Crossings){flow_meter->crossings.items, flow_meter->crossings.count};
}

uint32_t flow_meter_unseen_crossings(const FlowMeter *flow_meter)
{
    uint32_t count = 0;
    for (uint32_t person = 0; flow_meter->setup.line != NULL && person < flow_meter->recent->people;
         person++)
        count += flow_meter->passages[person].has_crossed_unseen &&
                 !flow_meter->passages[person].has_crossed;
    return count;
}

static bool ends_just_short(const FlowMeter *flow_meter, uint32_t person)
{
    const LinePassage *passage = &flow_meter->passages[person];
    if (passage->has_crossed || passage->has_crossed_unseen ||
        !has_samples(flow_meter->recent, person, 2))
        return false;
    const TrackPoint *last = sample_of(flow_meter->recent, person, 1);
    const TrackPoint *before = sample_of(flow_meter->recent, person, 2);
    if (last->frame == flow_meter->recent->last_frame || !is_in_window(flow_meter, last->frame))
        return false;
    const double reach = JUST_SHORT / ((double)last->frame - before->frame);
    const Point ahead = {last->at.x + reach * (last->at.x - before->at.x),
                         last->at.y + reach * (last->at.y - before->at.y)};
    return passage->is_on_line ||
           polyline_meets(flow_meter->setup.line, (Segment){last->at, ahead});
}

uint32_t flow_meter_tracks_ending_short(const FlowMeter *flow_meter)
{
    uint32_t count = 0;
    for (uint32_t person = 0; flow_meter->setup.line != NULL && person < flow_meter->recent->people;
         person++)
        count += ends_just_short(flow_meter, person);
    return count;
}

static double flow_of(const FlowMeter *flow_meter, const CrossingList *crossings)
{
    const size_t trim = flow_meter->setup.trim;
    if (crossings->count <= 2 * trim)
        return NAN;
    const double frames =
        (double)crossings->items[crossings->count - 1 - trim].frame - crossings->items[trim].frame;
    return ratio((double)(crossings->count - 2 * trim - 1), frames / flow_meter->setup.fps);
}

static void read_line(const FlowMeter *flow_meter, FlowReading *reading)
{
    const Crossing *crossings = flow_meter->crossings.items;
    const size_t count = flow_meter->crossings.count;
    reading->crossings = (double)count;
    if (count > 0) {
        reading->first_crossing = crossings[0].frame / flow_meter->setup.fps;
        reading->last_crossing = crossings[count - 1].frame / flow_meter->setup.fps;
    }
    reading->flow = flow_of(flow_meter, &flow_meter->crossings);
    reading->specific_flow = reading->flow / flow_meter->setup.line->length;
    for (size_t i = 0; i < CROSSING_DIRECTIONS; i++) {
        reading->crossings_towards[i] = (double)flow_meter->towards[i].count;
        reading->flow_towards[i] = flow_of(flow_meter, &flow_meter->towards[i]);
    }
}

FlowReading flow_meter_read(const FlowMeter *flow_meter)
{
    FlowReading reading = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, {NAN, NAN}, {NAN, NAN}};
    reading.mean_speed =
        ratio(flow_meter->recent->speed_sum, (double)flow_meter->recent->speed_count);
    reading.area_speed = ratio(flow_meter->area_speed_sum, (double)flow_meter->area_speed_count);
    const Polyline *area = flow_meter->setup.area;
    const uint64_t frames = flow_meter_window(flow_meter).frame_count;
    if (area != NULL && frames > 0) {
        reading.density = (double)flow_meter->inside_sum / (double)frames / area->area;
        reading.max_density = flow_meter->most_inside / area->area;
    }
    if (flow_meter->setup.line != NULL)
        read_line(flow_meter, &reading);
    return reading;
}

// `direction` is empty for the flow of both.
static bool note_if_few(const FlowMeter *flow_meter, const CrossingList *crossings,
                        const char *line, const char *direction, Text *notes)
{
    const size_t trimmed = 2 * (size_t)flow_meter->setup.trim;
    if (isnan(flow_of(flow_meter, crossings)) ||
        crossings->count - trimmed >= FEWEST_CROSSINGS_FOR_FLOW)
        return false;
    text_print(notes,
               "the %s%sflow at %s rests on only %zu crossings%s, too few to rely on; it takes %d "
               "or more\n",
               direction, *direction != '\0' ? " " : "", line, crossings->count - trimmed,
               trimmed > 0 ? " after trimming" : "", FEWEST_CROSSINGS_FOR_FLOW);
    return true;
}

void flow_meter_note_few_crossings(const FlowMeter *flow_meter, const char *line, Text *notes)
{
    if (note_if_few(flow_meter, &flow_meter->crossings, line, "", notes))
        return;
    for (size_t i = 0; i < CROSSING_DIRECTIONS; i++)
        note_if_few(flow_meter, &flow_meter->towards[i], line, DIRECTION_NAMES[i], notes);
}

void flow_meter_transfer(FlowMeter *first, StateStream *stream)
{
    RecentTracks *recent = first->recent;
    STATE_ARRAY(stream, recent->samples, (size_t)recent->slots * recent->people);
    STATE_ARRAY(stream, recent->tracks, recent->people);
    STATE_VALUE(stream, recent->has_rows);
    STATE_VALUE(stream, recent->first_frame);
    STATE_VALUE(stream, recent->last_frame);
    STATE_VALUE(stream, recent->speed_sum);
    STATE_VALUE(stream, recent->speed_count);
    for (FlowMeter *meter = first; meter != NULL; meter = meter->next) {
        STATE_VALUE(stream, meter->area_speed_sum);
        STATE_VALUE(stream, meter->area_speed_count);
        STATE_VALUE(stream, meter->inside_sum);
        STATE_VALUE(stream, meter->most_inside);
        if (meter->was_inside != NULL)
            STATE_ARRAY(stream, meter->was_inside, recent->people);
        STATE_ARRAY(stream, meter->passages, recent->people);
        STATE_LIST(stream, meter->series);
        STATE_LIST(stream, meter->crossings);
        for (size_t i = 0; i < CROSSING_DIRECTIONS; i++)
            STATE_LIST(stream, meter->towards[i]);
    }
}
