// Reads an ESRI ASCII grid: a header of names and numbers, and then heights from the north down.
#include "base/number.h"
#include "math/geometry/terrain.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

static const double MOST_HEIGHT = 9000, LEAST_HEIGHT = -9000; // m
static const double LEAST_CELL = 0.01;                        // m

typedef enum {
    NCOLS,
    NROWS,
    XLLCORNER,
    YLLCORNER,
    XLLCENTER,
    YLLCENTER,
    CELLSIZE,
    DX,
    DY,
    NODATA_VALUE,
    GRID_FIELDS
} GridField;

static const struct {
    const char *name;
    GridField field;
} FIELD_NAMES[] = {{"ncols", NCOLS},
                   {"nrows", NROWS},
                   {"xllcorner", XLLCORNER},
                   {"yllcorner", YLLCORNER},
                   {"xllcenter", XLLCENTER},
                   {"yllcenter", YLLCENTER},
                   {"cellsize", CELLSIZE},
                   {"dx", DX},
                   {"dy", DY},
                   {"NODATA_value", NODATA_VALUE},
                   {"xllcentre", XLLCENTER},
                   {"yllcentre", YLLCENTER},
                   {"nodata", NODATA_VALUE}};

typedef struct {
    const char *at;
    uint32_t line;
    char word[64]; // the last one read, cut short if need be; empty at the end of the text
    double fields[GRID_FIELDS];
    bool is_given[GRID_FIELDS];
} GridReader;

static bool is_separator(char c)
{
    return c == ' ' || c == ';' || (c >= '\t' && c <= '\r');
}

// A comma can only be a decimal mark here, which ArcGIS writes in some countries.
static void next_word(GridReader *reader)
{
    const char *at = reader->at;
    uint32_t line = reader->line;
    for (; is_separator(*at); at++)
        line += *at == '\n';
    size_t length = 0;
    for (; *at != '\0' && !is_separator(*at); at++) {
        if (length + 1 < sizeof reader->word)
            reader->word[length++] = (char)(*at == ',' ? '.' : *at);
    }
    reader->word[length] = '\0';
    reader->at = at;
    reader->line = length > 0 ? line : reader->line;
}

// GDAL writes "nan" for a cell of a float raster that has no data, and GRASS writes "*".
static bool parse_value(const char *word, double *value)
{
    if (number_parse(word, value))
        return true;
    *value = NAN;
    return strcasecmp(word + (*word == '-'), "nan") == 0 || strcmp(word, "*") == 0;
}

static bool read_header(GridReader *reader, Error *error)
{
    double value = 0;
    for (next_word(reader);
         isalpha((unsigned char)*reader->word) && !parse_value(reader->word, &value);
         next_word(reader)) {
        size_t i = 0;
        while (i < COUNT_OF(FIELD_NAMES) && strcasecmp(reader->word, FIELD_NAMES[i].name) != 0)
            i++;
        if (i == COUNT_OF(FIELD_NAMES))
            return FAIL(error, FAULT_DATA,
                        "'%.30s' is not in the header of an ESRI ASCII grid, which has ncols, "
                        "nrows, xllcorner, yllcorner, cellsize and NODATA_value; `crowdrun site "
                        "--terrain` converts other rasters",
                        reader->word);
        const GridField field = FIELD_NAMES[i].field;
        if (reader->is_given[field])
            return FAIL(error, FAULT_DATA, "%s is given twice; remove one", FIELD_NAMES[i].name);
        next_word(reader);
        if (!parse_value(reader->word, &value) || (isnan(value) && field != NODATA_VALUE))
            return FAIL(error, FAULT_DATA, "%s is followed by '%.30s', but it needs a number",
                        FIELD_NAMES[i].name, reader->word);
        reader->fields[field] = value;
        reader->is_given[field] = true;
    }
    return true;
}

// The first rows of FIELD_NAMES are in the order of the fields.
static bool check_one_of(const GridReader *reader, GridField usual, GridField other, Error *error)
{
    if (!reader->is_given[usual] && !reader->is_given[other])
        return FAIL(error, FAULT_DATA,
                    "the header lacks %s; an ESRI ASCII grid starts with a line each for ncols, "
                    "nrows, xllcorner, yllcorner and cellsize",
                    FIELD_NAMES[usual].name);
    return usual == other || !reader->is_given[usual] || !reader->is_given[other] ||
           FAIL(error, FAULT_DATA, "the header has both %s and %s; remove one",
                FIELD_NAMES[usual].name, FIELD_NAMES[other].name);
}

