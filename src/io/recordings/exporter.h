// What a format's writing functions work with.
#ifndef THRONG_IO_RECORDINGS_EXPORTER_H
#define THRONG_IO_RECORDINGS_EXPORTER_H

#include "base/number.h"
#include "io/recordings/recording.h"
#include "math/geometry/outline.h"

#include <stdio.h>

typedef struct {
    bool is_seen;
    int32_t first_frame;
    Point first, last;
    uint8_t first_level, last_level; // in a building
} Journey;

typedef struct {
    Recording *recording;
    FILE *file;                      // NULL for a folder
    Text line;                       // empty before each row
    Text time;                       // the frame's, with a comma after it
    Words value_names[MAX_CHANNELS]; // of named channels, as the format spells them
    Journey *journeys;               // by person, so far
    const Channel *level;            // in a building, and else NULL
    const Channel *height;           // the channel z, or NULL
    Pool pool;
} Exporter;

// Ends the line with the row's z, which is 0 on a flat floor.
static inline void exporter_end_with_height(Exporter *exporter, const Frame *frame, uint32_t row)
{
    if (exporter->height == NULL) {
        text_add(&exporter->line, "0.0\n", 4);
        return;
    }
    const float *heights = frame->channels[exporter->height - exporter->recording->channels];
    number_add_float(&exporter->line, heights[row], '\n');
}

#endif
