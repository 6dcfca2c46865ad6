// Points spread evenly over what a file shows, whether it holds a cloud or a mesh.
#ifndef THRONG_SYNTHESIS_SCAN_SAMPLING_H
#define THRONG_SYNTHESIS_SCAN_SAMPLING_H

#include "io/models/cloud.h"
#include "synthesis/scan/scan.h"

// A point p of the file goes to `axes` applied to p - centre. The axes keep angles.
typedef struct {
    CloudPoint centre;
    Axes3 axes;
} SampleFrame;

// The median of each coordinate. False if the cloud has no point.
MUST_USE bool cloud_centre(const Cloud *cloud, CloudPoint *centre);

// Up to `most` points, with nothing but their places, for a caller that knows no scale yet.
Scan sample_roughly(const Cloud *cloud, CloudPoint centre, size_t most);

// What lies between two corners, as a Scan describes it, but with no names.
Scan sample_finely(const Cloud *cloud, const SampleFrame *frame, Vec3 low, Vec3 high);

// The value that this share of them lies below. It sorts them, and there must be some.
float quantile_of_floats(float *values, size_t count, double share);

#endif
