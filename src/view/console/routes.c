#include "view/console/routes.h"

#include "base/json.h"
#include "base/number.h"
#include "view/console/page.h"
#include "view/console/plan.h"
#include "view/export/glb.h"

#include <strings.h>

#define JSON_TYPE "application/json"

// Its start is NULL if the query lacks it. None of our values needs escapes.
static Slice query_value(const char *query, const char *name)
{
    const size_t length = strlen(name);
    for (const char *at = query; at != NULL && *at != '\0'; at += strspn(at, "&")) {
        const size_t span = strcspn(at, "&");
        if (strncmp(at, name, length) == 0 && at[length] == '=')
            return (Slice){at + length + 1, span - length - 1};
        at += span;
    }
    return (Slice){NULL, 0};
}

static uint64_t query_number(const char *query, const char *name, uint64_t otherwise)
{
    const Slice value = query_value(query, name);
    char digits[24] = "";
    uint64_t number = 0;
    if (value.start != NULL && value.length < sizeof digits)
        memcpy(digits, value.start, value.length);
    return number_parse_unsigned(digits, &number) ? number : otherwise;
}

// It takes as long however many characters are right.
static bool is_secret(const char *token, Slice offered)
{
    if (offered.length != TOKEN_LENGTH)
        return false;
    volatile int difference = 0;
    for (size_t i = 0; i < TOKEN_LENGTH; i++)
        difference |= token[i] ^ offered.start[i];
    return difference == 0;
}

// NULL if nothing speaks against it.
static const char *objection(const ConsoleRoutes *routes, const HttpRequest *request)
{
    static const char SCHEME[] = "http://";
    if (!is_secret(routes->token, query_value(request->query, "token")))
        return "the token is missing or wrong; use the whole address that crowdview printed";
    if (routes->address.is_loopback && request->host != NULL &&
        !console_address_is_own(&routes->address, request->host))
        return "the console does not answer to this host name; use the address that crowdview "
               "printed";
    if (request->origin != NULL &&
        (request->host == NULL || strncasecmp(request->origin, SCHEME, strlen(SCHEME)) != 0 ||
         strcasecmp(request->origin + strlen(SCHEME), request->host) != 0))
        return "the console does not answer pages from another origin";
    return NULL;
}

bool routes_admit(const ConsoleRoutes *routes, const HttpRequest *request)
{
    return objection(routes, request) == NULL;
}

static HttpReply refusal(HttpStatus status, const char *message)
{
    HttpReply reply = {.status = status, .type = JSON_TYPE};
    text_print(&reply.body, "{\"error\":");
    json_add_string(&reply.body, message);
    text_print(&reply.body, "}\n");
    return reply;
}

static HttpReply get_state(ConsoleRoutes *routes, const HttpRequest *request)
{
    HttpReply reply = {.status = HTTP_OK, .type = JSON_TYPE};
    routes->state_read_at = request->time;
    shown_session_print_state(&routes->shown, query_number(request->query, "known", UINT64_MAX),
                              &reply.body);
    return reply;
}

static HttpReply get_plan(ConsoleRoutes *routes, const HttpRequest *request)
{
    (void)request;
    const ShownSession *shown = &routes->shown;
    if (shown->session == NULL)
        return refusal(HTTP_CONFLICT, "no session is running");
    HttpReply reply = {.status = HTTP_OK, .type = JSON_TYPE};
    text_print(&reply.body, "{\"session\":%llu,\"planned\":", (unsigned long long)shown->number);
    json_add_string(&reply.body, text_string(&shown->planned));
    console_plan_print(live_scenario(shown->session), &reply.body);
    text_print(&reply.body, "}\n");
    return reply;
}

static HttpReply get_timeline(ConsoleRoutes *routes, const HttpRequest *request)
{
    HttpReply reply = {.status = HTTP_OK,
                       .type = "text/csv; charset=utf-8",
                       .header = "Content-Disposition: attachment; filename=\"timeline.csv\"\r\n"};
    shown_session_print_timeline(&routes->shown, query_number(request->query, "planned", 1) != 0,
                                 &reply.body);
    return reply;
}

