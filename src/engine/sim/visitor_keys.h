// The [visitor] section. A scenario that sets none of its keys has no visitor.
#ifndef THRONG_ENGINE_SIM_VISITOR_KEYS_H
#define THRONG_ENGINE_SIM_VISITOR_KEYS_H

#include "base/config/settings.h"

enum { MAX_PATH_MEBIBYTES = 512 };

typedef struct {
    const char *path, *start, *level;
    bool glances, live;
} VisitorSettings;

extern const Section VISITOR_SECTION;

bool settings_name_visitor(const Settings *settings);

#endif
