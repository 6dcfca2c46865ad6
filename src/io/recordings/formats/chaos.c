// For the ChAOS viewer: a file for each person, of time, x, y and height.
#include "base/number.h"
#include "io/recordings/format.h"

static void compose_row(Exporter *exporter, const Frame *frame, uint32_t row)
{
    Text *line = &exporter->line;
    text_add(line, exporter->time.bytes, exporter->time.length);
    number_add_double(line, frame->x[row], ',');
    number_add_double(line, frame->y[row], ',');
    exporter_end_with_height(exporter, frame, row);
}

const RecordingFormat CHAOS_FORMAT = {
    .name = "chaos", .compose_row = compose_row, .is_folder = true};
