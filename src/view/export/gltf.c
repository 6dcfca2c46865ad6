#include "view/export/gltf.h"

#include "base/json.h"
#include "base/number.h"
#include "view/export/glb_person.h"
#include "view/export/glb_scan.h"
#include "view/export/glb_scenery.h"

#include <stdlib.h>

static const double LEAST_POSE_RATE = 10; // a second; fewer would not show a stride
static const double NEAR_ORIGIN = 10000;  // m, within which a float holds millimetres

typedef struct {
    Playback *playback;
    int64_t first, last; // frames
    double per_frame;    // samples
    Vec3 offset;         // from the local coordinates to the file's, with z up
    GlbPerson **people;  // by agent; NULL until seen
    LIST(uint32_t) seen; // their agents
} GltfExport;

static bool choose_frames(GltfExport *job, GltfRequest request, Error *error)
{
    const Replay *replay = &job->playback->replay;
    const int64_t first = replay->info.first_frame;
    const int64_t last =
        first + (replay->is_looped ? llround(LOOP_SECONDS * replay->info.header.fps)
                                   : (int64_t)replay->info.frame_count - 1);
    job->first = request.first_frame > first ? request.first_frame : first;
    job->last = request.last_frame < last ? request.last_frame : last;
    job->per_frame = ceil(LEAST_POSE_RATE / replay->info.header.fps - 1e-6);
    job->per_frame = fmax(job->per_frame, 1);
    return job->first <= job->last ||
           FAIL(error, FAULT_DATA, "%s has the frames %lld to %lld; give --frames within them",
                replay->path, (long long)first, (long long)last);
}

// Counts the people in a few of the frames, so as to refuse before the work begins.
static bool check_size(const GltfExport *job, Error *error)
{
    enum { PROBES = 64 };
    Replay *replay = &job->playback->replay;
    const double frames = (double)(job->last - job->first);
    double sum = 0;
    uint32_t most = 1;
    for (int i = 0; i < PROBES; i++) {
        const double frame = (double)job->first + round(frames * i / (PROBES - 1));
        if (!replay_seek(replay, frame / replay->info.header.fps, error))
            return false;
        sum += max_u32(replay->count, 1);
        most = max_u32(most, replay->count);
    }
    if (most > MAX_GLTF_PEOPLE)
        return FAIL(error, FAULT_DATA,
                    "%s: %u people are there at once, and a glTF export takes %d; choose a quieter "
                    "time with --frames, or run a smaller crowd",
                    replay->path, most, MAX_GLTF_PEOPLE);
    const double poses = sum / PROBES * frames * job->per_frame;
    return poses <= MAX_GLTF_POSES ||
           FAIL(error, FAULT_DATA,
                "%s: these frames need about %.0f poses, and a glTF export takes %d; export a "
                "part, such as --frames %lld:%.0f",
                replay->path, poses, MAX_GLTF_POSES, (long long)job->first,
                (double)job->first + floor(0.9 * MAX_GLTF_POSES / (most * job->per_frame)));
}

static bool record_sample(GltfExport *job, float seconds, Error *error)
{
    const Playback *playback = job->playback;
    const Replay *replay = &playback->replay;
    for (uint32_t i = 0; i < replay->count; i++) {
        const AgentSample *sample = &replay->agent_samples[i];
        if (job->people[sample->agent] == NULL) {
            if (job->seen.count == MAX_GLTF_PEOPLE)
                return FAIL(error, FAULT_DATA,
                            "%s: a glTF export takes %d people, and more have come by frame %.0f; "
                            "end before that with --frames",
                            replay->path, MAX_GLTF_PEOPLE,
                            floor(replay->time * replay->info.header.fps));
            job->people[sample->agent] = NEW(GlbPerson, 1);
            LIST_PUSH(job->seen, sample->agent);
        }
        glb_person_record(job->people[sample->agent], seconds,
                          (PersonMoment){&playback->animator.figures[i],
                                         playback_feet(playback, sample), sample->heading,
                                         job->offset, replay->is_looped});
    }
    for (size_t i = 0; i < job->seen.count; i++) {
        if (replay_agent_sample(replay, job->seen.items[i]) == NULL)
            glb_person_hide(job->people[job->seen.items[i]], seconds);
    }
    return true;
}

