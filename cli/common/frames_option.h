// The option --frames A:B.
#ifndef THRONG_CLI_COMMON_FRAMES_OPTION_H
#define THRONG_CLI_COMMON_FRAMES_OPTION_H

#include <argp.h>
#include <stdint.h>

// An end that is left out becomes INT32_MIN or INT32_MAX. Anything else is a usage error.
void frames_option_parse(const struct argp_state *state, const char *value, int32_t *first,
                         int32_t *last);

#endif
