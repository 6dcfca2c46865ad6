// From a file, as a scanner or a modelling program wrote it, to an upright scan in metres.
#ifndef THRONG_SYNTHESIS_SCAN_READING_H
#define THRONG_SYNTHESIS_SCAN_READING_H

#include "base/progress.h"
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

// In the order of ScanUp, from SCAN_UP_Y; ends with NULL.
extern const char *const SCAN_UP_NAMES[];

enum { SCAN_UNIT_COUNT = 5 };
extern const char *const SCAN_UNIT_NAMES[]; // ends with NULL
extern const double SCAN_UNIT_METRES[SCAN_UNIT_COUNT];

// The name of the one of those that is nearest.
const char *scan_unit_name(double metres);

// What the user says of the file. Whatever is 0 is found from the geometry.
typedef struct {
    ScanUp up;
    double unit; // in metres
    Progress progress;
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
