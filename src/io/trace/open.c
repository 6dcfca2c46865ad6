// Opens a trace and reads its header and summary.
#include "base/maths.h"
#include "io/trace/child_reader.h"
#include "io/trace/packed_state.h"
#include "io/trace/string_heaps.h"
#include "io/trace/trace_file.h"
#include "io/trace/validation.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// A file can claim any size for a dataset; those that are read whole may not exceed this.
static const uint64_t MOST_BYTES = UINT64_C(1) << 31;

static bool read_string(TraceFile *file, hid_t object, const char *name, const char **string)
{
    char *stored = NULL;
    const hid_t type = hdf_string_type(&file->handles, H5T_VARIABLE);
    if (!hdf_read_attribute(object, name, type, (void *)&stored))
        return false;
    *string = pool_copy(&file->pool, stored != NULL ? stored : "");
    H5free_memory(stored);
    file->strings_hash = hdf_hash_string(file->strings_hash, name, *string);
    return true;
}

// Leaves the stream's type as it is stored.
static bool open_stream(TraceFile *file, hid_t parent, const char *name, RowDataset *stream)
{
    Handles *handles = &file->handles;
    *stream = (RowDataset){.name = name};
    if (!validate_link(parent, name))
        return false;
    stream->dataset = handles_keep(handles, H5Dopen2(parent, name, H5P_DEFAULT));
    stream->type = handles_keep(handles, H5Dget_type(stream->dataset));
    const hid_t space = handles_keep(handles, H5Dget_space(stream->dataset));
    hsize_t rows = 0;
    const bool ok = H5Sget_simple_extent_ndims(space) == 1 &&
                    H5Sget_simple_extent_dims(space, &rows, NULL) == 1;
    stream->rows = rows;
    return ok && validate_storage(file->file, stream->dataset, stream->type, rows);
}

static bool read_as(RowDataset *stream, hid_t compound)
{
    const bool ok = validate_fields(stream->type, compound);
    stream->type = compound;
    return ok;
}

// NULL on failure. A NUL follows the rows.
static void *read_whole(TraceFile *file, RowDataset stream, hid_t type)
{
    const size_t size = H5Tget_size(type);
    if (size == 0 || stream.rows > MOST_BYTES / size)
        return NULL;
    void *rows = pool_adopt(&file->pool, memory_new(stream.rows * size + 1, 1));
    stream.type = type;
    return stream_read(&stream, 0, stream.rows, rows) ? rows : NULL;
}

static const char *member_name(TraceFile *file, hid_t type, unsigned index)
{
    char *stored = H5Tget_member_name(type, index);
    const char *name = pool_copy(&file->pool, stored != NULL ? stored : "");
    H5free_memory(stored);
    return name;
}

// NULL unless the type is an enum of the values 0, 1, 2 and so on, none of them above `most`.
static const char *const *enum_names(TraceFile *file, hid_t type, int most)
{
    const int count =
        H5Tget_class(type) == H5T_ENUM && H5Tget_size(type) <= 2 ? H5Tget_nmembers(type) : 0;
    const char **names = POOL_NEW(&file->pool, const char *, (size_t)(count > 0 ? count : 0) + 1);
    for (int i = 0; i < count; i++) {
        uint16_t value = 0;
        H5Tget_member_value(type, (unsigned)i, &value);
        if (value >= count || value > most || names[value] != NULL)
            return NULL;
        names[value] = member_name(file, type, (unsigned)i);
    }
    return count > 0 ? names : NULL;
}

static hid_t field_type(TraceFile *file, hid_t compound, const char *name)
{
    const int index = H5Tget_member_index(compound, name);
    return index < 0 ? H5I_INVALID_HID
                     : handles_keep(&file->handles, H5Tget_member_type(compound, (unsigned)index));
}

