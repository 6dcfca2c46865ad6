// The subcommands of crowdrun, a file each.
#ifndef THRONG_CLI_CROWDRUN_COMMANDS_H
#define THRONG_CLI_CROWDRUN_COMMANDS_H

#include "common/tool.h"
#include "engine/locomotion/setup.h"

bool command_run(int argc, char **argv, Error *error);
bool command_sweep(int argc, char **argv, Error *error);
bool command_status(int argc, char **argv, Error *error);
bool command_info(int argc, char **argv, Error *error);
bool command_verify(int argc, char **argv, Error *error);
bool command_recover(int argc, char **argv, Error *error);
bool command_validate(int argc, char **argv, Error *error);
bool command_site(int argc, char **argv, Error *error);
bool command_import(int argc, char **argv, Error *error);
bool command_export(int argc, char **argv, Error *error);
bool command_replay(int argc, char **argv, Error *error);
bool command_calibrate(int argc, char **argv, Error *error);
bool command_keys(int argc, char **argv, Error *error);
bool command_metrics(int argc, char **argv, Error *error);

// What `status` does.
bool show_status(const char *folder, OutputFormat format, Error *error);

// The value of --kernel, which must be one that this processor can run.
Kernel parse_kernel(const struct argp_state *state, const char *value);

#define KERNEL_OPTION(key)                                                                         \
    {                                                                                              \
        "kernel", key, "KERNEL", 0,                                                                \
            "auto (the default), scalar, sse2, avx2, avx512 or neon; all give the same result", 0  \
    }

#endif
