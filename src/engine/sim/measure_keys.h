// The [measure] section.
#ifndef THRONG_ENGINE_SIM_MEASURE_KEYS_H
#define THRONG_ENGINE_SIM_MEASURE_KEYS_H

#include "base/config/key.h"

typedef struct {
    const char *area, *line, *level;
    double start, end;
    uint32_t frame_step, trim;
} MeasureSettings;

extern const Section MEASURE_SECTION;

#endif
