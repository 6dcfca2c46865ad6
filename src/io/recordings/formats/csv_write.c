#include "base/number.h"
#include "io/recordings/formats/csv.h"
#include "io/table/output_table.h"

// Names come from a file, so they are escaped as every table's words are.
const char *csv_format_cell(const char *words, Pool *pool)
{
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER(words);
    Text text = {0};
    output_table_print(&output_table, FORMAT_CSV, &text);
    output_table_free(&output_table);
    text.bytes[text.length - 1] = '\0';
    return pool_adopt(pool, text.bytes);
}

void csv_format_write_header(Exporter *exporter)
{
    fputs("id,frame,time,x,y", exporter->file);
    for (size_t c = 0; c < exporter->recording->channel_count; c++) {
        const Channel *channel = &exporter->recording->channels[c];
        fprintf(exporter->file, ",%s", csv_format_cell(channel->name, &exporter->pool));
        for (size_t i = 0; channel->type == CHANNEL_NAMED && channel->names[i] != NULL; i++)
            LIST_PUSH(exporter->value_names[c],
                      csv_format_cell(channel->names[i], &exporter->pool));
        pool_adopt(&exporter->pool, (void *)exporter->value_names[c].items);
    }
    fputc('\n', exporter->file);
}

static void add_channel(Exporter *exporter, size_t channel, const void *values, uint32_t row)
{
    Text *line = &exporter->line;
    const ChannelType type = exporter->recording->channels[channel].type;
    if (type == CHANNEL_REAL) {
        number_add_float(line, ((const float *)values)[row], ',');
    } else if (type == CHANNEL_WHOLE) {
        number_add_whole(line, ((const int32_t *)values)[row], ',');
    } else {
        const Words *names = &exporter->value_names[channel];
        const uint8_t value = ((const uint8_t *)values)[row];
        const char *name = value < names->count ? names->items[value] : "undefined";
        text_add(line, name, strlen(name));
        text_add(line, ",", 1);
    }
}

void csv_format_compose_row(Exporter *exporter, const Frame *frame, uint32_t row)
{
    Text *line = &exporter->line;
    number_add_whole(line, frame->ids[row], ',');
    number_add_whole(line, frame->number, ',');
    text_add(line, exporter->time.bytes, exporter->time.length);
    number_add_double(line, frame->x[row], ',');
    number_add_double(line, frame->y[row], ',');
    for (size_t c = 0; c < exporter->recording->channel_count; c++)
        add_channel(exporter, c, frame->channels[c], row);
    line->bytes[line->length - 1] = '\n';
}
