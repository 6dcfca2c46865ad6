// The console's routes, against a crowdview on loopback. tests/console drives its page.
#include "support/testing.h"
#include "view/console/rate_limit.h"

#include <arpa/inet.h>
#include <optional_libraries.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define HEADER "who,what,value,seconds\n"
#define LIVE "crowdview audience/questions.ini --live --headless "

static struct {
    FILE *out;
    pid_t pid; // 0 while there is none
    uint16_t port;
    char token[64];
    Text reply;
} served;

static void start(const char *arguments)
{
    if (!HAS_CIVETWEB)
        skip();
    char line[512];
    snprintf(line, sizeof line,
             "echo $$; exec crowdview %s --live --headless --console 0 "
             "2>notes.txt",
             arguments);
    served.out = popen(line, "r"); // NOLINT(cert-env33-c)
    require(served.out != NULL && fgets(line, sizeof line, served.out) != NULL, "no shell");
    served.pid = (pid_t)strtol(line, NULL, 10);
    require(fgets(line, sizeof line, served.out) != NULL, "%s", shell("cat notes.txt")->out);
    static const char START[] = "http://127.0.0.1:";
    assert_memory_equal(line, START, strlen(START));
    char *rest = NULL;
    served.port = (uint16_t)strtol(line + strlen(START), &rest, 10);
    assert_int_equal(sscanf(rest, "/?token=%63[0-9a-f]", served.token), 1);
    assert_int_equal(strlen(served.token), 32);
}

static int stop(void **state)
{
    text_free(&served.reply);
    if (served.pid == 0)
        return 0;
    kill(served.pid, SIGTERM);
    served.pid = 0;
    return WEXITSTATUS(pclose(served.out)) == 75 ? 0 : -1;
}

static int call(const char *text)
{
    const struct sockaddr_in place = {.sin_family = AF_INET,
                                      .sin_port = htons(served.port),
                                      .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int line = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    require(line >= 0 && connect(line, (const struct sockaddr *)&place, sizeof place) == 0,
            "cannot connect");
    assert_int_equal(send(line, text, strlen(text), MSG_NOSIGNAL), strlen(text));
    return line;
}

// Gives the status, and leaves the whole reply in `served.reply`.
static int hear(int line)
{
    char piece[4096];
    text_free(&served.reply);
    for (ssize_t count = 0; (count = read(line, piece, sizeof piece)) > 0;)
        text_add(&served.reply, piece, (size_t)count);
    close(line);
    require(served.reply.length > 12, "no reply");
    return (int)strtol(served.reply.bytes + strlen("HTTP/1.1"), NULL, 10);
}

// The token is added to a target that ends with "=".
static int ask(const char *method_and_target, const char *headers, const char *body)
{
    Text text = {0};
    text_print(&text, "%s%s HTTP/1.1\r\n%s%sContent-Length: %zu\r\n\r\n%s", method_and_target,
               method_and_target[strlen(method_and_target) - 1] == '=' ? served.token : "",
               strstr(headers, "Host:") != NULL ? "" : "Host: 127.0.0.1:8080\r\n", headers,
               strlen(body), body);
    const int line = call(text.bytes);
    text_free(&text);
    return hear(line);
}

static int post(const char *body)
{
    return ask("POST /cues?token=", "Content-Type: application/x-www-form-urlencoded\r\n", body);
}

static const char *get(const char *target)
{
    assert_int_equal(ask(target, "", ""), 200);
    return strstr(served.reply.bytes, "\r\n\r\n") + 4;
}

static const char *wait_for_state(const char *part)
{
    for (int tries = 0; tries < 2000 && !strstr(get("GET /state?token="), part); tries++)
        poll(NULL, 0, 30);
    assert_mentions(served.reply.bytes, part);
    return served.reply.bytes;
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++)
        count++;
    return count;
}