// Opens the datasets of a group in the order of their names. NULL on failure.
static RowDataset *open_group(TraceFile *file, const char *path, size_t most, size_t *count)
{
    if (!validate_link(file->file, path))
        return NULL;
    const hid_t group = handles_keep(&file->handles, H5Gopen2(file->file, path, H5P_DEFAULT));
    H5G_info_t info;
    if (H5Gget_info(group, &info) < 0 || info.nlinks > most)
        return NULL;
    RowDataset *streams = POOL_NEW(&file->pool, RowDataset, info.nlinks);
    for (size_t i = 0; i < info.nlinks; i++) {
        char name[256];
        if (H5Lget_name_by_idx(group, ".", H5_INDEX_NAME, H5_ITER_INC, i, name, sizeof name,
                               H5P_DEFAULT) < 0 ||
            !open_stream(file, group, pool_copy(&file->pool, name), &streams[i]))
            return NULL;
    }
    *count = info.nlinks;
    return streams;
}

static bool read_root(Trace *trace, TraceFile *file)
{
    const char *status = NULL;
    const char *state_hash = NULL;
    if (!hdf_read_attribute(file->file, "seed", H5T_NATIVE_UINT64, &trace->header.seed) ||
        !read_string(file, file->file, "program_version", &trace->program_version) ||
        !read_string(file, file->file, "model", &trace->header.model) ||
        !read_string(file, file->file, "status", &status) ||
        !read_string(file, file->file, "state_hash", &state_hash) ||
        !read_string(file, file->file, "wkt_geometry", &trace->header.wkt))
        return false;
    snprintf(trace->summary.status, sizeof trace->summary.status, "%s", status);
    snprintf(trace->summary.state_hash, sizeof trace->summary.state_hash, "%s", state_hash);
    return true;
}

static bool open_table(Trace *trace, TraceFile *file)
{
    if (!open_stream(file, file->file, "trajectory", &file->trajectory))
        return false;
    trace->rows = file->trajectory.rows;
    trace->header.is_wide =
        H5Tget_size(field_type(file, file->trajectory.type, "x")) == sizeof(double);
    return read_as(&file->trajectory, hdf_row_type(&file->handles, trace->header.is_wide));
}

static bool open_packed(Trace *trace, TraceFile *file)
{
    RowDataset *packed = &file->trajectory;
    double precision = 0;
    if (!open_stream(file, file->file, "packed", packed) ||
        !open_stream(file, file->file, "offsets", &file->offsets) ||
        !hdf_read_attribute(packed->dataset, "rows", H5T_NATIVE_UINT64, &trace->rows) ||
        !hdf_read_attribute(packed->dataset, "precision", H5T_NATIVE_DOUBLE, &precision))
        return false;
    packed->type = H5T_NATIVE_UINT8;
    file->offsets.type = H5T_NATIVE_UINT64;
    trace->header.precision = precision;
    trace->header.is_wide = true;
    return precision >= FINEST_PRECISION && precision <= COARSEST_PRECISION &&
           file->offsets.rows == trace->frame_count &&
           trace->rows <= packed->rows * MOST_ROWS_IN_A_BYTE &&
           (trace->frame_count > 0 || packed->rows == 0);
}

static bool open_trajectory(Trace *trace, TraceFile *file)
{
    if (!open_stream(file, file->file, "frames", &file->frames))
        return false;
    trace->frame_count = file->frames.rows;
    file->frames.type = H5T_NATIVE_UINT64;
    const hid_t frames = file->frames.dataset;
    return (trace->format_version == SMALL_TRACE_VERSION ? open_packed : open_table)(trace, file) &&
           (H5Aexists(frames, "first_frame") == 0 ||
            hdf_read_attribute(frames, "first_frame", H5T_NATIVE_INT32, &trace->first_frame)) &&
           hdf_read_attribute(file->trajectory.dataset, "fps", H5T_NATIVE_DOUBLE,
                              &trace->header.fps) &&
           trace->header.fps >= 0 && trace->header.fps <= MAX_TRACE_FPS;
}

static bool open_channels(Trace *trace, TraceFile *file)
{
    size_t count = 0;
    const RowDataset *streams = open_group(file, "channels", MAX_CHANNELS, &count);
    Channel *channels = POOL_NEW(&file->pool, Channel, count);
    // A small trace has their values among its packed bytes.
    const uint64_t rows = trace->format_version == SMALL_TRACE_VERSION ? 0 : trace->rows;
    for (size_t i = 0; i < count; i++) {
        Channel *channel = &channels[i];
        *channel = (Channel){.name = streams[i].name,
                             .names = enum_names(file, streams[i].type, UINT8_MAX)};
        const ChannelType number =
            H5Tget_class(streams[i].type) == H5T_FLOAT ? CHANNEL_REAL : CHANNEL_WHOLE;
        channel->type = channel->names != NULL ? CHANNEL_NAMED : number;
        file->channels[i] = streams[i];
        file->channels[i].type = hdf_channel_type(&file->handles, channel);
        if (streams[i].rows != rows ||
            !read_string(file, streams[i].dataset, "unit", &channel->unit) ||
            !read_string(file, streams[i].dataset, "description", &channel->description))
            return false;
    }
    trace->header.channels = channels;
    trace->header.channel_count = count;
    return streams != NULL;
}

