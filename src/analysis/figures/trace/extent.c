// The box that a map needs for people who may have left the plan.
#include "analysis/figures/trace/figure_builder.h"

// No floor is so wide, and a grid over far more would overflow.
static const double FARTHEST = 1e12;

static bool start(TraceContext *context, void *state, Error *error)
{
    (void)error;
    *(Box *)state = context->extent;
    return true;
}

static void take_frame(void *state, const BuilderFrame *current)
{
    Box *extent = state;
    for (uint32_t row = 0; row < current->frame->count; row++) {
        const Point at = builder_frame_position(current, row);
        *extent = box_joined(*extent, (Box){at, at});
    }
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    const Box box = context->extent = *(const Box *)state;
    return fmax(fmax(-box.low.x, box.high.x), fmax(-box.low.y, box.high.y)) <= FARTHEST ||
           FAIL(error, FAULT_DATA, "%s: a position lies over %g m from the origin, too far to draw",
                context->request->path, FARTHEST);
}

const FigureBuilder EXTENT_BUILDER = {"the extent",     sizeof(Box),
                                      .start = start,   .take_frame = take_frame,
                                      .finish = finish, .takes_visitor = true};
