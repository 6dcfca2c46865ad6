// crowdview's options. `crowdrun replay` takes them too, and so refuses a bad one before any work.
#ifndef THRONG_CLI_COMMON_VIEW_OPTIONS_H
#define THRONG_CLI_COMMON_VIEW_OPTIONS_H

#include "common/tool.h"
#include "view/render/request.h"

typedef struct {
    ViewRequest request; // its strings are the command line's
    Words given;         // each option as one word, to pass on
    Pool pool;
} ViewOptions;

// Its input is a ViewOptions, which then needs view_options_free.
extern const struct argp VIEW_ARGP;
void view_options_free(ViewOptions *options);

// Checks that `crowdrun export` makes too. `scene` and `path` may be NULL.
void view_check_site(const struct argp_state *state, const char *scene, SiteOptions site);
void view_check_glb_name(const struct argp_state *state, const char *path);

#endif