static bool open_events(Trace *trace, TraceFile *file)
{
    TraceHeader *header = &trace->header;
    if (!open_stream(file, file->file, "events", &file->events))
        return false;
    trace->event_count = file->events.rows;
    header->event_kinds = enum_names(file, field_type(file, file->events.type, "kind"), INT16_MAX);
    header->event_details =
        enum_names(file, field_type(file, file->events.type, "detail"), INT16_MAX);
    return header->event_kinds != NULL && header->event_details != NULL &&
           read_as(&file->events, hdf_event_type(&file->handles, header));
}

static void *read_field(TraceFile *file, RowDataset stream, const char *name, hid_t type)
{
    const hid_t compound = handles_keep(&file->handles, H5Tcreate(H5T_COMPOUND, H5Tget_size(type)));
    return H5Tinsert(compound, name, 0, type) >= 0 ? read_whole(file, stream, compound) : NULL;
}

static bool read_agents(Trace *trace, TraceFile *file)
{
    RowDataset agents;
    if (!open_stream(file, file->file, "agents", &agents) ||
        H5Tget_class(agents.type) != H5T_COMPOUND || H5Tget_member_index(agents.type, "id") != 0)
        return false;
    const unsigned count = (unsigned)H5Tget_nmembers(agents.type) - 1;
    AgentColumn *columns = POOL_NEW(&file->pool, AgentColumn, count);
    for (unsigned i = 0; i < count; i++) {
        columns[i] = (AgentColumn){.name = member_name(file, agents.type, i + 1), .stride = 1};
        columns[i].values = read_field(file, agents, columns[i].name, H5T_NATIVE_DOUBLE);
        if (columns[i].values == NULL)
            return false;
    }
    trace->header.ids = read_field(file, agents, "id", H5T_NATIVE_INT32);
    trace->header.agent_count = (uint32_t)agents.rows;
    trace->header.columns = columns;
    trace->header.column_count = count;
    return trace->header.ids != NULL && validate_ids(trace->header.ids, trace->header.agent_count);
}

static bool read_inputs(Trace *trace, TraceFile *file)
{
    enum { MOST_INPUTS = 256 };
    size_t count = 0;
    const RowDataset *streams = open_group(file, "inputs", MOST_INPUTS, &count);
    TraceInput *inputs = POOL_NEW(&file->pool, TraceInput, count);
    for (size_t i = 0; i < count; i++) {
        const hid_t type =
            hdf_string_type(&file->handles, max_size(H5Tget_size(streams[i].type), 1));
        inputs[i] = (TraceInput){streams[i].name, read_whole(file, streams[i], type)};
        if (inputs[i].text == NULL)
            return false;
    }
    trace->header.inputs = inputs;
    trace->header.input_count = count;
    return streams != NULL;
}

static bool read_summary(Trace *trace, TraceFile *file)
{
    RowDataset stream;
    if (!open_stream(file, file->file, "summary", &stream) ||
        !read_as(&stream, hdf_metric_type(&file->handles, METRIC_NAME_SIZE)))
        return false;
    Metric *metrics = read_whole(file, stream, stream.type);
    for (uint64_t i = 0; metrics != NULL && i < stream.rows; i++) {
        metrics[i].name[sizeof metrics->name - 1] = '\0';
        LIST_PUSH(trace->summary.metrics, metrics[i]);
    }
    return metrics != NULL;
}

