// ETH and UCY files number the frames of their videos, but hold only a sample every 0.4 s.
#include "trajectory/readers.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

static const double USUAL_INTERVAL = 0.4; // s

enum { ETH_STRIDE = 6, UCY_STRIDE = 10 };

typedef LIST(double) Steps;

// The frame numbers from each row to the same person's next.
static Steps collect_steps(const Intake *intake)
{
    uint32_t *order = intake_order_by_person(intake);
    Steps steps = {0};
    for (size_t i = 1; i < intake->rows.count; i++) {
        const IntakeRow *before = &intake->rows.items[order[i - 1]];
        const IntakeRow *row = &intake->rows.items[order[i]];
        if (row->id == before->id && row->frame != before->frame)
            LIST_PUSH(steps, (double)row->frame - before->frame);
    }
    free(order);
    return steps;
}

// The format's own stride, unless the file shows another, as ETH's hotel scene does.
static double find_stride(SourceFormat format, Steps *steps)
{
    const double usual = format == FROM_ETH ? ETH_STRIDE : UCY_STRIDE;
    if (steps->count == 0)
        return usual;
    const double median = gsl_stats_select(steps->items, 1, steps->count, (steps->count - 1) / 2);
    return fmod(median, usual) == 0 ? usual : median;
}

bool intake_divide_by_stride(Intake *intake, Error *error)
{
    Steps steps = collect_steps(intake);
    const double stride = find_stride(intake->options.format, &steps);
    size_t uneven = 0;
    for (size_t i = 0; i < steps.count; i++)
        uneven += fmod(steps.items[i], stride) != 0;
    free(steps.items);
    if (intake->options.fps / stride < MIN_SOURCE_FPS)
        return FAIL(error, FAULT_DATA,
                    "%s: a person's rows are %.0f frame numbers apart, which is %g s, over the "
                    "limit of %g s; check --fps and --from",
                    intake->path, stride, stride / intake->options.fps, 1 / MIN_SOURCE_FPS);
    for (size_t i = 0; i < intake->rows.count; i++)
        intake->rows.items[i].frame = (int32_t)floor(intake->rows.items[i].frame / stride);
    const double interval = stride / intake->options.fps;
    intake->options.fps /= stride;
    text_print(intake->notes, "%s: frame numbers are divided by %.0f, so frames are %g s apart",
               intake->path, stride, interval);
    if (fabs(interval - USUAL_INTERVAL) > 0.05 * USUAL_INTERVAL)
        text_print(intake->notes, "; the usual %g s would need --fps %g", USUAL_INTERVAL,
                   stride / USUAL_INTERVAL);
    text_print(intake->notes, "\n");
    if (uneven > 0)
        text_print(intake->notes,
                   "%s: %zu steps between a person's rows are no multiple of %.0f, so their times "
                   "are rounded\n",
                   intake->path, uneven, stride);
    return true;
}
