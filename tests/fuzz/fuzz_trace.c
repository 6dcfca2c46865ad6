// An input that starts as HDF5 does is a trace as it stands. Checksums stop most changes to those,
// so one that starts with PACK is the packed frames of a small trace, and any other is a list of
// choices from which a trace is forged.
#include "fuzz/support/forge.h"
#include "fuzz/support/mutate.h"
#include "io/recordings/recording.h"
#include "io/trace/hdf.h"
#include "io/trace/packer.h"
#include "io/trace/unpacker.h"
#include "view/frames/replay.h"

#include <sanitizer/lsan_interface.h>
#include <string.h>

enum { MOST_READ = 6, TAMPER_BYTES = 48 };

static size_t count_names(const char *const *names)
{
    size_t count = 0;
    while (names[count] != NULL)
        count++;
    return count;
}

static void read_events(const Trace *trace)
{
    Event events[MOST_READ];
    const size_t count = min_size(trace->event_count, MOST_READ);
    Error error = {0};
    if (!accepted(trace_read_events(trace, 0, count, events, &error), &error))
        return;
    for (size_t i = 0; i < count; i++) {
        EXPECT(events[i].kind < count_names(trace->header.event_kinds) &&
                   events[i].detail < count_names(trace->header.event_details),
               "an event's kind or detail has no name");
        EXPECT(isfinite(events[i].time), "an event has no time");
    }
}

static void look_at_people(const Replay *replay)
{
    const TraceHeader *header = &replay->info.header;
    for (uint32_t i = 0; i < replay->count; i++) {
        const AgentSample *agent_sample = &replay->agent_samples[i];
        EXPECT(replay_agent_sample(replay, agent_sample->agent) == agent_sample &&
                   replay_agent(replay, header->ids[agent_sample->agent]) == agent_sample->agent,
               "an agent is there twice");
        EXPECT(isfinite(agent_sample->at.x) && isfinite(agent_sample->at.y) &&
                   isfinite(agent_sample->velocity.x) && isfinite(agent_sample->velocity.y) &&
                   isfinite(agent_sample->heading),
               "an agent has no finite place, velocity or heading");
        for (size_t c = 0; c < header->channel_count; c++) {
            const double value = replay_value(replay, agent_sample, c);
            EXPECT(header->channels[c].type != CHANNEL_NAMED ||
                       value < (double)count_names(header->channels[c].names),
                   "a value of %s has no name", header->channels[c].name);
        }
    }
}

// A replay opens the trace, checks all its rows, and reads frames as it seeks.
static bool play(const char *path)
{
    Replay replay;
    Error error = {0};
    const bool is_open = accepted(replay_open(&replay, path, &error), &error);
    if (is_open)
        read_events(replay.source_state);
    for (int i = 0; is_open && i <= MOST_READ; i++) {
        const double time = replay.start + (replay.end - replay.start) * i / MOST_READ;
        if (accepted(replay_seek(&replay, time, &error), &error))
            look_at_people(&replay);
    }
    replay_close(&replay);
    return is_open;
}

static void measure(const char *path)
{
    Recording source;
    Error error = {0};
    bool ok = recording_open(&source, path, (RecordingOptions){0}, (Progress){0}, &error);
    for (uint64_t i = 0; ok && i < min_size(source.frame_count, MOST_READ); i++) {
        Frame frame;
        const uint32_t *people = NULL;
        ok = recording_read_frame(&source, i, &frame, &people, &error);
    }
    accepted(ok, &error);
    recording_close(&source);
}

// The tampering has its own stretch of the input, so that a change to one part leaves the other.
static bool forge(const char *path, Bytes bytes)
{
    const size_t split = min_size(bytes.left, TAMPER_BYTES);
    Bytes tampering = {bytes.at, split};
    if (!forge_write(path, &(Bytes){bytes.at + split, bytes.left - split}))
        return false;
    for (int count = bytes_choose(&tampering, 3); count > 0; count--)
        forge_tamper(path, &tampering);
    return true;
}

static bool is_hdf5(Bytes bytes)
{
    return bytes.left >= 4 && memcmp(bytes.at, "\x89HDF", 4) == 0;
}

static bool is_packed(Bytes bytes)
{
    return bytes.left >= 4 && memcmp(bytes.at, "PACK", 4) == 0;
}

enum { PACKED_AGENTS = 12 };

