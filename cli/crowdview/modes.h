// What crowdview does with its operand, a file each.
#ifndef THRONG_CLI_CROWDVIEW_MODES_H
#define THRONG_CLI_CROWDVIEW_MODES_H

#include "crowdview/session_options.h"

// In each, `request->playback.trace` is the operand.
MUST_USE bool play_live(ViewRequest *request, const SessionOptions *options, Error *error);
MUST_USE bool play_study(ViewRequest *request, const SessionOptions *options, Error *error);

#endif
