// The options that say how to read a trajectory file, such as --from, --fps and --unit.
#ifndef THRONG_CLI_COMMON_SOURCE_OPTIONS_H
#define THRONG_CLI_COMMON_SOURCE_OPTIONS_H

#include "io/recordings/format.h"

#include <argp.h>

// Its input is a RecordingOptions. Pass both to tool_parse_with.
extern const struct argp SOURCE_ARGP;

// The format that --to names, or NULL for the caller's `other`. Any other word is a usage error.
const RecordingFormat *source_choose_output(struct argp_state *state, const char *name,
                                            const char *other);

#endif
