// Reads a protocol's file and its tables.
#ifndef THRONG_EXPERIMENT_STUDY_PROTOCOL_READ_H
#define THRONG_EXPERIMENT_STUDY_PROTOCOL_READ_H

#include "experiment/study/protocol.h"

// Whether an INI file has a [protocol] section, as no scenario does.
bool protocol_is_in(const char *path);

// `assignments` are those of --set, or NULL. It needs protocol_free even after a failure. It loads
// no scenario, so it does not find every fault.
MUST_USE bool protocol_read(Protocol *protocol, const char *path, const Words *assignments,
                            Text *notes, Error *error);

#endif
