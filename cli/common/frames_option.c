#include "common/frames_option.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

// No text leaves the frame as it is.
static bool parse_frame(const char *start, size_t length, int32_t *frame)
{
    Text text = {0};
    text_add(&text, start, length);
    double number = *frame;
    const bool ok = (length == 0 || number_parse(text.bytes, &number)) && number == floor(number) &&
                    number >= INT32_MIN && number <= INT32_MAX;
    *frame = ok ? (int32_t)number : 0;
    text_free(&text);
    return ok;
}

void frames_option_parse(const struct argp_state *state, const char *value, int32_t *first,
                         int32_t *last)
{
    const char *colon = strchr(value, ':');
    *first = INT32_MIN;
    *last = INT32_MAX;
    if (colon == NULL || !parse_frame(value, (size_t)(colon - value), first) ||
        !parse_frame(colon + 1, strlen(colon + 1), last) || *first > *last)
        argp_error(
            state,
            "--frames '%.60s' is not FIRST:LAST, two frame numbers in order, such as 200:800",
            value);
}
