// The options that say how to read a trajectory file: --from, --fps, --unit and --geometry.
#ifndef THRONG_CLI_COMMON_SOURCE_OPTIONS_H
#define THRONG_CLI_COMMON_SOURCE_OPTIONS_H

#include "trajectory/source.h"

#include <argp.h>

// Its input is a SourceOptions.
extern const struct argp SOURCE_ARGP;

#endif
