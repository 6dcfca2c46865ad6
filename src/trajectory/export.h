// Writes a source in another tool's format, a frame at a time.
#ifndef THRONG_TRAJECTORY_EXPORT_H
#define THRONG_TRAJECTORY_EXPORT_H

#include "trajectory/source.h"

typedef enum { TO_CSV, TO_PETRACK, TO_CHAOS, TO_PEOPLE } ExportFormat;

// In the order of ExportFormat; ends with NULL.
extern const char *const EXPORT_FORMAT_NAMES[];

typedef struct {
    uint32_t people; // who have a row in the source
    uint64_t rows;   // written
} Exported;

// For TO_CHAOS `path` is a folder, which must be new or empty. Adds to the source's notes.
MUST_USE bool export_source(Source *source, ExportFormat format, const char *path,
                            Progress progress, Exported *exported, Error *error);

#endif
