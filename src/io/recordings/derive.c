// Heading and action from positions alone, so that a recorded crowd can be replayed.
#include "base/vec2.h"
#include "io/recordings/loaded_rows.h"

// Tracked heads sway with each step, so motion is judged over this long (s) on either side.
static const double HALF_WINDOW = 0.5;

static const double SLOWEST_WALK = 0.15; // m/s

enum { ACTION_WALK, ACTION_IDLE };
static const char *const ACTIONS[] = {"walk", "idle", NULL};

const Channel DERIVED_CHANNELS[DERIVED_CHANNEL_COUNT] = {
    {"heading", "degrees", "the direction of motion, anticlockwise from +x; kept while idle",
     CHANNEL_REAL, NULL},
    {"action", "", "walk at 0.15 m/s or more over the second around the frame, else idle",
     CHANNEL_NAMED, ACTIONS},
    {"z", "m", "the height of the surface under the agent", CHANNEL_REAL, NULL}};

// `rows` are one person's, in order of time.
static void derive_person(LoadedRows *loaded, const uint32_t *rows, uint32_t count, double fps)
{
    const uint32_t reach = (uint32_t)fmax(1, round(HALF_WINDOW * fps));
    uint32_t settled = 0; // rows that have their heading
    float heading = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t from = rows[i - min_u32(i, reach)];
        const uint32_t to = rows[min_u32(i + reach, count - 1)];
        const Vec2 moved = {(float)(loaded->x[to] - loaded->x[from]),
                            (float)(loaded->y[to] - loaded->y[from])};
        const double seconds = (loaded->frames[to] - loaded->frames[from]) / fps;
        const bool walks = seconds > 0 && vec_length(moved) >= SLOWEST_WALK * seconds;
        loaded->actions[rows[i]] = walks ? ACTION_WALK : ACTION_IDLE;
        if (walks)
            heading = portable_degrees(moved.x, moved.y);
        // Who starts idle already faces the way they will go.
        while ((walks || settled > 0) && settled <= i)
            loaded->headings[rows[settled++]] = heading;
    }
}

static void prefer_given(LoadedRows *loaded)
{
    const float *headings = loaded->given.values[GIVEN_HEADING];
    const uint8_t *actions = loaded->given.values[GIVEN_ACTION];
    for (uint32_t row = 0; row < loaded->rows; row++) {
        if (headings != NULL && !isnan(headings[row]))
            loaded->headings[row] =
                fabsf(headings[row]) > 180 ? remainderf(headings[row], 360) : headings[row];
        if (actions != NULL && actions[row] != ACTION_NOT_GIVEN)
            loaded->actions[row] = actions[row];
    }
}

void loaded_derive_channels(LoadedRows *loaded, double fps, Pool *pool)
{
    loaded->headings = POOL_NEW(pool, float, loaded->rows);
    loaded->actions = POOL_NEW(pool, uint8_t, loaded->rows);
    const uint32_t *rows = loaded->by_person;
    for (uint32_t first = 0, end = 0; first < loaded->rows; first = end) {
        while (end < loaded->rows && loaded->persons[rows[end]] == loaded->persons[rows[first]])
            end++;
        derive_person(loaded, rows + first, end - first, fps);
    }
    prefer_given(loaded);
}
