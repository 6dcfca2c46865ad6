#include "experiment/checkpoint.h"

#include "base/hash.h"
#include "base/output.h"
#include "base/version.h"
#include "engine/sim/sim_transfer.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// Raise it when a part's state changes in meaning or order, though not in size, within a version.
enum { STATE_LAYOUT = 1 };

enum { PIECE_BYTES = 1 << 16 };

#define SIGNATURE "THRONGCP"

// It stays the same in every version, so that each can name the others. Numbers are in the
// machine's own byte order.
typedef struct {
    char signature[8];
    char version[24];
    uint64_t layout;
    uint64_t fingerprint;
    uint64_t trace_bytes;
    uint64_t checksum; // of the state, and of the footer up to here
} CheckpointFooter;

static uint64_t hash_string(uint64_t hash, const char *string)
{
    return hash_add(hash, string, strlen(string) + 1);
}

// The inputs include the settings, and those the seed.
static uint64_t fingerprint_of(const Scenario *scenario)
{
    uint64_t hash = hash_string(HASH_START, scenario->world.wkt);
    for (size_t i = 0; i < scenario->inputs.count; i++) {
        const TraceInput input = scenario->inputs.items[i];
        hash = hash_string(hash_string(hash, input.name), input.text);
    }
    return hash;
}

// Of the file from where the state starts to `end`, and then of the footer.
static bool find_checksum(FILE *file, const CheckpointFooter *footer, uint64_t end,
                          uint64_t *checksum)
{
    if (fseeko(file, (off_t)footer->trace_bytes, SEEK_SET) != 0)
        return false;
    uint64_t hash = HASH_START;
    char piece[PIECE_BYTES];
    for (uint64_t at = footer->trace_bytes; at < end; at += sizeof piece) {
        const size_t size = min_size(sizeof piece, end - at);
        if (fread(piece, size, 1, file) != 1)
            return false;
        hash = hash_add(hash, piece, size);
    }
    *checksum = hash_add(hash, footer, offsetof(CheckpointFooter, checksum));
    return true;
}

static bool append_state(FILE *file, Sim *sim)
{
    if (fseeko(file, 0, SEEK_END) != 0)
        return false;
    CheckpointFooter footer = {.version = THRONG_VERSION,
                               .layout = STATE_LAYOUT,
                               .fingerprint = fingerprint_of(sim->scenario),
                               .trace_bytes = (uint64_t)ftello(file)};
    memcpy(footer.signature, SIGNATURE, sizeof footer.signature);
    StateStream stream = {.file = file};
    sim_transfer(sim, &stream);
    return !stream.failed && fflush(file) == 0 &&
           find_checksum(file, &footer, (uint64_t)ftello(file), &footer.checksum) &&
           fseeko(file, 0, SEEK_END) == 0 && fwrite(&footer, sizeof footer, 1, file) == 1;
}

static bool append_file(FILE *file, const char *path)
{
    FILE *source = fopen(path, "rbe");
    if (source == NULL)
        return false;
    char piece[PIECE_BYTES];
    while (!feof(source) && !ferror(source) && !ferror(file))
        fwrite(piece, 1, fread(piece, 1, sizeof piece, source), file);
    const bool ok = !ferror(source) && !ferror(file);
    fclose(source);
    return ok;
}

// The trace is only renamed, however long it is, unless a link has put it on another file system.
static bool fill(const char *path, Sim *sim, const char *trace)
{
    const bool is_placed = trace == NULL || rename(trace, path) == 0;
    FILE *file = is_placed || errno == EXDEV ? fopen(path, "r+be") : NULL;
    if (file == NULL)
        return false;
    const bool ok = (is_placed || append_file(file, trace)) && append_state(file, sim);
    return fclose(file) == 0 && ok;
}

bool checkpoint_save(const char *path, Sim *sim, const char *trace, Error *error)
{
    Output output = {0};
    const bool ok = output_make_folders(path, error) && output_begin(&output, path, error) &&
                    (fill(output.temporary, sim, trace) ||
                     FAIL(error, FAULT_WRITE, "%s: cannot write it: %s; nothing was changed there",
                          path, strerror(errno))) &&
                    output_commit(&output, error);
    output_discard(&output);
    // Only now, so that being killed during a slow disk's work loses nothing.
    if (ok)
        output_sync(path);
    return ok;
}

// Gives the number of bytes of the state, and leaves the file at the first.
static bool read_footer(FILE *file, CheckpointFooter *footer, uint64_t *state_size)
{
    struct stat status;
    if (fstat(fileno(file), &status) != 0 || (uint64_t)status.st_size < sizeof *footer)
        return false;
    const uint64_t end = (uint64_t)status.st_size - sizeof *footer;
    uint64_t checksum = 0;
    if (fseeko(file, (off_t)end, SEEK_SET) != 0 || fread(footer, sizeof *footer, 1, file) != 1 ||
        memcmp(footer->signature, SIGNATURE, sizeof footer->signature) != 0 ||
        footer->trace_bytes > end || !find_checksum(file, footer, end, &checksum) ||
        checksum != footer->checksum)
        return false;
    footer->version[sizeof footer->version - 1] = '\0';
    *state_size = end - footer->trace_bytes;
    return fseeko(file, (off_t)footer->trace_bytes, SEEK_SET) == 0;
}

static bool restore_from(FILE *file, Sim *sim, bool has_trace, Error *error)
{
    CheckpointFooter footer;
    StateStream stream = {.file = file, .is_restoring = true};
    if (!read_footer(file, &footer, &stream.unread))
        return FAIL(error, FAULT_DATA, "is damaged");
    if (strcmp(footer.version, THRONG_VERSION) != 0)
        return FAIL(error, FAULT_DATA, "was saved by version %s of Throng", footer.version);
    if (footer.fingerprint != fingerprint_of(sim->scenario) ||
        (footer.trace_bytes > 0) != has_trace)
        return FAIL(error, FAULT_DATA, "is of a run with other settings, inputs or seed");
    const bool may_fit = footer.layout == STATE_LAYOUT && sim->scenario->model->transfer != NULL;
    if (may_fit)
        sim_transfer(sim, &stream);
    return (may_fit && !stream.failed && stream.unread == 0) ||
           FAIL(error, FAULT_DATA, "was saved by a build of Throng that keeps another state");
}

bool checkpoint_restore(const char *path, Sim *sim, bool has_trace, Error *error)
{
    // Without O_NONBLOCK, a pipe of this name would hold the run up for ever.
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "rb") : NULL;
    if (file == NULL)
        return FAIL(error, FAULT_DATA, "cannot be read (%s)", strerror(errno));
    const bool ok = restore_from(file, sim, has_trace, error);
    fclose(file);
    return ok;
}