static void it_refuses_strangers(void **state)
{
    start("audience/questions.ini");
    static const char *const FOREIGN[] = {
        "Origin: http://example.org\r\n",
        "Origin: null\r\n",
        "Origin: http://127.0.0.1:8081\r\n",
        "Origin: https://127.0.0.1:8080\r\n",
        "Host: 127.0.0.1.example.org\r\n",
        "Host: example.org:8080\r\nOrigin: http://example.org:8080\r\n"};
    for (size_t i = 0; i < COUNT_OF(FOREIGN); i++) {
        assert_int_equal(ask("POST /cues?token=", FOREIGN[i], HEADER "all,note,no,\n"), 403);
        assert_int_equal(ask("GET /?token=", FOREIGN[i], ""), 403);
    }
    static const char *const TOKENLESS[] = {
        "GET /",         "GET /main.js", "GET /state?mytoken=", "GET /state?token=&a",
        "OPTIONS /cues", "GET /nothing"};
    for (size_t i = 0; i < COUNT_OF(TOKENLESS); i++)
        assert_int_equal(ask(TOKENLESS[i], "", ""), 403);
    served.token[31] ^= 1;
    assert_int_equal(post(HEADER "all,note,no,\n"), 403);
    served.token[31] ^= 1;
    assert_int_equal(ask("GET /notes.txt?token=", "", ""), 404);
    assert_int_equal(ask("GET /cues?token=", "", ""), 405);
    assert_mentions(get("GET /?token="), served.token);
    assert_mentions(served.reply.bytes, "Content-Security-Policy: default-src 'none';");
    assert_mentions(served.reply.bytes, "Cache-Control: no-store");
    assert_mentions(served.reply.bytes, "Referrer-Policy: no-referrer");
    assert_int_equal(ask("POST /cues?token=", "Host: localhost:9\r\nOrigin: http://localhost:9\r\n",
                         HEADER "all,note,yes,\n"),
                     200);
    wait_for_state("\"cue_count\":1,");

    char command[128];
    snprintf(command, sizeof command, LIVE "-o taken.h5 --console %u", served.port);
    assert_refused(69, command, "the port is in use");
    assert_int_not_equal(shell("ls -d taken.h5*")->status, 0);
    assert_refused(64, LIVE "--console 65536", "is not PORT or HOST:PORT");
    assert_mentions(shell("cat notes.txt")->out, served.token);
}

static void it_keeps_its_limits(void **state)
{
    start("audience/questions.ini");
    int idle[40];
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        idle[i] = call(i % 2 ? "" : "POST /cues HTTP/1.1\r\nContent-Length: 9\r\n\r\nw");
    assert_int_equal(post(HEADER "all,attitude,bored,\nall,attitude,borde,\n"), 400);
    assert_mentions(served.reply.bytes, "'bored'");
    assert_int_equal(post(HEADER "30,attitude,bored,\n"), 400); // the visitor
    assert_int_equal(post(""), 400);
    assert_int_equal(ask("POST /cues?session=2&token=", "", HEADER "all,note,late,\n"), 409);
    Text text = {0};
    text_print(&text, HEADER "all,note,%*s,\n", 1 << 18, "long");
    assert_int_equal(post(text.bytes), 413);
    text_free(&text);
    text_print(&text,
               "POST /cues?token=%s HTTP/1.0\r\nContent-Length: 99\r\n\r\n" HEADER "1,note,a",
               served.token);
    const int halved = call(text.bytes);
    shutdown(halved, SHUT_WR);
    assert_int_equal(hear(halved), 408);
    text_free(&text);
    for (int i = 0; i < 100; i++)
        assert_int_equal(post(HEADER "all,note,quick,\n"), 200);
    wait_for_state("\"cue_count\":100,");
    assert_int_equal(stop(state), 0);
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        close(idle[i]);
}

static int admitted_of_1000(RateLimit *limit, double time)
{
    int count = 0;
    for (int i = 0; i < 1000; i++)
        count += rate_limit_admit(limit, time, 500, 100);
    return count;
}