typedef struct {
    PackedState last;
    double x[PACKED_AGENTS], y[PACKED_AGENTS];
    float headings[PACKED_AGENTS];
    Frame frame;
} UnpackedFrames;

static bool unpack_next(UnpackedFrames *frames, Bytes bytes, uint32_t count, Pool *pool)
{
    // A copy, so that reading beyond its slack is seen.
    const BitReader bits = {memcpy(POOL_NEW(pool, uint8_t, bytes.left + 8), bytes.at, bytes.left),
                            .size = bytes.left};
    if (!unpack_frame(&frames->last, bits, count, false))
        return false;
    frames->frame = unpacked_frame(&frames->last, frames->x, frames->y, frames->headings);
    return true;
}

// Each frame is its number of rows, its size and its bytes. What unpacks must pack to the same.
static void unpack_and_pack(Bytes bytes)
{
    static const char *const NAMES[] = {"idle", NULL};
    static const Channel CHANNELS[] = {{"action", "", "", CHANNEL_NAMED, NAMES},
                                       {"group", "", "", CHANNEL_WHOLE, NULL},
                                       {"heading", "", "", CHANNEL_REAL, NULL}};
    const TraceHeader header = {.channels = CHANNELS,
                                .channel_count = COUNT_OF(CHANNELS),
                                .agent_count = PACKED_AGENTS,
                                .precision = 0.001};
    Pool pool = {0};
    UnpackedFrames given;
    UnpackedFrames again;
    packed_state_start(&given.last, &header, &pool);
    packed_state_start(&again.last, &header, &pool);
    FramePacker *packer = packer_create(&header, &pool);
    for (int index = 0; index < BLOCK_FRAMES && bytes.left > 0; index++) {
        const uint32_t count = bytes_choose(&bytes, PACKED_AGENTS + 1);
        size_t size = bytes_choose(&bytes, 256);
        if (size > bytes.left || !unpack_next(&given, (Bytes){bytes.at, size}, count, &pool))
            break;
        bytes = (Bytes){bytes.at + size, bytes.left - size};
        const uint8_t *packed = packer_pack(packer, &given.frame, &size);
        EXPECT(packed != NULL && unpack_next(&again, (Bytes){packed, size}, count, &pool),
               "a frame that was unpacked cannot be packed and unpacked");
        bool same = memcmp(given.frame.ids, again.frame.ids, count * sizeof(int32_t)) == 0;
        for (uint32_t row = 0; row < count; row++)
            same &= given.x[row] == again.x[row] && given.y[row] == again.y[row];
        for (size_t c = 0; c < COUNT_OF(CHANNELS); c++)
            same &= memcmp(given.frame.channels[c], again.frame.channels[c],
                           count * channel_size(&CHANNELS[c])) == 0;
        EXPECT(same, "packing changes a frame that was unpacked");
    }
    pool_free(&pool);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Pool pool = {0};
    const Bytes bytes = {data, size};
    if (is_packed(bytes)) {
        unpack_and_pack((Bytes){data + 4, size - 4});
        return 0;
    }
    const bool is_raw = is_hdf5(bytes);
    const char *path = is_raw ? scratch_write("t.h5", bytes, &pool) : scratch_path("t.h5", &pool);
    // libhdf5 leaks when one of its own checksums fails. Forged traces still show any leak of ours.
    if (is_raw)
        __lsan_disable();
    // A file that is no trace may still be one of the Jülich archive's.
    if ((is_raw || forge(path, bytes)) && (play(path) || is_raw))
        measure(path);
    if (is_raw)
        __lsan_enable();
    EXPECT(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_FILE) == 0, "the file is left open");
    H5garbage_collect(); // or the next input would leak blocks that this one allocated
    pool_free(&pool);
    return 0;
}

// A choice means something only in its place, so choices are overwritten and never moved.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    enum { FIRST_TAMPERING = 12, CHOICES = TAMPER_BYTES + 120 };
    if (size <= CHOICES || is_hdf5((Bytes){data, size}) || is_packed((Bytes){data, size}))
        return LLVMFuzzerMutate(data, size, room);
    Random random = random_stream(seed, 0, 0);
    const uint32_t at =
        random_below(&random, random_below(&random, 2) == 0 ? FIRST_TAMPERING : CHOICES);
    data[at] = at < TAMPER_BYTES ? (uint8_t)random_below(&random, 256) : FORGE_ODD;
    data[at + 1] = (uint8_t)random_below(&random, 256);
    return size;
}
