#include "fuzz/support/mutate.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

size_t mutate_append(uint8_t *data, size_t size, size_t room, const char *text)
{
    const size_t length = strlen(text);
    if (size + length > room)
        return size;
    for (size_t i = 0; i < length; i++)
        data[size + i] = (uint8_t)text[i];
    return size + length;
}

static bool is_in_number(uint8_t c)
{
    return isdigit(c) || c == '.' || c == '-';
}

static size_t number_length(const uint8_t *at, const uint8_t *end)
{
    size_t length = 0;
    while (at + length < end && is_in_number(at[length]))
        length++;
    return length;
}

// In one place, or wherever the number stands, which keeps a ring closed.
static size_t mutate_number(uint8_t *data, size_t size, size_t room, Random *random)
{
    static const char *const EXTREMES[] = {
        "0",          "-1",    "1",       "1e-320",     "1e-40",
        "1e-9",       "0.001", "0.4",     "255",        "4999",
        "-4999",      "65536", "9999999", "2147483647", "-2147483648",
        "4294967296", "1e19",  "3e38",    "1e308",      "-1e308",
        "NA",         ""};
    const uint8_t *const end = data + size;
    const uint8_t *chosen = data + (size > 0 ? random_below(random, (uint32_t)size) : 0);
    while (chosen < end && !isdigit(*chosen))
        chosen++;
    while (chosen > data && is_in_number(chosen[-1]))
        chosen--;
    const size_t wanted = number_length(chosen, end);
    const char *extreme = EXTREMES[random_below(random, COUNT_OF(EXTREMES))];
    const bool is_everywhere = random_below(random, 3) == 0;
    Text out = {0};
    for (const uint8_t *at = data; at < end;) {
        const size_t length = number_length(at, end);
        const size_t taken = length > 0 ? length : 1;
        if (length > 0 && length == wanted &&
            (at == chosen || (is_everywhere && memcmp(at, chosen, length) == 0)))
            text_print(&out, "%s", extreme);
        else
            text_add(&out, (const char *)at, taken);
        at += taken;
    }
    if (out.length > 0 && out.length <= room) {
        size = out.length;
        memcpy(data, out.bytes, size);
    }
    text_free(&out);
    return size;
}

size_t mutate_text(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    Random random = random_stream(seed, 0, 0);
    return random_below(&random, 3) == 0 ? mutate_number(data, size, room, &random)
                                         : LLVMFuzzerMutate(data, size, room);
}
