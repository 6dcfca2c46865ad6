#include "view/console/console.h"

#include "base/clock.h"
#include "view/console/server.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

// All in seconds. A page that has asked this lately is taken to be open.
static const double WATCHED_WITHIN = 2;
static const double SHORTEST_FAREWELL = 0.3, LONGEST_FAREWELL = 1.5;

enum { NAP_MILLISECONDS = 20 };

struct Console {
    ConsoleRoutes routes;
    HttpServer *server;
    Text url;
};

static bool draw_token(char token[TOKEN_LENGTH + 1], Error *error)
{
    unsigned char bytes[TOKEN_LENGTH / 2];
    if (getrandom(bytes, sizeof bytes, 0) != (ssize_t)sizeof bytes)
        return FAIL(error, FAULT_UNAVAILABLE, "cannot draw a secret: %s", strerror(errno));
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(token + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

static void *stop_and_free(void *context)
{
    Console *console = context;
    if (console->server != NULL)
        server_stop(console->server);
    shown_session_free(&console->routes.shown);
    text_free(&console->url);
    free(console);
    return NULL;
}

Console *console_open(const char *address, Text *notes, Error *error)
{
    Console *console = NEW(Console, 1);
    ConsoleRoutes *routes = &console->routes;
    pthread_mutex_init(&routes->lock, NULL);
    routes->state_read_at = -INFINITY;
    uint16_t port = 0;
    if (console_address_parse(address, &routes->address, error) && draw_token(routes->token, error))
        console->server = server_start(routes, &port, error);
    if (console->server == NULL) {
        error_locate(error, "--console");
        return stop_and_free(console);
    }
    text_print(&console->url, "http://%s:%u/?token=%s", routes->address.shown, port, routes->token);
    if (!routes->address.is_loopback)
        text_print(notes, "the console is open to the network, and its traffic is not encrypted; "
                          "use a network that you trust\n");
    return console;
}

static double state_read_at(Console *console)
{
    pthread_mutex_lock(&console->routes.lock);
    const double time = console->routes.state_read_at;
    pthread_mutex_unlock(&console->routes.lock);
    return time;
}

// An open page then says that the session is over, and has its last cues to save.
static void let_pages_see_the_end(Console *console)
{
    const double end = clock_seconds();
    if (end - state_read_at(console) > WATCHED_WITHIN)
        return;
    for (bool is_seen = false;
         clock_seconds() - end < (is_seen ? SHORTEST_FAREWELL : LONGEST_FAREWELL);) {
        is_seen = state_read_at(console) > end;
        poll(NULL, 0, NAP_MILLISECONDS);
    }
}

void console_close(Console *console)
{
    if (console == NULL)
        return;
    pthread_mutex_lock(&console->routes.lock);
    shown_session_change(&console->routes.shown, NULL, NULL);
    console->routes.shown.is_closing = true;
    pthread_mutex_unlock(&console->routes.lock);
    let_pages_see_the_end(console);
    // The program need not wait for the server, which no longer touches anything but the console.
    pthread_t thread;
    if (pthread_create(&thread, NULL, stop_and_free, console) == 0)
        pthread_detach(thread);
    else
        stop_and_free(console);
}

const char *console_url(const Console *console)
{
    return text_string(&console->url);
}

void console_show(Console *console, LiveSession *session, const char *title)
{
    if (console == NULL)
        return;
    pthread_mutex_lock(&console->routes.lock);
    shown_session_change(&console->routes.shown, session, title);
    pthread_mutex_unlock(&console->routes.lock);
}
