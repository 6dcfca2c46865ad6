#include "view/console/server.h"

#include <optional_libraries.h>

#if HAS_CIVETWEB

#include "base/clock.h"
#include "base/maths.h"

#include <civetweb.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <strings.h>

// A connection has a thread to itself, for one request. Its header and its body have two seconds
// each, so that those who send nothing soon make way.
#define THREADS "128"
#define PATIENCE_MILLISECONDS "2000"
static const double PATIENCE = 2; // s

enum { PIECE_BYTES = 4096, REPLY_PIECE_BYTES = 1 << 16 };

#define FIXED_HEADERS                                                                              \
    "Connection: close\r\n"                                                                        \
    "Cache-Control: no-store\r\n"                                                                  \
    "Referrer-Policy: no-referrer\r\n"                                                             \
    "X-Content-Type-Options: nosniff\r\n"                                                          \
    "Cross-Origin-Resource-Policy: same-origin\r\n"                                                \
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "           \
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "                     \
    "frame-ancestors 'none'\r\n"

// Returns whether it came to the end in time. With no `body`, the bytes are dropped. mg_read waits
// for a whole piece as long as bytes trickle in, so pieces are single bytes until a sender who has
// the secret has shown some haste.
static bool read_body(struct mg_connection *connection, bool is_admitted, Text *body)
{
    char piece[PIECE_BYTES];
    const double deadline = clock_seconds() + PATIENCE;
    size_t total = 0;
    while (clock_seconds() < deadline && (body == NULL || total <= MAX_BODY_BYTES)) {
        const int count =
            mg_read(connection, piece, is_admitted && total >= PIECE_BYTES ? PIECE_BYTES : 1);
        if (count <= 0) {
            const long long announced = mg_get_request_info(connection)->content_length;
            return count == 0 && (announced < 0 || (size_t)announced == total);
        }
        total += (size_t)count;
        if (body != NULL)
            text_add(body, piece, (size_t)count);
    }
    return false;
}

static void send_reply(struct mg_connection *connection, const HttpReply *reply, bool has_body)
{
    bool ok =
        mg_printf(connection,
                  "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n" FIXED_HEADERS
                  "%s\r\n",
                  (int)reply->status, mg_get_response_code_text(NULL, (int)reply->status),
                  reply->type, reply->body.length, reply->header != NULL ? reply->header : "") > 0;
    // Each piece has its own time limit, so a large crowd gets through a weak network.
    for (size_t sent = 0; ok && has_body && sent < reply->body.length; sent += REPLY_PIECE_BYTES) {
        const size_t size = min_size(reply->body.length - sent, REPLY_PIECE_BYTES);
        ok = mg_write(connection, reply->body.bytes + sent, size) == (int)size;
    }
}

// It answers every request, so civetweb never looks for a file.
static int serve(struct mg_connection *connection)
{
    const struct mg_request_info *info = mg_get_request_info(connection);
    ConsoleRoutes *routes = info->user_data;
    HttpRequest request = {.method = info->request_method,
                           .path = info->local_uri,
                           .query = info->query_string,
                           .host = mg_get_header(connection, "Host"),
                           .origin = mg_get_header(connection, "Origin"),
                           .is_too_large = info->content_length > MAX_BODY_BYTES};
    // Else civetweb would read the rest of a body, however slowly it came.
    mg_disable_connection_keep_alive(connection);
    const bool is_admitted = routes_admit(routes, &request);
    const bool has_body =
        info->content_length > 0 || mg_get_header(connection, "Transfer-Encoding") != NULL;
    const bool wants_body = has_body && is_admitted && !request.is_too_large;
    const char *expectation = mg_get_header(connection, "Expect");
    if (wants_body && expectation != NULL && strcasecmp(expectation, "100-continue") == 0)
        mg_printf(connection, "HTTP/1.1 100 Continue\r\n\r\n");
    request.is_cut_short = wants_body && !read_body(connection, true, &request.body);
    request.time = clock_seconds();
    HttpReply reply = routes_answer(routes, &request);
    send_reply(connection, &reply, strcmp(request.method, "HEAD") != 0);
    // Closing on a client who is still sending would hide the refusal behind a broken pipe.
    if (has_body && (!wants_body || reply.status == HTTP_TOO_LARGE))
        read_body(connection, is_admitted, NULL);
    text_free(&request.body);
    text_free(&reply.body);
    return (int)reply.status;
}

