#include "engine/sim/sim_transfer.h"

#include "engine/behaviours/player.h"

#include <stdlib.h>

// The ghosts are listed afresh before each move.
static void crowd_transfer(Crowd *crowd, StateStream *stream)
{
    const size_t rows = (size_t)crowd->count + 1;
    STATE_ARRAY(stream, crowd->present, crowd->count);
    STATE_VALUE(stream, crowd->present_count);
    STATE_ARRAY(stream, crowd->departing, crowd->count);
    STATE_VALUE(stream, crowd->departing_count);
    STATE_ARRAY(stream, crowd->preferred, rows);
    STATE_ARRAY(stream, crowd->group, rows);
    STATE_ARRAY(stream, crowd->is_held, rows);
    STATE_VALUE(stream, crowd->holds_any);
    STATE_ARRAY(stream, crowd->position, rows);
    STATE_ARRAY(stream, crowd->velocity, rows);
    STATE_ARRAY(stream, crowd->facing, rows);
    STATE_ARRAY(stream, crowd->walked, rows);
}

// Its hash is empty between steps.
static void entry_queue_transfer(EntryQueue *queue, uint32_t agents, StateStream *stream)
{
    STATE_ARRAY(stream, queue->tick, agents);
    STATE_VALUE(stream, queue->due);
    STATE_VALUE(stream, queue->entered);
    STATE_ARRAY(stream, queue->is_behind, agents);
    STATE_ARRAY(stream, queue->fronts, agents);
    STATE_VALUE(stream, queue->front_count);
    STATE_VALUE(stream, queue->delayed);
    STATE_VALUE(stream, queue->longest_delay);
    STATE_VALUE(stream, queue->waited_ticks);
}

static void visitor_transfer(VisitorState *visitor, uint32_t agents, StateStream *stream)
{
    STATE_VALUE(stream, visitor->pose);
    STATE_VALUE(stream, visitor->last_floor);
    STATE_ARRAY(stream, visitor->is_looking, (size_t)agents + 1);
    STATE_ARRAY(stream, visitor->glance_from, agents);
    STATE_VALUE(stream, visitor->nearest);
    STATE_VALUE(stream, visitor->nearest_sum);
    STATE_VALUE(stream, visitor->nearest_count);
}

static void message_transfer(Text *message, StateStream *stream)
{
    const size_t length = state_count(stream, message->length, 1);
    char *bytes = NEW(char, length);
    if (!stream->is_restoring)
        memcpy(bytes, text_string(message), length);
    STATE_ARRAY(stream, bytes, length);
    text_free(message);
    text_add(message, bytes, length);
    free(bytes);
}

static void steering_transfer(Sim *sim, StateStream *stream)
{
    bool is_steered = sim->steered != NULL;
    STATE_VALUE(stream, is_steered);
    if (is_steered && sim->steered == NULL)
        sim_steer(sim, 0, NULL);
    STATE_ARRAY(stream, sim->steered, sim->crowd.count);
}

// A step's events and cues do not outlast it, and no search depends on an earlier one.
void sim_transfer(Sim *sim, StateStream *stream)
{
    const uint32_t agents = sim->crowd.count;
    STATE_VALUE(stream, sim->tick);
    STATE_VALUE(stream, sim->status);
    STATE_VALUE(stream, sim->reactions_end);
    STATE_VALUE(stream, sim->next_cue);
    STATE_VALUE(stream, sim->agent_steps);
    STATE_VALUE(stream, sim->nearest_samples);
    STATE_VALUE(stream, sim->nearest_sum);
    STATE_ARRAY(stream, sim->speed, agents);
    STATE_ARRAY(stream, sim->routes, agents);
    STATE_ARRAY(stream, sim->is_leaving, agents);
    STATE_VALUE(stream, sim->leaving_count);
    message_transfer(&sim->message, stream);
    steering_transfer(sim, stream);
    crowd_transfer(&sim->crowd, stream);
    entry_queue_transfer(&sim->entry_queue, agents, stream);
    if (sim->motion != NULL)
        motion_transfer(sim->motion, stream);
    for (uint32_t sheet = 0; sheet < sim->run_measures.sheet_count; sheet++) {
        if (sim->run_measures.by_sheet[sheet] != NULL)
            flow_meter_transfer(sim->run_measures.by_sheet[sheet], stream);
    }
    if (sim->player != NULL)
        player_transfer(sim->player, stream);
    if (sim->visitor != NULL)
        visitor_transfer(sim->visitor, agents, stream);
    sim->scenario->model->transfer(sim, stream);
}
