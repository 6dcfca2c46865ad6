// PeTrack's text, which JuPedSim wrote too before it took to SQLite.
#include "base/number.h"
#include "io/recordings/columns.h"
#include "io/recordings/format.h"

#include <math.h>

static bool has_header(const Comments *comments)
{
    return comments->order == ORDER_ID_FIRST || !isnan(comments->fps);
}

static bool recognises(const ImportBuffer *import_buffer, const Comments *comments)
{
    if (comments->order == ORDER_FRAME_FIRST)
        return false;
    if (has_header(comments))
        return true;
    if (import_buffer->options.fps == 0 || import_buffer->options.unit == UNIT_UNSTATED)
        return false;
    text_print(import_buffer->notes,
               "%s: there is no header, so it is read as PeTrack text: id frame x y; --from names "
               "another format\n",
               import_buffer->path);
    return true;
}

static bool read_petrack(ImportBuffer *import_buffer, RecordingText *file, Error *error)
{
    AxisSpreads spreads = {0};
    FixedColumns columns = {"id frame x y", 4, .id = 0, .frame = 1, .x = 2, .y = 3};
    if (import_buffer->options.up == UP_Y)
        columns = (FixedColumns){"id frame x y z", 5, .id = 0, .frame = 1, .x = 2, .y = 4};
    // Under PeTrack's own header z is the height, and may have a unit of its own.
    else if (import_buffer->options.up == UP_UNSTATED && !has_header(&file->comments))
        columns.spreads = &spreads;
    if (!import_buffer_read_columns(import_buffer, &file->text, &columns, error))
        return false;
    axis_spreads_warn(&spreads, import_buffer);
    return true;
}

// PedPy reads the rate and the unit from exactly these words.
static void write_header(Exporter *exporter)
{
    fprintf(exporter->file, "# framerate: %s fps\n# id frame x/m y/m z/m\n",
            number_exact(exporter->recording->fps).text);
}

static void compose_row(Exporter *exporter, const Frame *frame, uint32_t row)
{
    Text *line = &exporter->line;
    number_add_whole(line, frame->ids[row], '\t');
    number_add_whole(line, frame->number, '\t');
    number_add_double(line, frame->x[row], '\t');
    number_add_double(line, frame->y[row], '\t');
    exporter_end_with_height(exporter, frame, row);
}

const RecordingFormat PETRACK_FORMAT = {
    .name = "petrack",
    .recognises = recognises,
    .order = ORDER_ID_FIRST,
    .read = read_petrack,
    .takes_up_axis = true,
    .write_start = write_header,
    .compose_row = compose_row,
};