static HttpReply refuse_rate(void)
{
    Error error;
    error_set(&error, FAULT_INCOMPLETE,
              "the limit is %d requests at once, and then %d a second; put several rows in one",
              POSTS_AT_ONCE, POSTS_PER_SECOND);
    HttpReply reply = refusal(HTTP_TOO_MANY, error.message);
    reply.header = "Retry-After: 1\r\n";
    return reply;
}

static HttpReply post_cues(ConsoleRoutes *routes, const HttpRequest *request)
{
    const ShownSession *shown = &routes->shown;
    const char *text = text_string(&request->body);
    Error error;
    if (request->is_too_large || request->body.length > MAX_BODY_BYTES) {
        error_set(&error, FAULT_DATA, "the cues have over %d bytes, which is the limit; send fewer",
                  MAX_BODY_BYTES);
        return refusal(HTTP_TOO_LARGE, error.message);
    }
    if (request->is_cut_short)
        return refusal(HTTP_TIMEOUT, "the cues did not arrive whole in time; send them again");
    if (!rate_limit_admit(&routes->posts, request->time, POSTS_AT_ONCE, POSTS_PER_SECOND))
        return refuse_rate();
    if (strlen(text) != request->body.length)
        return refusal(HTTP_BAD_REQUEST, "the cues hold a zero byte; send them as CSV in UTF-8");
    if (shown->session == NULL)
        return refusal(HTTP_CONFLICT, "no session is running");
    if (query_number(request->query, "session", shown->number) != shown->number)
        return refusal(HTTP_CONFLICT, "that session has ended, and another has begun");
    if (!live_give_cues(shown->session, text, &error))
        return refusal(error.fault == FAULT_INCOMPLETE ? HTTP_CONFLICT : HTTP_BAD_REQUEST,
                       error.message);
    HttpReply reply = {.status = HTTP_OK, .type = JSON_TYPE};
    text_print(&reply.body, "{\"ok\":true,\"time\":");
    json_add_hundredths(&reply.body, live_status(shown->session).time, '}');
    text_print(&reply.body, "\n");
    return reply;
}

typedef struct {
    const char *path;
    bool is_post;
    HttpReply (*answer)(ConsoleRoutes *routes, const HttpRequest *request); // with the lock held
} HttpRoute;

static const HttpRoute *route_find(const char *path)
{
    static const HttpRoute ROUTES[] = {{"/state", false, get_state},
                                       {"/plan", false, get_plan},
                                       {"/timeline", false, get_timeline},
                                       {"/cues", true, post_cues}};
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++) {
        if (strcmp(ROUTES[i].path, path) == 0)
            return &ROUTES[i];
    }
    return NULL;
}

HttpReply routes_answer(ConsoleRoutes *routes, const HttpRequest *request)
{
    const char *against = objection(routes, request);
    if (against != NULL)
        return refusal(HTTP_FORBIDDEN, against);
    const HttpRoute *route = route_find(request->path);
    const PageFile *file = page_file_find(request->path);
    if (route == NULL && file == NULL)
        return refusal(HTTP_NOT_FOUND, "the console has /, /state, /plan, /timeline and /cues");
    const bool wants_post = route != NULL && route->is_post;
    const bool is_get = strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;
    HttpReply reply = {.status = HTTP_OK};
    if (wants_post ? strcmp(request->method, "POST") != 0 : !is_get) {
        reply = refusal(HTTP_WRONG_METHOD, wants_post ? "use POST here" : "use GET here");
        reply.header = wants_post ? "Allow: POST\r\n" : "Allow: GET, HEAD\r\n";
    } else if (route != NULL) {
        pthread_mutex_lock(&routes->lock);
        reply = route->answer(routes, request);
        pthread_mutex_unlock(&routes->lock);
    } else {
        reply.type = file->type;
        page_file_print(file, routes->token, &reply.body);
    }
    return reply;
}
