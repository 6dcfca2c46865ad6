#include "view/console/shown_session.h"

#include "base/json.h"
#include "base/number.h"
#include "base/order.h"
#include "io/trace/reader.h"
#include "view/console/plan.h"
#include "view/export/glb.h"

#include <stdlib.h>

// A channel in the newest frame. Both are NULL if the model has no such channel.
typedef struct {
    const char *const *names;
    const void *values;
} FrameChannel;

typedef struct {
    const Frame *frame;
    FrameChannel heading, action, level, gaze_away, head, face;
    const AgentColumn *row, *population, *visitor; // each may be NULL
} PeopleFacts;

static void refresh(ShownSession *shown)
{
    if (shown->session == NULL)
        return;
    shown->status = live_status(shown->session);
    if (shown->given.length > 0 && shown->given_count >= shown->status.cue_count)
        return;
    text_free(&shown->given);
    live_copy_timeline(shown->session, &shown->given);
    // More may have entered since the status was taken. Each is one line.
    size_t lines = 0;
    for (size_t i = 0; i < shown->given.length; i++)
        lines += shown->given.bytes[i] == '\n';
    shown->given_count = lines - 1;
}

static void begin_showing(ShownSession *shown, LiveSession *session)
{
    const uint64_t number = shown->number + 1;
    const TraceHeader *header = live_header(session);
    shown_session_free(shown);
    *shown = (ShownSession){.session = session, .number = number};
    shown->copy = frame_copy_create(header, &shown->pool);
    shown->by_id = POOL_NEW(&shown->pool, uint64_t, header->agent_count);
    for (uint32_t agent = 0; agent < header->agent_count; agent++)
        shown->by_id[agent] = (uint64_t)(uint32_t)header->ids[agent] << 32 | agent;
    qsort(shown->by_id, header->agent_count, sizeof *shown->by_id, order_u64);
    console_plan_print_timeline(live_scenario(session), &shown->planned);
}

void shown_session_change(ShownSession *shown, LiveSession *session, const char *title)
{
    if (session != NULL && session != shown->session) {
        begin_showing(shown, session);
    } else if (session == NULL && shown->session != NULL) {
        refresh(shown);
        shown->session = NULL;
        shown->status.is_over = true;
        shown->status.is_paused = false;
    }
    text_free(&shown->title);
    text_print(&shown->title, "%s", title != NULL ? title : "");
}

void shown_session_free(ShownSession *shown)
{
    text_free(&shown->title);
    text_free(&shown->given);
    text_free(&shown->planned);
    pool_free(&shown->pool);
}

static FrameChannel frame_channel(const TraceHeader *header, const Frame *frame, const char *name,
                                  ChannelType type)
{
    for (size_t i = 0; i < header->channel_count; i++) {
        if (header->channels[i].type == type && strcmp(header->channels[i].name, name) == 0)
            return (FrameChannel){header->channels[i].names, frame->channels[i]};
    }
    return (FrameChannel){NULL, NULL};
}

static PeopleFacts people_facts(const LiveSession *session, const Frame *frame)
{
    const TraceHeader *header = live_header(session);
    return (PeopleFacts){frame,
                         frame_channel(header, frame, "heading", CHANNEL_REAL),
                         frame_channel(header, frame, "action", CHANNEL_NAMED),
                         frame_channel(header, frame, "level", CHANNEL_NAMED),
                         frame_channel(header, frame, "gaze_away", CHANNEL_WHOLE),
                         frame_channel(header, frame, "head", CHANNEL_NAMED),
                         frame_channel(header, frame, "face", CHANNEL_NAMED),
                         trace_column(header, "row"),
                         trace_column(header, "population"),
                         trace_column(header, VISITOR_COLUMN)};
}

static uint8_t index_at(FrameChannel channel, uint32_t row)
{
    return channel.values != NULL ? ((const uint8_t *)channel.values)[row] : 0;
}

static const char *name_at(FrameChannel channel, uint32_t row)
{
    return channel.names != NULL ? channel.names[index_at(channel, row)] : "";
}

// The one thing that a speaker would notice first. The first of each channel's names is its rest.
static const char *state_at(const PeopleFacts *facts, uint32_t row)
{
    if (facts->gaze_away.values == NULL || index_at(facts->action, row) > 0)
        return name_at(facts->action, row);
    if (((const int32_t *)facts->gaze_away.values)[row] == 1)
        return "look_away";
    if (index_at(facts->head, row) > 0)
        return name_at(facts->head, row);
    return index_at(facts->face, row) > 0 ? name_at(facts->face, row) : "watch";
}

