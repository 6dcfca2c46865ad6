#include "synthesis/scan/floor_guess.h"

#include "base/hash_table.h"
#include "base/maths.h"
#include "synthesis/scan/sampling.h"

#include <stdlib.h>

static const float COS_20 = 0.9397F;
static const float COS_12 = 0.9781F;
static const float COS_6 = 0.9945F;

static const double LEAST_FLOOR_SHARE = 0.025; // a ball's level cap has 0.011
static const double BELOW_PENALTY = 6;         // against the logarithm of a level's area

// In sides of a patch.
static const float BIN = 0.5F;
static const float CLEARANCE = 1.25F;
static const float COLUMN = 2;

enum { BINS = 16384, SLICES = 16, LEAST_WALL_LAYERS = 9, LEAST_FLOOR_PATCHES = 30 };

// Patches by their height along a direction, with 0 in the middle bin.
typedef struct {
    uint32_t all[BINS], level[BINS];
} HeightCounts;

typedef struct {
    uint32_t slices; // a bit for each slice of the room's height with something in it
    float top;       // of the contents
    bool has_floor, has_level_contents;
} PatchColumn;

typedef struct {
    const SurfacePatches *patches;
    HeightCounts *counts;
    FloorGuess guess;
    float thickness; // of the floor, if it is a slab
    Vec3 east, north;
    HashTable table; // of the columns
    LIST(PatchColumn) columns;
} FloorSurvey;

static bool is_level(SurfacePatch patch, Vec3 up)
{
    return fabsf(vec3_dot(patch.normal, up)) > COS_12;
}

// The commonest normal near `up`, by mean shift.
static Vec3 commonest_normal(const SurfacePatches *patches, Vec3 up)
{
    const float cones[] = {COS_20, COS_20, COS_12, COS_12, COS_6, COS_6};
    for (size_t round = 0; round < COUNT_OF(cones); round++) {
        Vec3 sum = {0};
        for (size_t i = 0; i < patches->count; i++) {
            const float along = vec3_dot(patches->items[i].normal, up);
            if (fabsf(along) > cones[round])
                sum = vec3_step(sum, patches->items[i].normal, along);
        }
        up = vec3_unit_or(sum, up);
    }
    return up;
}

static size_t bin_of(const FloorSurvey *survey, Vec3 at)
{
    const float bins = vec3_dot(at, survey->guess.normal) / (BIN * survey->patches->side);
    return (size_t)clamp_float(bins + 0.5F * BINS, 2, BINS - 3);
}

static void count_heights(FloorSurvey *survey)
{
    *survey->counts = (HeightCounts){0};
    for (size_t i = 0; i < survey->patches->count; i++) {
        const SurfacePatch patch = survey->patches->items[i];
        const size_t bin = bin_of(survey, patch.at);
        survey->counts->all[bin]++;
        survey->counts->level[bin] += is_level(patch, survey->guess.normal);
    }
}

static double level_near(const HeightCounts *counts, size_t bin)
{
    return counts->level[bin - 1] + counts->level[bin] + counts->level[bin + 1];
}

static size_t top_bin(const FloorSurvey *survey)
{
    size_t bin = BINS - 3;
    for (size_t above = 0; bin > 2; bin--) {
        above += survey->counts->all[bin];
        if (above > survey->patches->count / 200)
            break;
    }
    return bin;
}

// The large level with little under it, which passes over tables and over reflections alike.
static size_t floor_bin(FloorSurvey *survey)
{
    const HeightCounts *counts = survey->counts;
    size_t best = 0;
    double best_score = -INFINITY;
    double below = 0;
    for (size_t bin = 2; bin < BINS - 2; bin++) {
        below += counts->all[bin - 2];
        if (level_near(counts, bin) < LEAST_FLOOR_PATCHES || counts->level[bin] == 0)
            continue;
        const double score = portable_log(level_near(counts, bin)) -
                             BELOW_PENALTY * below / (double)survey->patches->count;
        best = score > best_score ? bin : best;
        best_score = fmax(score, best_score);
    }
    // A modelled floor is a slab, whose upper side is the one that counts.
    const size_t top = top_bin(survey);
    const size_t under = best;
    for (size_t bin = under + 3; under > 0 && bin < top && 6 * (bin - under) < top - under; bin++) {
        if (counts->level[bin] > 0 && level_near(counts, bin) > 0.7 * level_near(counts, under))
            best = bin;
    }
    survey->thickness = (float)(best - under) * BIN * survey->patches->side;
    return best;
}

