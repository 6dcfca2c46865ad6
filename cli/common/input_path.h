// Inputs named on the command line, which may be files that come with Throng.
#ifndef THRONG_CLI_COMMON_INPUT_PATH_H
#define THRONG_CLI_COMMON_INPUT_PATH_H

#include "base/error.h"
#include "base/memory.h"

// Where `*path` names no file but a shipped one, points it at that and tells the user so.
// Each fails only for a near miss; any other missing file is left for its reader to report.
MUST_USE bool find_scenario(const char **path, Pool *pool, Error *error);
MUST_USE bool find_table(const char **path, Pool *pool, Error *error);

#endif
