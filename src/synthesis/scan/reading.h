// From a file, as a scanner or a modelling program wrote it, to an upright scan in metres.
#ifndef THRONG_SYNTHESIS_SCAN_READING_H
#define THRONG_SYNTHESIS_SCAN_READING_H

#include "base/text.h"
#include "synthesis/scan/scan.h"

typedef enum {
    SCAN_UP_UNKNOWN,
    SCAN_UP_Y,
    SCAN_UP_Z,
    SCAN_UP_MINUS_Y,
    SCAN_UP_MINUS_Z,
    SCAN_UP_COUNT
} ScanUp;

// What the user says of the file. Whatever is 0 is found from the geometry.
typedef struct {
    ScanUp up;
    double unit; // in metres
} ScanOptions;

// From the file's coordinates to the room's. The file's are those that asset_read gives with
// ASSET_Z_UP, after each node's `world`.
typedef struct {
    ScanUp up;
    double unit;
    double tilt;         // of the floor in the file, in degrees
    double matrix[3][4]; // rows give the room's x, y and z, from the file's x, y, z and 1
} ScanTransform;

// Notes what it chose. It may fork, so call it while no other thread is at work.
MUST_USE bool scan_read(const char *path, ScanOptions options, Scan *scan, ScanTransform *transform,
                        Text *notes, Error *error);

#endif
