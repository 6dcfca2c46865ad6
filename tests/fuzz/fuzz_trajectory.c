// Four bytes of options, and then a file of trajectories: PeTrack, ETH, UCY, CSV, Vadere, a head
// log or JuPedSim's database.
#include "fuzz/support/harness.h"
#include "fuzz/support/mutate.h"
#include "io/recordings/format.h"

#include <math.h>
#include <stdlib.h>

// Two rows can lie millions of frames apart.
enum { FRAMES_READ = 2000 };

static void read_frames(Recording *source)
{
    EXPECT(source->fps >= MIN_SOURCE_FPS && source->fps <= MAX_SOURCE_FPS, "a rate of %g",
           source->fps);
    EXPECT(source->frame_count <= MAX_SOURCE_FRAMES, "too many frames");
    recording_derive_channels(source);
    uint64_t *last_seen = NEW(uint64_t, source->people);
    uint64_t rows = 0;
    for (uint64_t index = 0; index < source->frame_count && index < FRAMES_READ; index++) {
        Frame frame;
        const uint32_t *people = NULL;
        Error error;
        EXPECT(recording_read_frame(source, index, &frame, &people, &error), "%s", error.message);
        for (uint32_t i = 0; i < frame.count; i++) {
            EXPECT(people[i] < source->people && source->ids[people[i]] == frame.ids[i] &&
                       last_seen[people[i]] <= index,
                   "id %d is unknown, or twice in frame %d", frame.ids[i], frame.number);
            EXPECT(isfinite(frame.x[i]) && isfinite(frame.y[i]), "id %d is nowhere", frame.ids[i]);
            last_seen[people[i]] = index + 1;
        }
        rows += frame.count;
    }
    EXPECT(rows == source->rows || source->frame_count > FRAMES_READ, "rows are lost");
    free(last_seen);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const double RATES[] = {0, 25, 2.5, 29.97, MIN_SOURCE_FPS, MAX_SOURCE_FPS};
    static const char ROOM[] = "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0), (2 2, 3 2, 3 3, 2 2))";
    Bytes bytes = {data, size};
    Pool pool = {0};
    static const char *const FORMATS[] = {"auto", "petrack", "archive", "eth",
                                          "ucy",  "csv",     "vadere",  "head"};
    RecordingOptions options = {
        .format = recording_format_named(FORMATS[bytes_choose(&bytes, COUNT_OF(FORMATS))])};
    options.fps = RATES[bytes_choose(&bytes, COUNT_OF(RATES))];
    options.unit = bytes_choose(&bytes, UNIT_MM + 1);
    const uint8_t rest = bytes_choose(&bytes, 12);
    options.up = rest >= 6 ? UP_Y : UP_UNSTATED;
    options.keeps_channels = true;
    options.decimal = rest % 3;
    if (rest % 6 >= 3)
        options.geometry = scratch_write("room.wkt", bytes_of(ROOM), &pool);
    const char *path = scratch_write("rows.txt", bytes, &pool);
    Recording source;
    Error error = {0};
    if (accepted(recording_open(&source, path, options, (Progress){0}, &error), &error))
        read_frames(&source);
    recording_close(&source);
    pool_free(&pool);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_text(data, size, room, seed);
}
