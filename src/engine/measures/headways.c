#include "engine/measures/headways.h"

#include "math/stats/sample.h"

#include <stdlib.h>

double headway_before(Crossings crossings, size_t index, double fps)
{
    if (index == 0)
        return NAN;
    return ((double)crossings.items[index].frame - crossings.items[index - 1].frame) / fps;
}

HeadwayReading headways_read(Crossings crossings, uint32_t trim, double fps)
{
    if (crossings.count < 2 * (size_t)trim + 2)
        return (HeadwayReading){NAN, NAN, NAN, NAN};
    const size_t count = crossings.count - 2 * (size_t)trim - 1;
    double *headways = NEW(double, count);
    for (size_t i = 0; i < count; i++)
        headways[i] = headway_before(crossings, trim + 1 + i, fps);
    const Moments moments = sample_moments((Sample){headways, count});
    const Quartiles quartiles = sample_quartiles((Sample){headways, count});
    free(headways);
    return (HeadwayReading){moments.mean, moments.sd, quartiles.median, quartiles.max};
}
