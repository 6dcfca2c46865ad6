// A byte that chooses the session, a line each for a request's method, path, query, Host and
// Origin, and then its body: through the console's routes, and on into a live session.
#include "fuzz/support/harness.h"
#include "fuzz/support/mutate.h"
#include "view/console/routes.h"

#include <string.h>

#define TOKEN "0123456789abcdef0123456789abcdef"

// NULL for the third choice.
static LiveSession *open_session(uint8_t choice, Pool *pool)
{
    static const char *const SCENARIOS[] = {
        "[run]\nmodel = audience\n[crowd]\nagents = 12\nbehaviours = rules.csv\n",
        "[run]\nmodel = personality\n[world]\ngeometry = room.wkt\nwaypoint_count = 4\n"
        "[crowd]\nagents = 6\nbehaviours = rules.csv\n"};
    if (choice >= COUNT_OF(SCENARIOS))
        return NULL;
    scratch_write("room.wkt", bytes_of("POLYGON ((0 0, 8 0, 8 8, 0 8, 0 0))"), pool);
    scratch_write("rules.csv",
                  bytes_of("name,when,movement,pose,seconds\nyawn,cue question,stay,yawn,1\n"),
                  pool);
    const LiveSetup setup = {scratch_write("live.ini", bytes_of(SCENARIOS[choice]), pool),
                             .is_rehearsal = true};
    Text notes = {0};
    Error error;
    LiveSession *session = live_open(&setup, &notes, &error);
    EXPECT(session != NULL, "%s", error.message);
    text_free(&notes);
    return session;
}

static HttpRequest take_request(Bytes *bytes, Pool *pool)
{
    const char *lines[5];
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        lines[i] = bytes_take_line(bytes, pool);
    HttpRequest request = {.method = lines[0] != NULL ? lines[0] : "GET",
                           .path = lines[1] != NULL ? lines[1] : "/",
                           .query = lines[2],
                           .host = lines[3],
                           .origin = lines[4]};
    if (bytes->left > 0)
        text_add(&request.body, (const char *)bytes->at, bytes->left);
    return request;
}

// Whatever a user typed, JSON stays one line whose strings are closed.
static HttpStatus answer_and_check(ConsoleRoutes *routes, const HttpRequest *request)
{
    HttpReply reply = routes_answer(routes, request);
    const bool is_json = strcmp(reply.type, "application/json") == 0;
    size_t quotes = 0;
    for (size_t i = 0; is_json && i + 1 < reply.body.length; i++) {
        EXPECT((unsigned char)reply.body.bytes[i] >= ' ', "a control in %s", reply.body.bytes);
        quotes += reply.body.bytes[i] == '"';
    }
    EXPECT(quotes % 2 == 0, "an open string in %s", reply.body.bytes);
    text_free(&reply.body);
    return reply.status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bytes bytes = {data, size};
    Pool pool = {0};
    LiveSession *session = open_session(bytes_choose(&bytes, 3), &pool);
    ConsoleRoutes routes = {.address = {.shown = "127.0.0.1", .is_loopback = true},
                            .token = TOKEN,
                            .lock = PTHREAD_MUTEX_INITIALIZER};
    shown_session_change(&routes.shown, session, "a title");
    HttpRequest request = take_request(&bytes, &pool);
    const HttpStatus status = answer_and_check(&routes, &request);
    EXPECT(status == HTTP_FORBIDDEN || (request.query != NULL && strstr(request.query, TOKEN)),
           "status %d without the token", status);
    if (session != NULL) {
        live_advance(session, 0.5);
        const bool was_given = status == HTTP_OK && strcmp(request.path, "/cues") == 0;
        EXPECT((live_status(session).cue_count > 0) == was_given, "status %d misleads", status);
    }
    answer_and_check(&routes, &(HttpRequest){"GET", "/state", .query = "known=0&token=" TOKEN});
    shown_session_free(&routes.shown);
    live_close(session);
    text_free(&request.body);
    pool_free(&pool);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_text(data, size, room, seed);
}
