// GDAL loads about a hundred libraries, so only a helper program links it.
#include "base/process.h"
#include "common/progress.h"
#include "common/site_options.h"
#include "crowdrun/commands.h"

#include <stdlib.h>
#include <string.h>

enum { CANNOT_LOAD = 127, KILLED = 128 };

bool command_site(int argc, char **argv, Error *error)
{
    SiteRequest request = {0};
    const char **arguments = POOL_NEW(&request.pool, const char *, (size_t)argc + 1);
    for (int i = 1; i < argc; i++)
        arguments[i] = argv[i];
    site_options_parse(argc, argv, &request);
    arguments[0] = process_find("crowdrun-site", &request.pool);
    int status = CANNOT_LOAD;
    ProgressBar bar;
    // The helper shows its own progress.
    const bool ok = arguments[0] == NULL ||
                    process_attend(arguments, progress_open(&bar, "site", true), &status, error);
    site_request_free(&request);
    if (!ok || status == EXIT_SUCCESS)
        return ok;
    if (status == CANNOT_LOAD)
        return FAIL(error, FAULT_UNAVAILABLE,
                    "`crowdrun site` needs GDAL 3.4 or later: install libgdal-dev, as `make "
                    "deps-all` does, and build Throng again, or install the package throng-site");
    if (status > KILLED)
        return FAIL(error, FAULT_INCOMPLETE, "crowdrun-site was ended by a signal: %s",
                    strsignal(status - KILLED));
    exit(status); // the helper has said why
}
