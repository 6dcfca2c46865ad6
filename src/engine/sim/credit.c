#include "engine/sim/credit.h"

#include "base/config/settings.h"
#include "engine/sim/scenario.h"

const char *trace_credit(const TraceHeader *header, Pool *pool)
{
    const char *text = header != NULL ? trace_input(header, SETTINGS_INPUT) : NULL;
    Settings settings = {0};
    Error unreadable; // whoever needs the other settings reports it
    const Setting *setting =
        text != NULL && settings_read_text(&settings, SETTINGS_INPUT, text, &unreadable)
            ? settings_find(&settings, "world", "credit")
            : NULL;
    const char *credit = setting != NULL ? pool_copy(pool, setting->value) : NULL;
    settings_free(&settings);
    return credit;
}
