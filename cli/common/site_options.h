// The options of `crowdrun site`, which crowdrun checks and its helper program acts on.
#ifndef THRONG_CLI_COMMON_SITE_OPTIONS_H
#define THRONG_CLI_COMMON_SITE_OPTIONS_H

#include "common/tool.h"
#include "site/request.h"

// Exits as tool_parse does. The request needs site_request_free.
CommonOptions site_options_parse(int argc, char **argv, SiteRequest *request);

#endif
