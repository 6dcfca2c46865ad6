#include "base/output.h"
#include "base/shipped.h"
#include "common/progress.h"
#include "crowdview/modes.h"
#include "experiment/study/protocol_read.h"
#include "view/export/gltf.h"
#include "view/vr/vr.h"

#include <stdlib.h>

static bool draw_sheet(const ViewRequest *request, Text *notes, Error *error)
{
    PoseLibrary library;
    const bool ok = poses_load(&library, request->playback.poses, notes, error);
    tool_note(text_string(notes));
    const bool is_drawn = ok && view_pose_sheet(&library, request, error);
    poses_free(&library);
    return is_drawn;
}

static bool write_gltf(Playback *playback, const ViewRequest *request, Error *error)
{
    GltfExported exported;
    Text notes = {0};
    const bool ok =
        gltf_export(playback, (GltfRequest){request->gltf, INT32_MIN, INT32_MAX, GLTF_EVERYTHING},
                    request->progress, &exported, &notes, error);
    tool_note_and_free(&notes);
    return ok;
}

static bool run_mode(Playback *playback, const ViewRequest *request, Error *error)
{
    if (request->gltf != NULL)
        return write_gltf(playback, request, error);
    if (request->png != NULL)
        return view_to_png(playback, request, error);
    if (request->video != NULL)
        return view_to_video(playback, request, error);
    return (request->is_vr ? view_in_vr : view_in_window)(playback, request, error);
}

static bool play(ViewRequest *request, Text *notes, Error *error)
{
    Playback playback;
    ProgressBar bar;
    request->playback.progress = progress_open(&bar, "checking", false);
    bool ok = playback_open(&playback, &request->playback, notes, error);
    progress_close(&bar);
    tool_note(text_string(notes));
    if (ok && request->path.count > 0) {
        playback_repeat_until(&playback, request->path.items[request->path.count - 1].time);
        ok = isnan(request->playback.time) ||
             playback_seek(&playback, request->playback.time, error);
    }
    request->progress =
        progress_open(&bar, request->gltf != NULL ? "writing" : "drawing", request->gltf == NULL);
    ok = ok && run_mode(&playback, request, error);
    progress_close(&bar);
    playback_close(&playback);
    return ok;
}

static bool check_not_protocol(const char *path, const SessionOptions *session, Error *error)
{
    if (path == NULL || session->participant != NULL || session->is_check)
        return true;
    Pool pool = {0};
    Error missed;
    const char *shipped = NULL;
    const bool is_protocol = shipped_stand_in(path, ".ini", &shipped, &pool, &missed) &&
                             protocol_is_in(shipped != NULL ? shipped : path);
    pool_free(&pool);
    return !is_protocol ||
           FAIL(error, FAULT_USAGE,
                "%s is a study's protocol; run it with --participant ID -o DIR, and --vr or "
                "--rehearse if you wish, or look it over with --check",
                path);
}

static bool run(ViewOptions *options, const SessionOptions *session, Error *error)
{
    ViewRequest *request = &options->request;
    if (request->playback.trace == NULL && request->sheet == NULL)
        return FAIL(error, FAULT_USAGE, "TRACE.h5 is missing; `crowdview --help` gives examples");
    if (request->playback.trace != NULL && request->sheet != NULL)
        tool_note("--pose-sheet draws the same poses for any trace, so the trace is not read");
    const char *const files[] = {request->playback.trace,
                                 request->playback.poses,
                                 request->playback.characters,
                                 request->playback.scene,
                                 request->path_file,
                                 request->sounds,
                                 request->png,
                                 request->video,
                                 request->gltf,
                                 request->sheet,
                                 request->head_log,
                                 session->output};
    if (!check_not_protocol(request->playback.trace, session, error) ||
        !session_options_check(session, options, error) ||
        !output_check_names(files, 6, COUNT_OF(files), error))
        return false;
    request->has_tutor_panel = session->has_tutor_panel;
    Text notes = {0};
    bool ok = request->path_file == NULL ||
              camera_path_read(&request->path, request->path_file, &notes, error);
    tool_note_and_free(&notes);
    if (ok && (session->participant != NULL || session->is_check))
        ok = play_study(request, session, error);
    else if (ok && session->is_live)
        ok = play_live(request, session, error);
    else if (ok)
        ok = request->sheet != NULL ? draw_sheet(request, &notes, error)
                                    : play(request, &notes, error);
    free(request->path.items);
    text_free(&notes);
    return ok;
}

static bool view(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        SESSION_OPTIONS, session_options_parse, "[TRACE.h5 | SCENARIO.ini | PROTOCOL.ini]",
        "Replays a trace in a window, in VR, or to a picture, a video or a glTF file. Given a "
        "scenario (.ini) "
        "instead, it simulates the run as it shows it, and with --live you stand in it. Given a "
        "protocol, it leads a participant through a study. In the window, H lists the keys.\v"
        "Examples:\n  crowdview city.h5 --colour group\n"
        "  crowdview city.h5 --png city.png --time 120 --camera follow:7\n"
        "  crowdview city.h5 --video city.mp4 --speed 4 --camera top\n"
        "  crowdview placed.h5 --scene scan.glb\n"
        "  crowdview audience/classroom.ini --live --vr --console 8080 -o talk.h5\n"
        "  crowdview street/protocol.ini --participant P01 -o study --vr"};
    ViewOptions options;
    SessionOptions session = {0};
    const CommonOptions common = tool_parse_offering(OFFER_NO_FORMAT_OR_JOBS, &SYNTAX, argc, argv,
                                                     &session, &VIEW_ARGP, &options);
    options.request.playback.trace = common.operand;
    const bool ok = run(&options, &session, error);
    free((void *)session.assignments.items);
    view_options_free(&options);
    return ok;
}

int main(int argc, char **argv)
{
    static const Command CROWDVIEW = {"crowdview", .run = view};
    return tool_main_single(&CROWDVIEW, argc, argv);
}
