// The credit that pictures of a plan must carry, such as OpenStreetMap's.
#ifndef THRONG_ENGINE_SIM_CREDIT_H
#define THRONG_ENGINE_SIM_CREDIT_H

#include "base/memory.h"
#include "io/trace/reader.h"

// The run's world.credit. NULL if it has none, or if `header` is NULL.
const char *trace_credit(const TraceHeader *header, Pool *pool);

#endif
