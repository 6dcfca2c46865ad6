#include "io/trace/validation.h"

#include "base/choice.h"
#include "base/order.h"

#include <math.h>
#include <stdlib.h>

bool validate_link(hid_t parent, const char *name)
{
    H5L_info_t link;
    return H5Lget_info(parent, name, &link, H5P_DEFAULT) >= 0 && link.type == H5L_TYPE_HARD;
}

bool validate_storage(hid_t file, hid_t dataset, hid_t type, uint64_t rows)
{
    enum { BEST_DEFLATE_RATIO = 1032 };
    Handles handles = {0};
    const hid_t creation = handles_keep(&handles, H5Dget_create_plist(dataset));
    hsize_t file_size = 0;
    const bool ok =
        H5Pget_external_count(creation) == 0 && H5Pget_layout(creation) != H5D_VIRTUAL &&
        H5Fget_filesize(file, &file_size) >= 0 &&
        (double)rows * (double)H5Tget_size(type) <= (double)file_size * BEST_DEFLATE_RATIO;
    return handles_close(&handles) && ok;
}

bool validate_fields(hid_t stored, hid_t wanted)
{
    const int count = H5Tget_nmembers(wanted);
    bool ok = H5Tget_class(stored) == H5T_COMPOUND;
    for (int i = 0; ok && i < count; i++) {
        char *name = H5Tget_member_name(wanted, (unsigned)i);
        ok = H5Tget_member_index(stored, name) >= 0;
        H5free_memory(name);
    }
    return ok;
}

bool validate_ids(const int32_t *ids, uint32_t count)
{
    uint32_t rising = 1;
    while (rising < count && ids[rising - 1] < ids[rising])
        rising++;
    if (rising >= count)
        return true;
    uint64_t *sorted = NEW(uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = (uint32_t)ids[i];
    qsort(sorted, count, sizeof *sorted, order_u64);
    bool ok = true;
    for (uint32_t i = 1; i < count; i++)
        ok &= sorted[i - 1] != sorted[i];
    free(sorted);
    return ok;
}

bool validate_values(const Channel *channel, const void *values, size_t count)
{
    if (channel->type != CHANNEL_NAMED)
        return true;
    const uint8_t *indices = values;
    uint8_t highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = indices[i] > highest ? indices[i] : highest;
    return highest < choice_count(channel->names);
}

bool validate_events(const TraceHeader *header, const Event *events, size_t count)
{
    const size_t kinds = choice_count(header->event_kinds);
    const size_t details = choice_count(header->event_details);
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        ok &= isfinite(events[i].time) && events[i].kind < kinds && events[i].detail < details;
    return ok;
}
