// The writing half of the CSV format: id, frame, time, x, y and the channels.
#ifndef THRONG_IO_RECORDINGS_FORMATS_CSV_H
#define THRONG_IO_RECORDINGS_FORMATS_CSV_H

#include "io/recordings/format.h"

const char *csv_format_cell(const char *words, Pool *pool);
void csv_format_write_header(Exporter *exporter);
void csv_format_compose_row(Exporter *exporter, const Frame *frame, uint32_t row);

#endif
