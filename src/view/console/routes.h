// What the console answers to each request. It knows nothing of sockets.
#ifndef THRONG_VIEW_CONSOLE_ROUTES_H
#define THRONG_VIEW_CONSOLE_ROUTES_H

#include "experiment/live/cue_rows.h"
#include "view/console/address.h"
#include "view/console/rate_limit.h"
#include "view/console/shown_session.h"

enum {
    TOKEN_LENGTH = 32,
    MAX_BODY_BYTES = MAX_CUE_TEXT_BYTES,
    // Of requests that give cues:
    POSTS_AT_ONCE = 500,
    POSTS_PER_SECOND = 100
};

typedef enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_TIMEOUT = 408,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_TOO_MANY = 429
} HttpStatus;

typedef struct {
    const char *method, *path;
    const char *query, *host, *origin; // each may be NULL
    Text body;                         // it need not go on once it is over MAX_BODY_BYTES
    bool is_too_large;                 // by its Content-Length
    bool is_cut_short;
    double time; // s, on any steady clock
} HttpRequest;

typedef struct {
    HttpStatus status;
    const char *type;
    const char *header; // one more, with its line ending; may be NULL
    Text body;
} HttpReply;

// Zeroed, but for the address, the token and the lock.
typedef struct {
    ConsoleAddress address;
    char token[TOKEN_LENGTH + 1];
    pthread_mutex_t lock; // for the fields that follow
    ShownSession shown;
    double state_read_at;
    RateLimit posts;
} ConsoleRoutes;

// Whether it has the secret and comes from no other site. It looks at no body.
bool routes_admit(const ConsoleRoutes *routes, const HttpRequest *request);

// Any thread may call it. The caller frees the reply's body.
HttpReply routes_answer(ConsoleRoutes *routes, const HttpRequest *request);

#endif
