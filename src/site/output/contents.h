// The files of a site's folder, as text.
#ifndef THRONG_SITE_OUTPUT_CONTENTS_H
#define THRONG_SITE_OUTPUT_CONTENTS_H

#include "site/plan/plan.h"
#include "site/request.h"

#define SITE_SCENARIO "site.ini"
#define OSM_CREDIT "Map data © OpenStreetMap contributors"

typedef struct {
    const char *name;
    Text text;
} SiteFile;

typedef LIST(SiteFile) SiteFiles;

// The scenario comes last.
SiteFiles site_files_make(const SitePlan *plan, const SiteRequest *request,
                          const SiteFeatures *features, SiteWork *work);
void site_files_free(SiteFiles *files);

#endif