static float height_of(const FloorSurvey *survey, Vec3 at)
{
    return vec3_dot(vec3_sub(at, survey->guess.at), survey->guess.normal);
}

static bool is_floor(const FloorSurvey *survey, SurfacePatch patch)
{
    return is_level(patch, survey->guess.normal) &&
           fabsf(height_of(survey, patch.at)) < 1.6F * BIN * survey->patches->side;
}

static bool is_below_floor(const FloorSurvey *survey, float height)
{
    return height < -survey->thickness - CLEARANCE * survey->patches->side;
}

static bool fit_floor(FloorSurvey *survey)
{
    FloorGuess *guess = &survey->guess;
    const SurfacePatches *patches = survey->patches;
    count_heights(survey);
    const size_t bin = floor_bin(survey);
    if (bin == 0)
        return false;
    guess->at = vec3_scale(guess->normal, ((float)bin + 0.5F - 0.5F * BINS) * BIN * patches->side);
    for (int round = 0; round < 3; round++) {
        PlaneSums sums = {0};
        for (size_t i = 0; i < patches->count; i++) {
            if (is_floor(survey, patches->items[i]))
                plane_sums_add(&sums, patches->items[i].at);
        }
        const SurfacePatch plane = plane_sums_fit(&sums);
        const float along = vec3_dot(plane.normal, guess->normal);
        if (fabsf(along) < COS_12)
            return false;
        guess->at = plane.at;
        guess->normal = vec3_scale(plane.normal, along > 0 ? 1 : -1);
        guess->share = sums.count / (double)patches->count;
    }
    count_heights(survey);
    return guess->share >= LEAST_FLOOR_SHARE;
}

static void find_top(FloorSurvey *survey)
{
    const size_t floor = bin_of(survey, survey->guess.at);
    const size_t top = max_size(top_bin(survey), floor + 1);
    size_t ceiling = top;
    for (size_t bin = (floor + top + 1) / 2; bin < top; bin++) {
        if (level_near(survey->counts, bin) > level_near(survey->counts, ceiling))
            ceiling = bin;
    }
    const double cover =
        level_near(survey->counts, ceiling) / fmax(level_near(survey->counts, floor), 1);
    survey->guess.ceiling_cover = ceiling > floor + 3 ? fmin(cover, 1) : 0;
    survey->guess.height = (double)((survey->guess.ceiling_cover > 0.5 ? ceiling : top) - floor) *
                           BIN * survey->patches->side;
}

// The pointer lasts until the next call.
static PatchColumn *column_at(FloorSurvey *survey, Vec3 at, int east, int north)
{
    enum { MIDDLE = 1 << 15 };
    const float width = COLUMN * survey->patches->side;
    const int x = (int)(vec3_dot(at, survey->east) / width + MIDDLE) + east;
    const int y = (int)(vec3_dot(at, survey->north) / width + MIDDLE) + north;
    const size_t slot = hash_table_add(&survey->table, (uint64_t)x << 32 | (uint64_t)y);
    if (survey->table.count > survey->columns.count) {
        survey->table.values[slot] = (uint32_t)survey->columns.count;
        LIST_PUSH(survey->columns, (PatchColumn){0});
    }
    return &survey->columns.items[survey->table.values[slot]];
}

static void fill_columns(FloorSurvey *survey)
{
    FloorGuess *guess = &survey->guess;
    const SurfacePatches *patches = survey->patches;
    for (size_t i = 0; i < patches->count; i++) {
        const SurfacePatch patch = patches->items[i];
        const float height = height_of(survey, patch.at);
        PatchColumn *column = column_at(survey, patch.at, 0, 0);
        column->has_floor |= is_floor(survey, patch);
        guess->share_below += is_below_floor(survey, height);
        guess->level_share += is_level(patch, guess->normal);
        guess->share_above += height > CLEARANCE * patches->side;
        if (height > 0 && height < guess->height)
            column->slices |= 1U << (unsigned)(SLICES * height / guess->height);
    }
    guess->level_share /= (double)patches->count;
    guess->share_below /= (double)patches->count;
    guess->share_above /= (double)patches->count;
}

