// Carries requests to the console's routes, and their replies back, through civetweb.
#ifndef THRONG_VIEW_CONSOLE_SERVER_H
#define THRONG_VIEW_CONSOLE_SERVER_H

#include "view/console/routes.h"

typedef struct mg_context HttpServer;

// It listens at the routes' address, and gives the port that it got. NULL on failure.
MUST_USE HttpServer *server_start(ConsoleRoutes *routes, uint16_t *port, Error *error);

// It waits for the server's threads, which look up from their sockets only every two seconds.
void server_stop(HttpServer *server);

#endif
