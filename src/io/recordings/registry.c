#include "io/recordings/format.h"

#include <string.h>

// A file goes to the first that recognises it. So Vadere and head logs come before CSV, which
// takes any header, and CSV before PeTrack, which takes any rows that have a rate.
#define FOR_EACH_FORMAT(FORMAT)                                                                    \
    FORMAT(ARCHIVE_FORMAT)                                                                         \
    FORMAT(JUPEDSIM_FORMAT)                                                                        \
    FORMAT(VADERE_FORMAT)                                                                          \
    FORMAT(HEAD_LOG_FORMAT)                                                                        \
    FORMAT(CSV_FORMAT)                                                                             \
    FORMAT(PETRACK_FORMAT)                                                                         \
    FORMAT(ETH_FORMAT)                                                                             \
    FORMAT(UCY_FORMAT)                                                                             \
    FORMAT(CHAOS_FORMAT)                                                                           \
    FORMAT(PEOPLE_FORMAT)

#define DECLARE(format) extern const RecordingFormat format;
FOR_EACH_FORMAT(DECLARE)

#define ADDRESS(format) &(format),
const RecordingFormat *const RECORDING_FORMATS[] = {FOR_EACH_FORMAT(ADDRESS) NULL};

const RecordingFormat *recording_format_named(const char *name)
{
    const RecordingFormat *const *format = RECORDING_FORMATS;
    while (*format != NULL && strcmp((*format)->name, name) != 0)
        format++;
    return *format;
}

bool recording_format_serves(const RecordingFormat *format, FormatUse use)
{
    return use == FORMAT_USE_READ ? format->read != NULL
                                  : format->compose_row != NULL || format->write_end != NULL;
}