static bool lay_out(const GridReader *reader, Terrain *terrain, Error *error)
{
    static const GridField NEEDED[][2] = {{NCOLS, NCOLS},         {NROWS, NROWS},
                                          {XLLCORNER, XLLCENTER}, {YLLCORNER, YLLCENTER},
                                          {CELLSIZE, DX},         {CELLSIZE, DY}};
    for (size_t i = 0; i < COUNT_OF(NEEDED); i++) {
        if (!check_one_of(reader, NEEDED[i][0], NEEDED[i][1], error))
            return false;
    }
    const double *fields = reader->fields;
    const double columns = fields[NCOLS];
    const double rows = fields[NROWS];
    if (columns < 1 || rows < 1 || columns != floor(columns) || rows != floor(rows))
        return FAIL(error, FAULT_DATA,
                    "ncols is %g and nrows is %g, but both must be whole numbers from 1 up",
                    columns, rows);
    if (columns * rows > MAX_TERRAIN_CELLS)
        return FAIL(error, FAULT_DATA,
                    "%.15g by %.15g cells are more than the limit of %d; clip the grid to the "
                    "site, or resample it to larger cells",
                    columns, rows, MAX_TERRAIN_CELLS);
    const double cell_x = fields[reader->is_given[DX] ? DX : CELLSIZE];
    const double cell_y = fields[reader->is_given[DY] ? DY : CELLSIZE];
    if (fmin(cell_x, cell_y) < LEAST_CELL || fmax(cell_x, cell_y) > MAX_PLAN_COORDINATE)
        return FAIL(error, FAULT_DATA,
                    "its cells are %g by %g, but they must be in metres, from %g up; `crowdrun "
                    "site --terrain` projects a raster that is in degrees",
                    cell_x, cell_y, LEAST_CELL);
    const Point low = {
        reader->is_given[XLLCENTER] ? fields[XLLCENTER] - cell_x / 2 : fields[XLLCORNER],
        reader->is_given[YLLCENTER] ? fields[YLLCENTER] - cell_y / 2 : fields[YLLCORNER]};
    *terrain = (Terrain){(uint32_t)columns,  (uint32_t)rows,      low, cell_x, cell_y,
                         .lowest = INFINITY, .highest = -INFINITY};
    return fmax(fabs(low.x), fabs(low.y)) <= MAX_PLAN_COORDINATE ||
           FAIL(error, FAULT_DATA, "its corner (%g, %g) is beyond the limit of %d m", low.x, low.y,
                MAX_PLAN_COORDINATE);
}

// The lowest float32, a usual mark, is often printed to fewer digits in one place than in another.
static bool means_no_data(const GridReader *reader, double value)
{
    const double mark = reader->is_given[NODATA_VALUE] ? reader->fields[NODATA_VALUE] : -9999;
    return isnan(value) || fabs(value - mark) <= (fabs(mark) > 1e9 ? 1e-5 * fabs(mark) : 0);
}

// Cells without data get NAN.
static bool read_heights(GridReader *reader, Terrain *terrain, float *heights, Error *error)
{
    const uint32_t columns = terrain->columns;
    const uint32_t count = columns * terrain->rows;
    for (uint32_t i = 0; i < count; i++, next_word(reader)) {
        double value = 0;
        if (*reader->word == '\0')
            return FAIL(error, FAULT_DATA,
                        "the grid ends after %u heights, but ncols and nrows call for %u; is the "
                        "file cut short?",
                        i, count);
        if (!parse_value(reader->word, &value))
            return FAIL(error, FAULT_DATA,
                        "'%.30s', in row %u and column %u, is not a height; write numbers with "
                        "spaces between them",
                        reader->word, i / columns + 1, i % columns + 1);
        float *height = &heights[(terrain->rows - 1 - i / columns) * columns + i % columns];
        *height = NAN;
        if (means_no_data(reader, value))
            continue;
        if (value < LEAST_HEIGHT || value > MOST_HEIGHT)
            return FAIL(error, FAULT_DATA,
                        "%.30s, in row %u and column %u, is not a height in metres; if it marks a "
                        "cell without data, give it as NODATA_value",
                        reader->word, i / columns + 1, i % columns + 1);
        *height = (float)value;
        terrain->lowest = min_float(terrain->lowest, *height);
        terrain->highest = max_float(terrain->highest, *height);
    }
    if (*reader->word != '\0')
        return FAIL(error, FAULT_DATA,
                    "there are more than the %u heights that ncols and nrows call for; correct "
                    "the header",
                    count);
    return terrain->lowest <= terrain->highest ||
           FAIL(error, FAULT_DATA, "no cell has data; is NODATA_value right?");
}

