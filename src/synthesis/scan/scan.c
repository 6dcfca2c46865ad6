#include "synthesis/scan/scan.h"

#include <stdlib.h>

void scan_free(Scan *scan)
{
    for (uint32_t i = 0; i < scan->name_count; i++)
        free(scan->names[i]);
    free((void *)scan->names);
    free(scan->points);
    free(scan->normals);
    free(scan->colours);
    free(scan->objects);
    *scan = (Scan){0};
}
