#include "sound/listening.h"

#include "io/trace/writer.h"
#include <optional_libraries.h>

enum { SCRIPT_FPS = 10, SCRIPT_SECONDS = 12, MOST_SCRIPTED = 400, PAIRS = RENDERED_RATE / 100 };

Text listener_notes;

void write_scripted_scene(const ScriptedPerson *people, uint32_t count)
{
    static const char *const ACTIONS[] = {"idle", "talk", "yell", "hum", "sit", NULL};
    static const char *const NONE[] = {"none", NULL};
    static const Channel CHANNELS[] = {{"heading", "degrees", "", CHANNEL_REAL, NULL},
                                       {"action", "", "", CHANNEL_NAMED, ACTIONS},
                                       {"group", "", "", CHANNEL_WHOLE, NULL}};
    static const float HEADINGS[MOST_SCRIPTED] = {0};
    int32_t ids[MOST_SCRIPTED], groups[MOST_SCRIPTED];
    double x[MOST_SCRIPTED], y[MOST_SCRIPTED];
    uint8_t actions[MOST_SCRIPTED];
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = (int32_t)i;
        groups[i] = people[i].is_grouped ? 0 : -1;
        y[i] = people[i].y;
    }
    const TraceHeader header = {"walk",
                                "POLYGON ((-50 -50, 50 -50, 50 50, -50 50, -50 -50))",
                                .fps = SCRIPT_FPS,
                                .channels = CHANNELS,
                                .channel_count = COUNT_OF(CHANNELS),
                                .event_kinds = NONE,
                                .event_details = NONE,
                                .agent_count = count,
                                .ids = ids};
    Error error;
    TraceWriter *writer = trace_begin("scene.h5", &header, false, &error);
    require(writer != NULL, "%s", error.message);
    for (int32_t number = 0; number <= SCRIPT_FPS * SCRIPT_SECONDS; number++) {
        const double time = (double)number / SCRIPT_FPS;
        for (uint32_t i = 0; i < count; i++) {
            const bool acts =
                time >= people[i].from && (people[i].until == 0 || time < people[i].until);
            x[i] = people[i].x + people[i].speed * time;
            actions[i] = acts ? people[i].action : ACTS_IDLE;
        }
        const Frame frame = {number, count, ids, x, y, {HEADINGS, actions, groups}};
        require(trace_add_frame(writer, &frame, &error), "%s", error.message);
    }
    require(trace_finish(writer, &(Summary){.status = "finished"}, &error), "%s", error.message);
}

void write_tone(const char *path, double hertz, double seconds)
{
    const uint32_t count = (uint32_t)lround(22050 * seconds);
    const uint32_t sizes[] = {36 + 2 * count, 2 * count};
    Text file = {0};
    text_add(&file, "RIFF", 4);
    text_add(&file, (const char *)&sizes[0], 4);
    text_add(&file, "WAVEfmt \20\0\0\0\1\0\1\0\x22\x56\0\0\x44\xAC\0\0\2\0\20\0data", 32);
    text_add(&file, (const char *)&sizes[1], 4);
    for (uint32_t i = 0; i < count; i++) {
        const int16_t sample = (int16_t)lround(16384 * cos(2 * M_PI * hertz * i / 22050));
        text_add(&file, (const char *)&sample, sizeof sample);
    }
    write_bytes(path, file.bytes, file.length);
    text_free(&file);
}

static void keep_note(const char *lines)
{
    text_print(&listener_notes, "%s", lines);
}

void listener_open(Listener *listener, const PlaybackSetup *scene, const char *table,
                   MixerOutput output)
{
    if (!HAS_OPENAL)
        skip();
    // OpenAL would look for the machine's sound servers even so.
    setenv("ALSOFT_DRIVERS", "null", 0);
    *listener = (Listener){.frame = {&listener->playback, .own_agent = NO_AGENT,
                                     .prompts = &listener->prompts, .real_seconds = 0.01}};
    text_free(&listener_notes);
    Text notes = {0};
    Error error;
    require(playback_open(&listener->playback, scene, &notes, &error) &&
                sound_open_to(&listener->sound, &(SoundSetup){table, .note = keep_note}, output,
                              &error),
            "%s", error.message);
    text_free(&notes);
    listener_stand(listener, 0, 0, 1.6, 0);
}

void listener_stand(Listener *listener, double x, double y, double z, double heading)
{
    const Vec2 forward = vec_at_degrees((float)heading);
    const Vec2 at = point_to_local((Point){x, y}, listener->playback.replay.origin);
    listener->frame.head = (Axes3){vec3_at(forward, 0),
                                   vec3_at(vec_left(forward), 0),
                                   {0, 0, 1},
                                   vec3_at(at, (float)z - listener->playback.scene.ground)};
}

void listener_close(Listener *listener)
{
    sound_close(listener->sound);
    playback_close(&listener->playback);
    free(listener->heard.items);
}

Loudness listen_for(Listener *listener, double seconds)
{
    const size_t frames = (size_t)lround(100 * seconds);
    const size_t count = listener->heard.count = 2 * frames * PAIRS;
    float *heard = LIST_RESERVE(listener->heard, count);
    for (size_t i = 0; i < frames; i++) {
        Error error;
        require(playback_advance(&listener->playback, 0.01, &error), "%s", error.message);
        sound_update(listener->sound, &listener->frame);
        sound_render(listener->sound, heard + 2 * i * PAIRS, PAIRS);
    }
    Loudness loudness = {0};
    double squares[2] = {0};
    for (size_t i = 0; i < count; i++) {
        squares[i % 2] += heard[i] * heard[i] / (double)(frames * PAIRS);
        loudness.peak = fmax(loudness.peak, fabsf(heard[i]));
        loudness.steepest = fmax(loudness.steepest, i >= 2 ? fabsf(heard[i] - heard[i - 2]) : 0);
    }
    loudness.left = sqrt(squares[0]);
    loudness.right = sqrt(squares[1]);
    loudness.both = sqrt((squares[0] + squares[1]) / 2);
    return loudness;
}

double heard_at(const Listener *listener, double hertz)
{
    const size_t count = listener->heard.count / 2;
    double real = 0, imaginary = 0;
    for (size_t i = 0; i < count; i++) {
        const double angle = 2 * M_PI * hertz * (double)i / RENDERED_RATE;
        real += listener->heard.items[2 * i] * cos(angle);
        imaginary += listener->heard.items[2 * i] * sin(angle);
    }
    return 2 * hypot(real, imaginary) / (double)count;
}