static const int STEPS[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

// False if so many steps from the cell lead off the grid.
static bool step_from(const Terrain *terrain, uint32_t cell, size_t way, int steps, uint32_t *to)
{
    assert(terrain->columns > 0);
    const int64_t column = (int64_t)(cell % terrain->columns) + (int64_t)STEPS[way][0] * steps;
    const int64_t row = (int64_t)(cell / terrain->columns) + (int64_t)STEPS[way][1] * steps;
    *to = (uint32_t)(row * terrain->columns + column);
    return column >= 0 && column < terrain->columns && row >= 0 && row < terrain->rows;
}

static float height_from_neighbours(const Terrain *terrain, uint32_t cell, bool keeps_slope)
{
    const float *heights = terrain->heights;
    float sum = 0;
    float count = 0;
    for (size_t way = 0; way < COUNT_OF(STEPS); way++) {
        uint32_t near = 0;
        uint32_t far = 0;
        if (!step_from(terrain, cell, way, 1, &near) || isnan(heights[near]))
            continue;
        const bool has_slope =
            keeps_slope && step_from(terrain, cell, way, 2, &far) && !isnan(heights[far]);
        sum += has_slope ? 2 * heights[near] - heights[far] : heights[near];
        count++;
    }
    return sum / count;
}

// Works outward from the data, a ring at a time. The two rings that shape the surface over cells
// with data keep the slope beside them.
static void fill_gaps(Terrain *terrain, float *heights, Pool *pool)
{
    const uint32_t count = terrain->columns * terrain->rows;
    uint32_t end = 0;
    for (uint32_t cell = 0; cell < count; cell++)
        end += isnan(heights[cell]) ? 0 : 1;
    if (end == count)
        return;
    bool *lacks_data = POOL_NEW(pool, bool, count);
    bool *is_queued = NEW(bool, count);
    uint32_t *queue = NEW(uint32_t, count);
    end = 0;
    for (uint32_t cell = 0; cell < count; cell++) {
        lacks_data[cell] = isnan(heights[cell]);
        is_queued[cell] = !lacks_data[cell];
        if (is_queued[cell])
            queue[end++] = cell;
    }
    for (uint32_t begin = 0, ring = 1; begin < end; ring++) {
        const uint32_t ring_begin = end;
        for (; begin < ring_begin; begin++) {
            for (size_t way = 0; way < COUNT_OF(STEPS); way++) {
                uint32_t next = 0;
                if (step_from(terrain, queue[begin], way, 1, &next) && !is_queued[next]) {
                    is_queued[next] = true;
                    queue[end++] = next;
                }
            }
        }
        float *filled = NEW(float, end - ring_begin);
        for (uint32_t i = ring_begin; i < end; i++)
            filled[i - ring_begin] = height_from_neighbours(terrain, queue[i], ring <= 2);
        for (uint32_t i = ring_begin; i < end; i++)
            heights[queue[i]] = filled[i - ring_begin];
        free(filled);
    }
    free(queue);
    free(is_queued);
    terrain->lacks_data = lacks_data;
}

bool terrain_parse(Terrain *terrain, const char *name, const char *text, Pool *pool, Error *error)
{
    GridReader reader = {.at = text, .line = 1};
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        reader.at += 3;
    if (!read_header(&reader, error))
        return FAIL_AT(error, "%s:%u", name, reader.line);
    if (!lay_out(&reader, terrain, error))
        return FAIL_AT(error, "%s", name);
    float *heights = POOL_NEW(pool, float, (size_t)terrain->columns * terrain->rows);
    terrain->heights = heights;
    if (!read_heights(&reader, terrain, heights, error))
        return FAIL_AT(error, "%s:%u", name, reader.line);
    fill_gaps(terrain, heights, pool);
    return true;
}
