#include "figures/figures.h"

bool figures_of_trace(const FiguresRequest *request, Album *album, Error *error)
{
    (void)album;
    return FAIL(error, FAULT_USAGE, "%s cannot be drawn yet", request->path);
}
