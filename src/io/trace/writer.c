#include "io/trace/writer.h"

#include "base/maths.h"
#include "base/output.h"
#include "base/version.h"
#include "io/trace/appender.h"
#include "io/trace/packer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A small trace has its packed bytes as TRAJECTORY, and it alone has OFFSETS.
enum { TRAJECTORY, FRAMES, OFFSETS, EVENTS, FIRST_CHANNEL };

struct TraceWriter {
    TraceHeader header;
    Output output;
    bool compress;
    Handles handles;
    hid_t file, inputs, string_type;
    Appender streams[FIRST_CHANNEL + MAX_CHANNELS];
    uint64_t frames, rows, strings_hash;
    int32_t first_frame;
    FramePacker *packer; // NULL unless the trace is small
    uint64_t packed_bytes;
    Pool pool;
};

// HDF5 passes no cause on, but leaves errno as the failed system call set it.
static bool write_failed(const TraceWriter *writer, Error *error)
{
    return FAIL(error, FAULT_WRITE, "%s: cannot write the trace: %s; nothing was changed there",
                writer->output.path, errno != 0 ? strerror(errno) : "HDF5 reports a failure");
}

// Ends a dataset that needs no attributes.
static bool finish_whole(Appender *appender)
{
    Handles handles = {0};
    const bool ok = appender_finish(appender, &handles) >= 0;
    appender_free(appender);
    return handles_close(&handles) && ok;
}

static hid_t create_group(TraceWriter *writer, const char *name)
{
    const hid_t creation = handles_keep(&writer->handles, H5Pcreate(H5P_GROUP_CREATE));
    H5Pset_obj_track_times(creation, false);
    return handles_keep(&writer->handles,
                        H5Gcreate2(writer->file, name, H5P_DEFAULT, creation, H5P_DEFAULT));
}

// A long text is cut into rows, so that HDF5 never holds a copy of all of it.
static bool write_text(TraceWriter *writer, hid_t group, TraceInput input)
{
    enum { PIECE_BYTES = 1 << 18 };
    const size_t length = strlen(input.text);
    const size_t piece = max_size(min_size(length, PIECE_BYTES), 1);
    Appender appender = appender_start(group, input.name, hdf_string_type(&writer->handles, piece),
                                       writer->compress);
    for (size_t at = 0; at < length; at += piece) {
        size_t one = 1;
        strncpy(appender_claim(&appender, &one), input.text + at, piece);
    }
    return finish_whole(&appender);
}

static bool write_inputs(TraceWriter *writer)
{
    const hid_t group = writer->inputs = create_group(writer, "inputs");
    for (size_t i = 0; i < writer->header.input_count; i++) {
        if (!write_text(writer, group, writer->header.inputs[i]))
            return false;
    }
    return group >= 0;
}

static bool write_agents(TraceWriter *writer)
{
    const TraceHeader *header = &writer->header;
    const size_t size = sizeof(int32_t) + header->column_count * sizeof(double);
    const hid_t type = handles_keep(&writer->handles, H5Tcreate(H5T_COMPOUND, size));
    H5Tinsert(type, "id", 0, H5T_NATIVE_INT32);
    for (size_t c = 0; c < header->column_count; c++)
        H5Tinsert(type, header->columns[c].name, sizeof(int32_t) + c * sizeof(double),
                  H5T_NATIVE_DOUBLE);
    Appender appender = appender_start(writer->file, "agents", type, writer->compress);
    for (uint32_t agent = 0; agent < header->agent_count; agent++) {
        size_t one = 1;
        unsigned char *row = appender_claim(&appender, &one);
        memcpy(row, &header->ids[agent], sizeof(int32_t));
        for (size_t c = 0; c < header->column_count; c++) {
            const double value = agent_value(&header->columns[c], agent);
            memcpy(row + sizeof(int32_t) + c * sizeof value, &value, sizeof value);
        }
    }
    return finish_whole(&appender);
}

// Names take the 48 bytes that they have always had, unless one needs more.
static bool write_summary(TraceWriter *writer, const Summary *summary)
{
    const Metric *metrics = summary->metrics.items;
    size_t name_size = 48;
    for (size_t i = 0; i < summary->metrics.count; i++)
        name_size = max_size(name_size, strlen(metrics[i].name) + 1);
    Appender appender = appender_start(
        writer->file, "summary", hdf_metric_type(&writer->handles, name_size), writer->compress);
    for (size_t i = 0; i < summary->metrics.count; i++) {
        size_t one = 1;
        unsigned char *row = appender_claim(&appender, &one);
        memcpy(row, metrics[i].name, name_size);
        memcpy(row + name_size, &metrics[i].value, sizeof(double));
    }
    return finish_whole(&appender);
}

