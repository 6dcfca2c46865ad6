// The tutor's console: a page, and the routes behind it, served while a session goes on.
#ifndef THRONG_VIEW_CONSOLE_CONSOLE_H
#define THRONG_VIEW_CONSOLE_CONSOLE_H

#include "experiment/live/session.h"

typedef struct Console Console;

// `address` is PORT or HOST:PORT, and the port 0 takes a free one. NULL on failure.
MUST_USE Console *console_open(const char *address, Text *notes, Error *error);

// It takes NULL. Call it before closing the session that is shown. If a page is open, it waits a
// moment for that to learn of the end.
void console_close(Console *console);

// With its secret.
const char *console_url(const Console *console);

// From now on it shows this session, or none for NULL. The session before may then be closed.
// `title` says what is going on, such as "P03, trial 2 of 4". It takes NULL for the console.
void console_show(Console *console, LiveSession *session, const char *title);

#endif