static void add(Text *json, const char *literal)
{
    text_add(json, literal, strlen(literal));
}

// Leaves the object open, after a comma.
static void print_pose(const PeopleFacts *facts, uint32_t row, Text *json)
{
    const float *headings = facts->heading.values;
    add(json, "{\"id\":");
    number_add_whole(json, facts->frame->ids[row], ',');
    add(json, "\"x\":");
    json_add_hundredths(json, facts->frame->x[row], ',');
    add(json, "\"y\":");
    json_add_hundredths(json, facts->frame->y[row], ',');
    add(json, "\"heading\":");
    json_add_hundredths(json, headings != NULL ? roundf(headings[row]) : NAN, ',');
    if (facts->level.values != NULL) {
        add(json, "\"level\":");
        number_add_whole(json, index_at(facts->level, row), ',');
    }
    add(json, "\"action\":");
    json_add_string(json, name_at(facts->action, row));
    add(json, ",");
}

static void print_person(const PeopleFacts *facts, uint32_t row, uint32_t agent, Text *json)
{
    print_pose(facts, row, json);
    add(json, "\"state\":");
    json_add_string(json, state_at(facts, row));
    add(json, ",");
    if (facts->face.values != NULL) {
        add(json, "\"face\":");
        json_add_string(json, name_at(facts->face, row));
        add(json, ",");
    }
    if (facts->population != NULL) {
        add(json, "\"population\":");
        json_add_hundredths(json, agent_value(facts->population, agent), ',');
    }
    add(json, "\"row\":");
    json_add_hundredths(json, facts->row != NULL ? agent_value(facts->row, agent) : NAN, '}');
}

// A frame holds no id that the header lacks.
static uint32_t agent_of(const ShownSession *shown, int32_t id)
{
    uint32_t low = 0;
    for (uint32_t high = live_header(shown->session)->agent_count - 1; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (shown->by_id[middle] >> 32 < (uint32_t)id)
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)shown->by_id[low];
}

static void print_people(ShownSession *shown, Text *json)
{
    live_copy_frame(shown->session, UINT64_MAX, &shown->copy);
    const Frame *frame = &shown->copy.frame;
    const PeopleFacts facts = people_facts(shown->session, frame);
    uint32_t visitor_row = frame->count;
    const char *separator = "";
    add(json, "\"people\":[");
    for (uint32_t row = 0; row < frame->count; row++) {
        const uint32_t agent = agent_of(shown, frame->ids[row]);
        if (facts.visitor != NULL && agent_value(facts.visitor, agent) == 1) {
            visitor_row = row;
            continue;
        }
        add(json, separator);
        print_person(&facts, row, agent, json);
        separator = ",";
    }
    add(json, "],\"visitor\":");
    if (visitor_row == frame->count) {
        add(json, "null");
        return;
    }
    print_pose(&facts, visitor_row, json);
    json->bytes[json->length - 1] = '}';
}

static const char *given_after(const ShownSession *shown, uint64_t known_cues)
{
    if (known_cues >= shown->given_count)
        return "";
    const char *line = shown->given.bytes;
    for (uint64_t i = 0; i <= known_cues; i++)
        line += strcspn(line, "\n") + 1;
    return line;
}

void shown_session_print_state(ShownSession *shown, uint64_t known_cues, Text *json)
{
    refresh(shown);
    const LiveStatus *status = &shown->status;
    text_print(json, "{\"session\":%llu,\"running\":%s,\"paused\":%s,\"over\":%s,\"time\":",
               (unsigned long long)shown->number, shown->session != NULL ? "true" : "false",
               status->is_paused ? "true" : "false", status->is_over ? "true" : "false");
    json_add_hundredths(json, status->time, ',');
    add(json, "\"duration\":");
    json_add_hundredths(json, status->duration, ',');
    text_print(json, "\"closing\":%s,\"title\":", shown->is_closing ? "true" : "false");
    json_add_string(json, text_string(&shown->title));
    text_print(json, ",\"cue_count\":%zu,\"new_cues\":", shown->given_count);
    json_add_string(json, given_after(shown, known_cues));
    add(json, ",");
    if (shown->session != NULL)
        print_people(shown, json);
    else
        add(json, "\"people\":[],\"visitor\":null");
    add(json, "}\n");
}

void shown_session_print_timeline(ShownSession *shown, bool with_planned, Text *csv)
{
    refresh(shown);
    text_print(csv, TIMELINE_HEADER "%s%s", with_planned ? text_string(&shown->planned) : "",
               given_after(shown, 0));
}