static bool create_file(TraceWriter *writer)
{
    Handles *handles = &writer->handles;
    const hid_t access = hdf_start(handles);
    // From this version of the format on, all of HDF5's own bookkeeping has checksums.
    H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110);
    const hid_t creation = handles_keep(handles, H5Pcreate(H5P_FILE_CREATE));
    H5Pset_obj_track_times(creation, false);
    // HDF5 would truncate the empty file, after which ext4 makes close() send it to the disk.
    unlink(writer->output.temporary);
    errno = 0;
    writer->file =
        handles_keep(handles, H5Fcreate(writer->output.temporary, H5F_ACC_EXCL, creation, access));
    writer->string_type = hdf_string_type(handles, H5T_VARIABLE);
    return writer->file >= 0;
}

static bool start_streams(TraceWriter *writer)
{
    const TraceHeader *header = &writer->header;
    Handles *handles = &writer->handles;
    Appender *streams = writer->streams;
    const hid_t file = writer->file;
    const bool compress = writer->compress;
    const bool is_small = header->precision > 0;
    if (is_small) {
        // It has no /trajectory, so that other programs refuse it.
        writer->packer = packer_create(header, &writer->pool);
        streams[TRAJECTORY] = appender_start(file, "packed", H5T_NATIVE_UINT8, compress);
        streams[TRAJECTORY].chunk_rows /= 8; // the last chunk takes its full room in the file
        streams[OFFSETS] = appender_start(file, "offsets", H5T_NATIVE_UINT64, true);
    } else {
        streams[TRAJECTORY] =
            appender_start(file, "trajectory", hdf_row_type(handles, header->is_wide), compress);
    }
    streams[FRAMES] = appender_start(file, "frames", H5T_NATIVE_UINT64, compress || is_small);
    streams[EVENTS] = appender_start(file, "events", hdf_event_type(handles, header), compress);
    const hid_t group = create_group(writer, "channels");
    for (size_t i = 0; i < header->channel_count; i++) {
        const Channel *channel = &header->channels[i];
        streams[FIRST_CHANNEL + i] =
            appender_start(group, channel->name, hdf_channel_type(handles, channel), compress);
    }
    return group >= 0;
}

TraceWriter *trace_begin(const char *path, const TraceHeader *header, bool compress, Error *error)
{
    TraceWriter *writer = NEW(TraceWriter, 1);
    writer->header = *header;
    writer->compress = compress;
    hdf_lock();
    const bool ok = output_begin(&writer->output, path, error) &&
                    ((create_file(writer) && write_inputs(writer) && write_agents(writer) &&
                      start_streams(writer)) ||
                     write_failed(writer, error));
    hdf_unlock();
    if (ok)
        return writer;
    trace_abandon(writer);
    return NULL;
}

static void add_rows(TraceWriter *writer, const Frame *frame)
{
    for (size_t first = 0, count = 0; first < frame->count; first += count) {
        count = frame->count - first;
        void *space = appender_claim(&writer->streams[TRAJECTORY], &count);
        const int32_t number = frame->number;
        const int32_t *ids = frame->ids + first;
        const double *x = frame->x + first;
        const double *y = frame->y + first;
        if (writer->header.is_wide) {
            WideRow *restrict rows = space;
            for (size_t i = 0; i < count; i++)
                rows[i] = (WideRow){ids[i], number, x[i], y[i]};
        } else {
            NarrowRow *restrict rows = space;
            for (size_t i = 0; i < count; i++)
                rows[i] = (NarrowRow){ids[i], number, (float)x[i], (float)y[i]};
        }
    }
}

static bool check_streams(const TraceWriter *writer, Error *error)
{
    for (size_t i = 0; i < FIRST_CHANNEL + writer->header.channel_count; i++) {
        if (writer->streams[i].failed)
            return write_failed(writer, error);
    }
    return true;
}

static bool add_packed(TraceWriter *writer, const Frame *frame, Error *error)
{
    size_t size = 0;
    const unsigned char *bytes = packer_pack(writer->packer, frame, &size);
    if (bytes == NULL)
        return FAIL(error, FAULT_DATA,
                    "%s: frame %d has a position that cannot be rounded to %g m; make "
                    "trace.precision larger, or leave it out",
                    writer->output.path, frame->number, writer->header.precision);
    appender_add(&writer->streams[OFFSETS], &writer->packed_bytes, 1);
    appender_add(&writer->streams[TRAJECTORY], bytes, size);
    writer->packed_bytes += size;
    return check_streams(writer, error);
}

