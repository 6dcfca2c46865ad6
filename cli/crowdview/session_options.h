// The options of a live session and of a study, which `crowdrun replay` does not share.
#ifndef THRONG_CLI_CROWDVIEW_SESSION_OPTIONS_H
#define THRONG_CLI_CROWDVIEW_SESSION_OPTIONS_H

#include "common/view_options.h"

// Starts zeroed; release `assignments.items` with free().
typedef struct {
    bool is_live, is_headless, is_rehearsal, is_check, has_tutor_panel;
    const char *output, *console, *participant; // each may be NULL
    Words assignments;
} SessionOptions;

extern const struct argp_option SESSION_OPTIONS[];
error_t session_options_parse(int key, char *value, struct argp_state *state);

// Refuses options that do not go together.
MUST_USE bool session_options_check(const SessionOptions *session, const ViewOptions *view,
                                    Error *error);

#endif
