#include "site/request.h"

#include <stdlib.h>

const char *const LAYER_ROLE_NAMES[] = {"walkable", "obstacle", "exit", "spawn",
                                        "stop",     "ignore",   NULL};
const char *const DRAWING_UNIT_NAMES[] = {"m", "cm", "mm", "in", "ft", NULL};
const double DRAWING_UNIT_METRES[] = {1, 0.01, 0.001, 0.0254, 0.3048};

void site_request_free(SiteRequest *request)
{
    free(request->files.items);
    free(request->layers.items);
    pool_free(&request->pool);
}