bool trace_add_frame(TraceWriter *writer, const Frame *frame, Error *error)
{
    if (writer->frames++ == 0)
        writer->first_frame = frame->number;
    appender_add(&writer->streams[FRAMES], &writer->rows, 1);
    writer->rows += frame->count;
    if (writer->packer != NULL)
        return add_packed(writer, frame, error);
    add_rows(writer, frame);
    for (size_t i = 0; i < writer->header.channel_count; i++)
        appender_add(&writer->streams[FIRST_CHANNEL + i], frame->channels[i], frame->count);
    return check_streams(writer, error);
}

bool trace_add_events(TraceWriter *writer, const Event *events, size_t count, Error *error)
{
    appender_add(&writer->streams[EVENTS], events, count);
    return check_streams(writer, error);
}

bool trace_add_input(TraceWriter *writer, TraceInput input, Error *error)
{
    hdf_lock();
    const bool ok = write_text(writer, writer->inputs, input);
    hdf_unlock();
    return ok || write_failed(writer, error);
}

static bool write_string(TraceWriter *writer, hid_t object, const char *name, const char *string)
{
    writer->strings_hash = hdf_hash_string(writer->strings_hash, name, string);
    return hdf_write_attribute(object, name, writer->string_type, (const void *)&string);
}

// An empty first frame has no row to hold its number.
static bool finish_frames(TraceWriter *writer)
{
    const hid_t frames = appender_finish(&writer->streams[FRAMES], &writer->handles);
    return frames >= 0 &&
           (writer->first_frame == 0 ||
            hdf_write_attribute(frames, "first_frame", H5T_NATIVE_INT32, &writer->first_frame));
}

static bool finish_packed(TraceWriter *writer, hid_t packed)
{
    return hdf_write_attribute(packed, "precision", H5T_NATIVE_DOUBLE, &writer->header.precision) &&
           hdf_write_attribute(packed, "rows", H5T_NATIVE_UINT64, &writer->rows) &&
           appender_finish(&writer->streams[OFFSETS], &writer->handles) >= 0;
}

static bool finish_streams(TraceWriter *writer)
{
    const TraceHeader *header = &writer->header;
    Handles *handles = &writer->handles;
    const hid_t trajectory = appender_finish(&writer->streams[TRAJECTORY], handles);
    bool ok = hdf_write_attribute(trajectory, "fps", H5T_NATIVE_DOUBLE, &header->fps) &&
              (writer->packer == NULL || finish_packed(writer, trajectory)) &&
              finish_frames(writer) && appender_finish(&writer->streams[EVENTS], handles) >= 0;
    for (size_t i = 0; ok && i < header->channel_count; i++) {
        const hid_t dataset = appender_finish(&writer->streams[FIRST_CHANNEL + i], handles);
        ok = write_string(writer, dataset, "unit", header->channels[i].unit) &&
             write_string(writer, dataset, "description", header->channels[i].description);
    }
    return ok;
}

static bool write_root(TraceWriter *writer, const Summary *summary)
{
    const hid_t file = writer->file;
    const int32_t version = writer->packer != NULL ? SMALL_TRACE_VERSION : ORDINARY_TRACE_VERSION;
    return hdf_write_attribute(file, "format_version", H5T_NATIVE_INT32, &version) &&
           hdf_write_attribute(file, "seed", H5T_NATIVE_UINT64, &writer->header.seed) &&
           write_string(writer, file, "program_version", THRONG_VERSION) &&
           write_string(writer, file, "model", writer->header.model) &&
           write_string(writer, file, "status", summary->status) &&
           write_string(writer, file, "state_hash", summary->state_hash) &&
           write_string(writer, file, "wkt_geometry", writer->header.wkt) &&
           hdf_write_attribute(file, "strings_hash", H5T_NATIVE_UINT64, &writer->strings_hash);
}

bool trace_finish_aside(TraceWriter *writer, const Summary *summary, Output *output, Error *error)
{
    hdf_lock();
    const bool is_whole = finish_streams(writer) && write_summary(writer, summary) &&
                          write_root(writer, summary) && handles_close(&writer->handles);
    hdf_unlock();
    const bool ok = is_whole || write_failed(writer, error);
    if (ok) {
        *output = writer->output;
        writer->output = (Output){0};
    }
    trace_abandon(writer);
    return ok;
}

bool trace_finish(TraceWriter *writer, const Summary *summary, Error *error)
{
    Output output = {0};
    return trace_finish_aside(writer, summary, &output, error) && output_commit(&output, error);
}

void trace_abandon(TraceWriter *writer)
{
    if (writer == NULL)
        return;
    hdf_lock();
    for (size_t i = 0; i < COUNT_OF(writer->streams); i++)
        appender_free(&writer->streams[i]);
    handles_close(&writer->handles);
    hdf_unlock();
    output_discard(&writer->output);
    pool_free(&writer->pool);
    free(writer);
}
