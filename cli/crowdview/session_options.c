#include "crowdview/session_options.h"

#include <string.h>

enum {
    OPTION_LIVE = 0x200,
    OPTION_HEADLESS,
    OPTION_CONSOLE,
    OPTION_TUTOR_PANEL,
    OPTION_SET,
    OPTION_PARTICIPANT,
    OPTION_REHEARSE,
    OPTION_CHECK
};

const struct argp_option SESSION_OPTIONS[] = {
    {"live", OPTION_LIVE, NULL, 0, "Stand in the scenario as it runs, in real time", 0},
    {"output", 'o', "PATH", 0, "The trace of a live session, or the folder of a study", 0},
    {"headless", OPTION_HEADLESS, NULL, 0, "With --live, keep real time with no display", 0},
    {"console", OPTION_CONSOLE, "[HOST:]PORT", 0,
     "Serve the tutor's console, on 127.0.0.1 unless HOST is given; the port 0 takes a free one",
     0},
    {"tutor-panel", OPTION_TUTOR_PANEL, NULL, 0,
     "With --live --vr, start with the tutor's panel open", 0},
    {"set", OPTION_SET, "SECTION.KEY=VALUE", 0,
     "Change a setting of a live scenario, or of all a study's. May be repeated", 0},
    {"participant", OPTION_PARTICIPANT, "ID", 0, "Lead this participant through a protocol", 0},
    {"rehearse", OPTION_REHEARSE, NULL, 0,
     "With --participant, play a scripted one as fast as possible, with no display", 0},
    {"check", OPTION_CHECK, NULL, 0,
     "Find the faults of a protocol, and print its orders and its expected length", 0},
    {0},
};

error_t session_options_parse(int key, char *value, struct argp_state *state)
{
    SessionOptions *session = state->input;
    switch (key) {
    case OPTION_LIVE:
        session->is_live = true;
        return 0;
    case 'o':
        session->output = value;
        return 0;
    case OPTION_HEADLESS:
        session->is_headless = true;
        return 0;
    case OPTION_CONSOLE:
        session->console = value;
        return 0;
    case OPTION_TUTOR_PANEL:
        session->has_tutor_panel = true;
        return 0;
    case OPTION_SET:
        LIST_PUSH(session->assignments, value);
        return 0;
    case OPTION_PARTICIPANT:
        session->participant = value;
        return 0;
    case OPTION_REHEARSE:
        session->is_rehearsal = true;
        return 0;
    case OPTION_CHECK:
        session->is_check = true;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

// The first of the viewer's options that was given and is among `names`, or NULL.
static const char *given_among(const ViewOptions *view, const char *const *names)
{
    for (; *names != NULL; names++) {
        for (size_t i = 0; i < view->given.count; i++) {
            const char *given = view->given.items[i];
            if (strcspn(given, "=") == strlen(*names) &&
                strncmp(given, *names, strlen(*names)) == 0)
                return *names;
        }
    }
    return NULL;
}

bool session_options_check(const SessionOptions *session, const ViewOptions *view, Error *error)
{
    static const char *const OF_REPLAYS[] = {"--png",  "--video", "--gltf", "--pose-sheet",
                                             "--time", "--speed", NULL};
    const ViewRequest *request = &view->request;
    const bool is_study = session->participant != NULL || session->is_check;
    const bool is_session = session->is_live || is_study;
    const struct {
        bool is_wrong;
        const char *message;
    } faults[] = {
        {session->is_live && is_study, "a study is live already, so leave out --live"},
        {session->is_rehearsal && session->participant == NULL,
         "--rehearse needs --participant ID"},
        {session->is_headless && !session->is_live,
         "--headless needs --live; a study has --rehearse"},
        {(session->is_headless || session->is_rehearsal) && request->is_vr,
         "--vr needs a display, so it does not go with --headless or --rehearse"},
        {session->has_tutor_panel && !(session->is_live && request->is_vr),
         "--tutor-panel needs --live and --vr"},
        {is_study && !session->is_check && session->output == NULL,
         "--participant needs the study's folder, as -o DIR"},
        {is_study && request->head_log != NULL,
         "a study keeps a head log of each trial, so leave out --head-log"},
        {!is_session && session->output != NULL,
         "-o needs --live or --participant; for a picture, use --png"},
        {!is_session && session->console != NULL, "--console needs --live or --participant"},
        {!is_session && session->assignments.count > 0, "--set needs --live or --participant"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        if (faults[i].is_wrong)
            return FAIL(error, FAULT_USAGE, "%s", faults[i].message);
    }
    const char *of_replays = is_session ? given_among(view, OF_REPLAYS) : NULL;
    return of_replays == NULL ||
           FAIL(error, FAULT_USAGE,
                "%s does not apply to a live session; use it on the session's trace", of_replays);
}
