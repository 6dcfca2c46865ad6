// The options that say how to read a trajectory file: --from, --fps, --unit, --geometry, --decimal.
#ifndef THRONG_CLI_COMMON_SOURCE_OPTIONS_H
#define THRONG_CLI_COMMON_SOURCE_OPTIONS_H

#include "trajectory/source.h"

#include <argp.h>

// Its input is a SourceOptions. Pass both to tool_parse_with.
extern const struct argp SOURCE_ARGP;

#endif