static bool check_signature(const char *path, Error *error)
{
    char start[4] = {0};
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const bool is_readable = file >= 0 && read(file, start, sizeof start) >= 0;
    if (!is_readable)
        error_set(error, FAULT_MISSING, "%s: cannot open it: %s", path, strerror(errno));
    if (file >= 0)
        close(file);
    return is_readable &&
           (memcmp(start, "\x89HDF", sizeof start) == 0 ||
            FAIL(
                error, FAULT_DATA,
                "%s: this is not a trace, or it is damaged: it does not start as an HDF5 file does",
                path));
}

static bool check_version(Trace *trace, const TraceFile *file, Error *error)
{
    if (H5Aexists(file->file, "format_version") == 0)
        return FAIL(error, FAULT_DATA, "%s: this is an HDF5 file, but not a Throng trace",
                    file->path);
    if (!hdf_read_attribute(file->file, "format_version", H5T_NATIVE_INT32,
                            &trace->format_version) ||
        trace->format_version < 1)
        return trace_damaged(file, "format version", error);
    return trace->format_version <= SMALL_TRACE_VERSION ||
           FAIL(error, FAULT_DATA,
                "%s: the trace has format version %d, and this program reads up to %d; install a "
                "newer Throng",
                file->path, trace->format_version, SMALL_TRACE_VERSION);
}

static bool open_file(Trace *trace, const char *path, Error *error)
{
    TraceFile *file = NEW(TraceFile, 1);
    *trace = (Trace){.file = file};
    file->path = pool_copy(&file->pool, path);
    if (!check_signature(path, error))
        return false;
    const hid_t access = hdf_start(&file->handles);
    file->file = handles_keep(&file->handles, H5Fopen(path, H5F_ACC_RDONLY, access));
    if (file->file < 0)
        return trace_damaged(file, "header, or cut short", error);
    return check_version(trace, file, error) &&
           (open_trajectory(trace, file) || trace_damaged(file, "trajectory", error));
}

// Reads every variable-length string.
static bool read_strings(Trace *trace, TraceFile *file)
{
    uint64_t stored = 0;
    return read_root(trace, file) && open_channels(trace, file) &&
           hdf_read_attribute(file->file, "strings_hash", H5T_NATIVE_UINT64, &stored) &&
           stored == file->strings_hash;
}

// A fault elsewhere is left for the real reading to name.
static bool strings_are_sound(const char *path)
{
    Trace trace;
    Error error;
    return !open_file(&trace, path, &error) || read_strings(&trace, trace.file);
}

static bool open_whole(Trace *trace, const char *path, bool is_sound, Error *error)
{
    if (!open_file(trace, path, error))
        return false;
    TraceFile *file = trace->file;
    return ((is_sound && read_strings(trace, file)) ||
            trace_damaged(file, "geometry or attributes", error)) &&
           (open_events(trace, file) || trace_damaged(file, "events", error)) &&
           (read_agents(trace, file) || trace_damaged(file, "agents", error)) &&
           (read_inputs(trace, file) || trace_damaged(file, "inputs", error)) &&
           (read_summary(trace, file) || trace_damaged(file, "summary", error));
}

bool trace_open(Trace *trace, const char *path, Error *error)
{
    return open_whole(trace, path, child_reader_succeeds(strings_are_sound, path), error);
}

bool trace_open_without_child(Trace *trace, const char *path, Error *error)
{
    return open_whole(trace, path, string_heaps_are_sound(path), error);
}

void trace_close(Trace *trace)
{
    if (trace->file != NULL) {
        frame_reader_free(trace->file->frame_reader);
        handles_close(&trace->file->handles);
        pool_free(&trace->file->pool);
    }
    free(trace->file);
    free(trace->summary.metrics.items);
    *trace = (Trace){0};
}

const Channel *trace_channel(const TraceHeader *header, const char *name)
{
    for (size_t i = 0; i < header->channel_count; i++) {
        if (strcmp(header->channels[i].name, name) == 0)
            return &header->channels[i];
    }
    return NULL;
}

const AgentColumn *trace_column(const TraceHeader *header, const char *name)
{
    for (size_t i = 0; i < header->column_count; i++) {
        if (strcmp(header->columns[i].name, name) == 0)
            return &header->columns[i];
    }
    return NULL;
}

const char *trace_input(const TraceHeader *header, const char *name)
{
    for (size_t i = 0; i < header->input_count; i++) {
        if (strcmp(header->inputs[i].name, name) == 0)
            return header->inputs[i].text;
    }
    return NULL;
}
