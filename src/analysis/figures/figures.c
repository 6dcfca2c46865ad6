#include "analysis/figures/figures.h"

#include "base/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool holds(const char *folder, const char *name, Pool *pool)
{
    return access(pool_print(pool, "%s/%s", folder, name), F_OK) == 0;
}

bool figures_gather(const FiguresRequest *request, FigureSet *figure_set, Error *error)
{
    *figure_set = (FigureSet){0};
    struct stat status;
    char *real = realpath(request->path, NULL);
    if (real == NULL || stat(pool_adopt(&figure_set->pool, real), &status) != 0)
        return FAIL(error, FAULT_MISSING, "%s: %s", request->path, strerror(errno));
    figure_set->title = path_name(real);
    if (!S_ISDIR(status.st_mode))
        return figures_of_trace(request, figure_set, error);
    if (request->level != NULL)
        return FAIL(error, FAULT_USAGE, "--level is for a trace, and %s is a folder",
                    request->path);
    if (request->has_agent || request->congested_density > 0)
        return FAIL(error, FAULT_USAGE, "%s is for a trace, and %s is a folder",
                    request->has_agent ? "--agent" : "--congestion", request->path);
    if (holds(real, "folder.ini", &figure_set->pool))
        return figures_of_sweep(request, figure_set, error);
    if (holds(real, "settings.csv", &figure_set->pool))
        return figures_of_results(request, figure_set, error);
    if (holds(real, "trials.csv", &figure_set->pool) ||
        holds(real, "participants", &figure_set->pool))
        return figures_of_study(request, figure_set, error);
    return FAIL(error, FAULT_DATA,
                "%s was made neither by `crowdrun sweep`, nor by a study of crowdview, nor by "
                "affectopt or crowdcluster with -o; "
                "name such a folder, or a trace",
                request->path);
}
