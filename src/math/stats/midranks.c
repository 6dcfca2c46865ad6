#include "math/stats/midranks.h"

#include "base/memory.h"

#include <gsl/gsl_sort_double.h>
#include <stdlib.h>

double midranks(Sample sample, double *ranks)
{
    size_t *order = NEW(size_t, sample.count);
    gsl_sort_index(order, sample.values, 1, sample.count);
    double ties = 0;
    for (size_t first = 0, end = 0; first < sample.count; first = end) {
        while (end < sample.count && sample.values[order[end]] == sample.values[order[first]])
            end++;
        for (size_t i = first; i < end; i++)
            ranks[order[i]] = (double)(first + 1 + end) / 2;
        const double run = (double)(end - first);
        ties += run * run * run - run;
    }
    free(order);
    return ties;
}
