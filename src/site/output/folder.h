// Puts a site's files in their folder, all of them or none.
#ifndef THRONG_SITE_OUTPUT_FOLDER_H
#define THRONG_SITE_OUTPUT_FOLDER_H

#include "io/plot/figure.h"
#include "site/output/contents.h"

// First checks that the scenario loads. Files of an earlier site are replaced unless they have been
// edited, and no other file is touched. `picture` goes to the request's plot, if it has one.
MUST_USE bool site_folder_write(const SiteRequest *request, const SiteFiles *files,
                                const Figure *picture, uint32_t threads, Error *error);

#endif