static void the_rate_allows_a_burst_and_recovers(void **state)
{
    RateLimit limit = {0};
    assert_int_equal(admitted_of_1000(&limit, 10), 500);
    assert_int_equal(admitted_of_1000(&limit, 9), 0);
    assert_int_equal(admitted_of_1000(&limit, 10.5), 50);
    assert_int_equal(admitted_of_1000(&limit, 3600), 500);
}

// Saves the timeline, ends the session, and plays the scenario again with it, for as long.
static void check_replay(const char *arguments, const char *key, void **state)
{
    write_file("saved.csv", "%s", get("GET /timeline?token="));
    assert_int_equal(stop(state), 0);
    const Printed *live = shell("crowdrun verify t.h5 && crowdrun info t.h5 --format csv");
    require(live->status == 0, "%s", live->err);
    const double duration = number_of(live, "simulated_time");
    char hash[32];
    snprintf(hash, sizeof hash, "%s", words_of(live, "state_hash"));
    assert_int_equal(shell("crowdrun info t.h5 --input live.path >path.csv && rm t.h5")->status, 0);
#define AGAIN "%s --set visitor.path=path.csv --set run.duration=%g"
    assert_string_equal(
        words_of(run_ok(AGAIN " --set %s=saved.csv", arguments, duration, key), "state_hash"),
        hash);
    assert_string_not_equal(words_of(run_ok(AGAIN, arguments, duration), "state_hash"), hash);
}

static void an_audience_is_shown_changed_and_played_again(void **state)
{
#define CLASS "audience/questions.ini --set audience.timeline=own.csv"
    write_file("own.csv", "at;target;what;value\n0,1;row 5;valence;-0,5\n0;row 4;attitude;bored\n");
    start(CLASS " -o t.h5");
    assert_mentions(get("GET /plan?token="), "\"cues\":[\"question\"],\"rules\":[\"raise_hand\",");
    assert_int_equal(post(HEADER "row 2,attitude,critical,0.2\n0-2,arousal,-1,\n"
                                 "4,rule,raise_hand,600\nall,note,\"=1, \"\"é\"\"\",\n"),
                     200);
    const char *shown = wait_for_state("\"action\":\"raise_hand\",\"state\":\"raise_hand\"");
    // Six seats a metre apart, whose first row is 2 m from the speaker.
    assert_mentions(shown, "{\"id\":0,\"x\":-2.5,\"y\":2,\"heading\":-39,");
    assert_mentions(shown, "\"visitor\":{\"id\":30,\"x\":0,\"y\":0,\"heading\":90,");
    assert_int_equal(count_of(shown, "\"id\":"), 31);
    assert_int_equal(count_of(shown, "\"row\":5}"), 6);
    wait_for_state("\"cue_count\":4,");
    assert_int_equal(count_of(get("GET /state?known=3&token="), "\\u000a"), 1);
    assert_mentions(get("GET /timeline?planned=0&token="), ",all,note,\"'=1, \"\"é\"\"\",\n");
    assert_null(strstr(served.reply.bytes, "row 5"));
    check_replay(CLASS, "audience.timeline", state);
}

static void the_city_is_changed_and_played_again(void **state)
{
    start("personality/alarm.ini -o t.h5");
    assert_int_equal(post(HEADER "0-49,rule,hail,600\nall,cue,alarm,\n"), 200);
    const char *shown = wait_for_state("\"state\":\"flee\"");
    assert_int_equal(count_of(shown, "\"row\":null"), 100);
    assert_null(strstr(shown, "undefined"));
    wait_for_state("\"cue_count\":2,");
    check_replay("personality/alarm.ini", "crowd.timeline", state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(it_refuses_strangers, stop),
        cmocka_unit_test_teardown(it_keeps_its_limits, stop),
        cmocka_unit_test(the_rate_allows_a_burst_and_recovers),
        cmocka_unit_test_teardown(an_audience_is_shown_changed_and_played_again, stop),
        cmocka_unit_test_teardown(the_city_is_changed_and_played_again, stop),
    };
    return RUN_TESTS(tests);
}