typedef struct {
    struct mg_connection *connection;
    int status;
} ServedRequest;

static void *serve_in_thread(void *context)
{
    ServedRequest *served = context;
    served->status = serve(served->connection);
    return NULL;
}

// civetweb's own threads have stacks of about 100 kB, which reading a table can overrun.
static int serve_on_whole_stack(struct mg_connection *connection)
{
    enum { HTTP_OVERLOADED = 503 };
    ServedRequest served = {connection, HTTP_OVERLOADED};
    pthread_t thread;
    if (pthread_create(&thread, NULL, serve_in_thread, &served) == 0)
        pthread_join(thread, NULL);
    else
        mg_send_http_error(connection, HTTP_OVERLOADED, "too many requests at once; try again");
    return served.status;
}

// civetweb tells why it cannot listen only through its log, on the thread that starts it.
static _Thread_local int first_failure;

static int note_failure(const struct mg_connection *connection, const char *message)
{
    (void)connection;
    static const int KNOWN[] = {EADDRINUSE, EACCES, EADDRNOTAVAIL};
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (first_failure == 0 && strstr(message, strerror(KNOWN[i])) != NULL)
            first_failure = KNOWN[i];
    }
    return 1;
}

static const char *failure_in_words(int failure)
{
    switch (failure) {
    case EADDRINUSE:
        return "the port is in use; choose another, or 0 for a free one";
    case EACCES:
        return "this user may not take that port; choose one from 1024 up";
    case EADDRNOTAVAIL:
        return "that is not an address of this machine; give one that is, or 0.0.0.0 for all";
    default:
        return "civetweb could not start; try 127.0.0.1 and the port 0";
    }
}

HttpServer *server_start(ConsoleRoutes *routes, uint16_t *port, Error *error)
{
    char place[HOST_SIZE + 8];
    snprintf(place, sizeof place, "%s:%u", routes->address.listening, routes->address.port);
    const char *options[][2] = {{"listening_ports", place},
                                {"num_threads", THREADS},
                                {"request_timeout_ms", PATIENCE_MILLISECONDS},
                                {"tcp_nodelay", "1"},
                                {NULL, NULL}};
    const struct mg_callbacks callbacks = {.begin_request = serve_on_whole_stack,
                                           .log_message = note_failure};
    // The threads inherit the mask, and so leave an interrupt to those that watch for it.
    sigset_t blocked;
    sigset_t before;
    sigemptyset(&blocked);
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        sigaddset(&blocked, SIGNALS[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    first_failure = 0;
    HttpServer *server = mg_start(&callbacks, routes, (const char **)options);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    struct mg_server_port taken;
    if (server != NULL && mg_get_server_ports(server, 1, &taken) == 1) {
        *port = (uint16_t)taken.port;
        return server;
    }
    mg_stop(server);
    error_set(error, FAULT_UNAVAILABLE, "cannot listen on %s: %s", place,
              failure_in_words(first_failure));
    return NULL;
}

void server_stop(HttpServer *server)
{
    mg_stop(server);
}

#else

HttpServer *server_start(ConsoleRoutes *routes, uint16_t *port, Error *error)
{
    *port = routes->address.port;
    error_set(error, FAULT_UNAVAILABLE,
              "this crowdview was built without civetweb; install libcivetweb-dev, and build it "
              "again");
    return NULL;
}

void server_stop(HttpServer *server)
{
    (void)server;
}

#endif
