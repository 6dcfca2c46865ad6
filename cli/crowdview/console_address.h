// Tells the user, or a script, where the tutor's console is.
#ifndef THRONG_CLI_CROWDVIEW_CONSOLE_ADDRESS_H
#define THRONG_CLI_CROWDVIEW_CONSOLE_ADDRESS_H

#include "view/console/console.h"

// It takes NULL.
void announce_console(const Console *console);

#endif