static bool is_by_wall(FloorSurvey *survey, Vec3 at)
{
    const double layers = fmin(SLICES, survey->guess.height / survey->patches->side);
    if (layers < LEAST_WALL_LAYERS)
        return false;
    for (int near = 0; near < 9; near++) {
        if (__builtin_popcount(column_at(survey, at, near / 3 - 1, near % 3 - 1)->slices) >
            0.6 * layers)
            return true;
    }
    return false;
}

static void measure_contents(FloorSurvey *survey)
{
    FloorGuess *guess = &survey->guess;
    const SurfacePatches *patches = survey->patches;
    const float clearance = CLEARANCE * patches->side;
    const double highest = guess->ceiling_cover > 0.5 ? guess->height - clearance : INFINITY;
    double count = 0.005 * (double)patches->count;
    double sum = count * fmax(guess->height / 2, clearance);
    for (size_t i = 0; i < patches->count; i++) {
        const Vec3 at = patches->items[i].at;
        const float height = height_of(survey, at);
        if ((height < clearance && !is_below_floor(survey, height)) || height > highest ||
            is_by_wall(survey, at))
            continue;
        sum += fabsf(height);
        count++;
        PatchColumn *column = column_at(survey, at, 0, 0);
        column->top = max_float(column->top, height);
        column->has_level_contents |= is_level(patches->items[i], guess->normal);
    }
    guess->contents_height = sum / count;
}

static void measure_columns(FloorSurvey *survey)
{
    FloorGuess *guess = &survey->guess;
    float *tops = NEW(float, survey->columns.count);
    size_t top_count = 0;
    double floors = 0;
    for (size_t i = 0; i < survey->columns.count; i++) {
        const PatchColumn column = survey->columns.items[i];
        // What is as high as anything and has no top is a wall, however gappy.
        if (column.top > 0 && (column.top < 0.7 * guess->height || column.has_level_contents))
            tops[top_count++] = column.top;
        floors += column.has_floor;
        guess->covered_share += column.has_floor && column.top > 0;
    }
    const double width = COLUMN * survey->patches->side;
    guess->area = floors * width * width;
    guess->covered_share /= fmax(floors, 1);
    guess->furniture_height =
        (double)top_count > 0.005 * floors + 4 ? quantile_of_floats(tops, top_count, 0.4) : NAN;
    free(tops);
}

// Along the one of y and z that is level in this guess.
static void measure_depth(FloorSurvey *survey)
{
    const SurfacePatches *patches = survey->patches;
    float low = INFINITY;
    float high = -INFINITY;
    for (size_t i = 0; i < patches->count; i++) {
        const SurfacePatch patch = patches->items[i];
        survey->guess.ends_share += is_level(patch, survey->north) / (double)patches->count;
        if (is_floor(survey, patch)) {
            low = min_float(low, vec3_dot(patch.at, survey->north));
            high = max_float(high, vec3_dot(patch.at, survey->north));
        }
    }
    survey->guess.depth = high - low + 2 * patches->side;
}

FloorGuess floor_guess(const SurfacePatches *patches, Vec3 up)
{
    Pool pool = {0};
    FloorSurvey survey = {patches, POOL_NEW(&pool, HeightCounts, 1),
                          .guess.normal = commonest_normal(patches, up),
                          .table = hash_table_create(HASH_WITH_VALUES, &pool)};
    // The first fit gives a better direction, in which the levels stand out more sharply.
    (void)fit_floor(&survey);
    if (fit_floor(&survey) && vec3_dot(survey.guess.normal, up) > COS_20) {
        survey.north = vec3_unit_or(vec3_cross(survey.guess.normal, (Vec3){1, 0, 0}), up);
        survey.east = vec3_cross(survey.north, survey.guess.normal);
        find_top(&survey);
        fill_columns(&survey);
        measure_contents(&survey);
        measure_columns(&survey);
        measure_depth(&survey);
    }
    free(survey.columns.items);
    pool_free(&pool);
    return survey.guess;
}
