#include "analysis/figures/trace/citizens.h"

static bool is_citizen(const TraceContext *context, uint32_t person)
{
    return agent_value(trace_column(context->header, "role"), person) == 0;
}

Point citizen_temperament(const TraceContext *context, uint32_t person)
{
    return (Point){agent_value(trace_column(context->header, "temperament_valence"), person),
                   agent_value(trace_column(context->header, "temperament_arousal"), person)};
}

static uint32_t farthest_from(const TraceContext *context, Point temperament, uint32_t excluded)
{
    uint32_t best = NO_PERSON;
    double farthest = -1;
    for (uint32_t person = 0; person < context->header->agent_count; person++) {
        const Point own = citizen_temperament(context, person);
        const Point apart = {own.x - temperament.x, own.y - temperament.y};
        const double square = apart.x * apart.x + apart.y * apart.y;
        if (person != excluded && is_citizen(context, person) && square > farthest) {
            best = person;
            farthest = square;
        }
    }
    return best;
}

bool citizen_pick(const TraceContext *context, uint32_t *person, Error *error)
{
    const FiguresRequest *request = context->request;
    if (!request->has_agent) {
        *person = farthest_from(context, (Point){0.5, 0.5}, NO_PERSON);
        return *person != NO_PERSON ||
               FAIL(error, FAULT_DATA, "%s: the trace is damaged: its village has no citizen",
                    request->path);
    }
    *person = trace_context_person(context, request->agent);
    if (*person != NO_PERSON && is_citizen(context, *person))
        return true;
    uint32_t citizens = 0;
    for (uint32_t other = 0; other < context->header->agent_count; other++)
        citizens += is_citizen(context, other);
    return FAIL(error, FAULT_USAGE, "--agent %d is %s in %s, whose %u citizens have ids from 0",
                request->agent,
                *person == NO_PERSON          ? "nobody"
                : *person == context->visitor ? "the visitor"
                                              : "a producer, with no feelings,",
                request->path, citizens);
}

uint32_t citizen_least_like(const TraceContext *context, uint32_t person)
{
    return farthest_from(context, citizen_temperament(context, person), person);
}