static bool add_people(GltfExport *job, Glb *glb, Progress progress, Error *error)
{
    const TraceHeader *header = &job->playback->replay.info.header;
    const uint64_t last = (uint64_t)((double)(job->last - job->first) * job->per_frame);
    for (uint64_t i = 0; i <= last; i++) {
        const double frames = (double)i / job->per_frame;
        if (!playback_seek(job->playback, ((double)job->first + frames) / header->fps, error) ||
            !record_sample(job, (float)(frames / header->fps), error))
            return false;
        progress_report(progress, 0.8 * (double)i / (double)(last + 1));
    }
    if (job->seen.count == 0)
        return true;
    GlbBody body = glb_body_create();
    const uint32_t face = glb_body_face(&body, glb);
    for (uint32_t agent = 0; agent < header->agent_count; agent++) {
        if (job->people[agent] != NULL)
            glb_add_person(glb, job->people[agent], header->ids[agent], &body, face);
        progress_report(progress, 0.8 + 0.2 * agent / header->agent_count);
    }
    glb_body_free(&body);
    return true;
}

static Point origin_of(const SceneMesh *scene)
{
    const Point low = point_from_local(scene->floor.low, scene->origin);
    const Point high = point_from_local(scene->floor.high, scene->origin);
    const Point gap = {fmax(fmax(low.x, -high.x), 0), fmax(fmax(low.y, -high.y), 0)};
    return gap.x * gap.x + gap.y * gap.y <= NEAR_ORIGIN * NEAR_ORIGIN ? (Point){0, 0}
                                                                      : scene->origin;
}

static Text extras_of(const GltfExport *job, Point origin)
{
    const TraceHeader *header = &job->playback->replay.info.header;
    Text out = {0};
    text_print(&out,
               "\"origin\":[%s,%s],\"first_frame\":%lld,\"last_frame\":%lld,\"fps\":%s,\"model\":",
               number_exact(origin.x).text, number_exact(origin.y).text, (long long)job->first,
               (long long)job->last, number_exact(header->fps).text);
    json_add_string(&out, header->model);
    return out;
}

bool gltf_export(Playback *playback, GltfRequest request, Progress progress, GltfExported *exported,
                 Text *notes, Error *error)
{
    const SceneMesh *scene = &playback->scene;
    const Point origin = origin_of(scene);
    GltfExport job = {playback,
                      .offset = vec3_at(point_to_local(scene->origin, origin), scene->ground)};
    const bool has_people = request.contents != GLTF_SCENERY;
    if (!choose_frames(&job, request, error) || (has_people && !check_size(&job, error)))
        return false;
    job.people = NEW(GlbPerson *, playback->replay.info.header.agent_count);
    Glb glb;
    glb_start(&glb);
    if (request.contents != GLTF_PEOPLE && scene_is_guessed(scene))
        glb_add_scenery(&glb, scene, job.offset);
    else if (request.contents != GLTF_PEOPLE)
        glb_add_own_scene(&glb, scene, job.offset, notes);
    bool ok = !has_people || add_people(&job, &glb, progress, error);
    *exported =
        (GltfExported){(uint32_t)job.seen.count, .frames = (uint64_t)(job.last - job.first + 1)};
    for (size_t i = 0; i < job.seen.count; i++) {
        glb_person_free(job.people[job.seen.items[i]]);
        free(job.people[job.seen.items[i]]);
    }
    Text extras = extras_of(&job, origin);
    ok = ok && glb_write(&glb, extras.bytes, request.path, &exported->bytes, error);
    text_free(&extras);
    glb_free(&glb);
    free(job.seen.items);
    free((void *)job.people);
    return ok;
}
