#include "synthesis/detection/flatbuffer.h"

static uint32_t number_at(FlatBuffer *buffer, size_t at, size_t width)
{
    if (at > buffer->size || width > buffer->size - at) {
        buffer->is_damaged = true;
        return 0;
    }
    uint32_t number = 0;
    for (size_t i = width; i-- > 0;)
        number = number << 8 | buffer->bytes[at + i];
    return number;
}

static size_t field_at(FlatBuffer *buffer, size_t table, size_t field)
{
    if (table == 0)
        return 0;
    // The list of a table's fields may lie before or after it.
    const size_t fields = (size_t)((int64_t)table - (int32_t)number_at(buffer, table, 4));
    const size_t entry = 4 + 2 * field;
    if (entry >= number_at(buffer, fields, 2))
        return 0;
    const size_t offset = number_at(buffer, fields + entry, 2);
    return offset > 0 ? table + offset : 0;
}

size_t flat_root(FlatBuffer *buffer)
{
    return number_at(buffer, 0, 4);
}

size_t flat_table(FlatBuffer *buffer, size_t table, size_t field)
{
    const size_t at = field_at(buffer, table, field);
    return at > 0 ? at + number_at(buffer, at, 4) : 0;
}

uint32_t flat_number(FlatBuffer *buffer, size_t table, size_t field, size_t width, uint32_t absent)
{
    const size_t at = field_at(buffer, table, field);
    return at > 0 ? number_at(buffer, at, width) : absent;
}

FlatVector flat_vector(FlatBuffer *buffer, size_t table, size_t field, size_t width)
{
    const size_t at = flat_table(buffer, table, field);
    const size_t count = at > 0 ? number_at(buffer, at, 4) : 0;
    if (count > 0 && count > (buffer->size - at - 4) / width) {
        buffer->is_damaged = true;
        return (FlatVector){0, 0, width};
    }
    return (FlatVector){at + 4, count, width};
}

uint32_t flat_item(FlatBuffer *buffer, FlatVector vector, size_t index)
{
    buffer->is_damaged |= index >= vector.count;
    return index < vector.count
               ? number_at(buffer, vector.start + index * vector.width, vector.width)
               : 0;
}

size_t flat_item_table(FlatBuffer *buffer, FlatVector vector, size_t index)
{
    const size_t offset = flat_item(buffer, vector, index);
    return offset > 0 ? vector.start + index * vector.width + offset : 0;
}
