#include "io/recordings/loaded_rows.h"

#include "io/recordings/format.h"

#include <stdlib.h>

static bool check_span(const ImportBuffer *import_buffer, Error *error)
{
    const ImportRow *first = import_buffer->rows.items;
    const ImportRow *last = first;
    for (size_t i = 1; i < import_buffer->rows.count; i++) {
        const ImportRow *row = &import_buffer->rows.items[i];
        first = row->frame < first->frame ? row : first;
        last = row->frame > last->frame ? row : last;
    }
    if ((int64_t)last->frame - first->frame < MAX_SOURCE_FRAMES)
        return true;
    error_set(error, FAULT_DATA,
              "frames %d to %d span more than the limit of %d; correct the frame numbers, or split "
              "the file",
              first->frame, last->frame, MAX_SOURCE_FRAMES);
    return import_buffer_fail_at(import_buffer, last->line, error);
}

// `order` is by person. `places` gets each row's place in it, and `persons` each row's person.
static bool number_people(const ImportBuffer *import_buffer, const uint32_t *order,
                          uint32_t *places, uint32_t *persons, Error *error)
{
    const ImportRow *before = &import_buffer->rows.items[order[0]];
    for (uint32_t i = 1, person = 0; i < import_buffer->rows.count; i++) {
        const ImportRow *row = &import_buffer->rows.items[order[i]];
        if (row->id == before->id && row->frame == before->frame) {
            error_set(error, FAULT_DATA,
                      "id %d is in frame %d twice, here and on %s %u; remove one, or give each "
                      "person an id of their own",
                      row->id, row->frame,
                      import_buffer->options.format->table != NULL ? "row" : "line", before->line);
            return import_buffer_fail_at(import_buffer, row->line, error);
        }
        person += row->id != before->id;
        persons[order[i]] = person;
        places[order[i]] = i;
        before = row;
    }
    return true;
}

static LoadedRows reserve(uint32_t rows, uint32_t people, Pool *pool)
{
    return (LoadedRows){.rows = rows,
                        .people = people,
                        .person_ids = POOL_NEW(pool, int32_t, people),
                        .frames = POOL_NEW(pool, int32_t, rows),
                        .ids = POOL_NEW(pool, int32_t, rows),
                        .persons = POOL_NEW(pool, uint32_t, rows),
                        .x = POOL_NEW(pool, double, rows),
                        .y = POOL_NEW(pool, double, rows),
                        .by_person = POOL_NEW(pool, uint32_t, rows)};
}

// A row that was filled in has the line, and so the values, of the next one that was given.
static void arrange_given(LoadedRows *loaded, const ImportBuffer *import_buffer,
                          const uint32_t *order, Pool *pool)
{
    const GivenChannels *given = &import_buffer->given;
    loaded->given = *given;
    for (size_t c = 0; c < given->count; c++) {
        if (given->values[c] != NULL)
            loaded->given.values[c] =
                POOL_NEW(pool, uint8_t, loaded->rows * channel_size(&given->channels[c]));
    }
    for (uint32_t i = 0; given->count > 0 && i < loaded->rows; i++) {
        const size_t row = given_channels_row(given, import_buffer->rows.items[order[i]].line);
        for (size_t c = 0; c < given->count; c++) {
            const size_t size = channel_size(&given->channels[c]);
            if (given->values[c] != NULL)
                memcpy((uint8_t *)loaded->given.values[c] + i * size,
                       (const uint8_t *)given->values[c] + row * size, size);
        }
    }
}

bool loaded_arrange(LoadedRows *loaded, const ImportBuffer *import_buffer, Pool *pool, Error *error)
{
    const uint32_t count = (uint32_t)import_buffer->rows.count;
    if (count == 0)
        return FAIL(error, FAULT_DATA, "%s: the file holds no rows", import_buffer->path);
    if (!check_span(import_buffer, error))
        return false;
    uint32_t *order = import_buffer_order_by_person(import_buffer);
    uint32_t *places = NEW(uint32_t, count);
    uint32_t *persons = NEW(uint32_t, count);
    const bool ok = number_people(import_buffer, order, places, persons, error);
    if (ok) {
        *loaded = reserve(count, persons[order[count - 1]] + 1, pool);
        loaded->z = import_buffer->has_heights ? POOL_NEW(pool, float, count) : NULL;
        import_buffer_sort_by_frame(import_buffer, order);
        arrange_given(loaded, import_buffer, order, pool);
    }
    for (uint32_t i = 0; ok && i < count; i++) {
        const ImportRow *row = &import_buffer->rows.items[order[i]];
        loaded->frames[i] = row->frame;
        loaded->ids[i] = row->id;
        loaded->persons[i] = persons[order[i]];
        loaded->x[i] = row->x;
        loaded->y[i] = row->y;
        if (loaded->z != NULL)
            loaded->z[i] = row->z;
        loaded->by_person[places[order[i]]] = i;
        loaded->person_ids[loaded->persons[i]] = row->id;
    }
    free(order);
    free(places);
    free(persons);
    return ok;
}

static uint32_t rows_before(const LoadedRows *loaded, int32_t number)
{
    uint32_t low = 0;
    for (uint32_t high = loaded->rows; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (loaded->frames[middle] < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Frame loaded_frame(const LoadedRows *loaded, int32_t number, const uint32_t **people)
{
    const uint32_t first = rows_before(loaded, number);
    Frame frame = {number, 0, loaded->ids + first, loaded->x + first, loaded->y + first, {0}};
    while (first + frame.count < loaded->rows && loaded->frames[first + frame.count] == number)
        frame.count++;
    if (loaded->headings != NULL) {
        frame.channels[0] = loaded->headings + first;
        frame.channels[1] = loaded->actions + first;
        frame.channels[2] = loaded->z != NULL ? loaded->z + first : NULL;
        for (size_t c = GIVEN_ACTION + 1; c < loaded->given.count; c++)
            frame.channels[c] = (const uint8_t *)loaded->given.values[c] +
                                first * channel_size(&loaded->given.channels[c]);
    }
    *people = loaded->persons + first;
    return frame;
}
