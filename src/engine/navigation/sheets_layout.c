#include "engine/navigation/sheets_layout.h"

#include "engine/navigation/slope.h"
#include "math/geometry/moved_wkt.h"

#include <stdlib.h>

// All in metres.
static const double CELL = 8;
static const double DEEPEST_INSET = 0.5;
static const double BEHIND_PORTAL = 1.5; // so that nobody slows for the wall there
static const double ONTO_FLOOR = 0.15;   // more than an end may lie off its level's outline
static const double RAILING = 0.01;      // keeps people from stepping onto a flight from the side

static const Point UNMOVED = {0, 0};

// How far from one end a level's sheet holds a flight: to the portal, and on behind it.
typedef struct {
    double inset, beyond;
} FirstSteps;

static FirstSteps first_steps(const SheetsSetup *setup, const Flight *flight)
{
    const double length = flight_length(flight);
    const double inset = fmin(DEEPEST_INSET, 0.3 * length);
    return (FirstSteps){inset, fmax(fmin(BEHIND_PORTAL, length - inset), 2 * setup->radius + 0.1)};
}

static double behind_flight(const SheetsSetup *setup)
{
    return fmax(BEHIND_PORTAL, 2 * setup->radius);
}

static void print_between(FlightEnd a, FlightEnd b, Point shift, Text *out)
{
    moved_wkt_of_ring((Point[]){a.left, a.right, b.right, b.left}, 4, shift, out);
}

static void print_stretch(const Flight *flight, FlightEndName end, double from, double to,
                          Point shift, Text *out)
{
    print_between(flight_line_in_from(flight, end, from), flight_line_in_from(flight, end, to),
                  shift, out);
}

static FlightEnd widened(FlightEnd line, double metres)
{
    const Point across = {line.right.x - line.left.x, line.right.y - line.left.y};
    const double share = metres / sqrt(across.x * across.x + across.y * across.y);
    return (FlightEnd){line.level,
                       {line.left.x - across.x * share, line.left.y - across.y * share},
                       {line.right.x + across.x * share, line.right.y + across.y * share}};
}

static void print_railing(const Flight *flight, FlightEndName end, double depth, Point shift,
                          Text *out)
{
    const FlightEnd mouth = flight->ends[end];
    const FlightEnd back = flight_line_in_from(flight, end, depth);
    const FlightEnd outer_mouth = widened(mouth, RAILING);
    const FlightEnd outer_back =
        widened(flight_line_in_from(flight, end, depth + RAILING), RAILING);
    moved_wkt_of_ring((Point[]){mouth.left, back.left, back.right, mouth.right, outer_mouth.right,
                                outer_back.right, outer_back.left, outer_mouth.left},
                      8, shift, out);
}

// Two flights that start into the same space could not both be walked.
static bool check_ends_apart(const SheetsSetup *setup, Error *error)
{
    const double tolerated = 0.05; // m
    const Building *building = &setup->building;
    const uint32_t count = 2 * building->flight_count;
    Shape **cores = NEW(Shape *, count);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        const Flight *flight = &building->flights[i / 2];
        const FirstSteps steps = first_steps(setup, flight);
        const uint32_t level = flight->ends[i % 2].level;
        Text wkt = {0};
        print_between(
            widened(flight->ends[i % 2], -tolerated),
            widened(flight_line_in_from(flight, i % 2, steps.inset + steps.beyond - tolerated),
                    -tolerated),
            UNMOVED, &wkt);
        cores[i] = shape_parse(flight->source, wkt.bytes, error);
        text_free(&wkt);
        ok = cores[i] != NULL;
        for (uint32_t k = 0; ok && k < i - i % 2; k++) {
            ok = building->flights[k / 2].ends[k % 2].level != level ||
                 !boxes_meet(shape_bounds(cores[i]), shape_bounds(cores[k])) ||
                 shape_part_distance(cores[i], 0, cores[k]) > 0 ||
                 FAIL(error, FAULT_DATA,
                      "%s: its first steps from level '%s' lie where those of '%.60s' do; put the "
                      "two flights side by side",
                      flight->source, building->levels[level].name, building->flights[k / 2].name);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        shape_free(cores[i]);
    free((void *)cores);
    return ok;
}

static bool describe_sheets(Sheets *sheets, Pool *pool, Text *plan, Error *error)
{
    const Building *building = &sheets->building;
    sheets->level_count = building->level_count;
    sheets->items = POOL_NEW(pool, Sheet, building->level_count + building->flight_count);
    for (uint32_t i = 0; i < building->level_count; i++) {
        const Level *level = &building->levels[i];
        sheets->items[i] = (Sheet){.where = pool_print(pool, " on level '%.60s'", level->name),
                                   .area = level->area};
        text_print(plan, "%s\n", level->wkt);
    }
    for (uint32_t i = 0; i < building->flight_count; i++) {
        const Flight *flight = &building->flights[i];
        Sheet *sheet = &sheets->items[building->level_count + i];
        const size_t start = plan->length;
        sheet->where = pool_print(pool, " on the flight '%.60s'", flight->name);
        print_between(flight->ends[FLIGHT_BOTTOM], flight->ends[FLIGHT_TOP], UNMOVED, plan);
        if (!polyline_parse_area(flight->source, plan->bytes + start, pool, &sheet->area, error))
            return false;
    }
    return true;
}

static uint32_t cells_for(double metres, double border)
{
    return (uint32_t)ceil((metres + 2 * border + 1) / CELL);
}

// Puts the sheets in rows that fill about a square, around the origin, where float32 is finest.
static bool arrange(Sheets *sheets, const SheetsSetup *setup, Pool *pool, Error *error)
{
    typedef struct {
        uint32_t column, row, columns, rows;
    } Block;
    const uint32_t count = sheets_count(sheets);
    const double border = SHEET_MARGIN + setup->gap / 2;
    Block *blocks = POOL_NEW(pool, Block, count);
    double cells = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Polyline *area = &sheets->items[i].area;
        blocks[i] = (Block){.columns = cells_for(area->high.x - area->low.x, border),
                            .rows = cells_for(area->high.y - area->low.y, border)};
        cells += (double)blocks[i].columns * blocks[i].rows;
    }
    for (uint32_t i = 0, column = 0, row = 0; i < count; i++) {
        if (column > 0 && column + blocks[i].columns > sqrt(cells)) {
            column = 0;
            row = sheets->rows;
        }
        blocks[i].column = column;
        blocks[i].row = row;
        column += blocks[i].columns;
        sheets->columns = max_u32(sheets->columns, column);
        sheets->rows = max_u32(sheets->rows, row + blocks[i].rows);
    }
    if (max_u32(sheets->columns, sheets->rows) * CELL > MAX_PLAN_METRES)
        return FAIL(error, FAULT_DATA,
                    "world.levels: side by side, its levels and flights would span over the limit "
                    "of %d m; are their units metres?",
                    MAX_PLAN_METRES);
    sheets->cells_per_metre = (float)(1 / CELL);
    sheets->low = (Vec2){(float)(-CELL * sheets->columns / 2), (float)(-CELL * sheets->rows / 2)};
    sheets->of_cell = POOL_NEW(pool, uint16_t, (size_t)sheets->columns * sheets->rows);
    for (uint32_t i = 0; i < count; i++) {
        const Block block = blocks[i];
        const Point low = sheets->items[i].area.low;
        sheets->items[i].offset = (Vec2){
            (float)ceil(sheets->low.x + CELL * block.column + border - (low.x - sheets->origin.x)),
            (float)ceil(sheets->low.y + CELL * block.row + border - (low.y - sheets->origin.y))};
        for (uint32_t cell = 0; cell < block.columns * block.rows; cell++)
            sheets->of_cell[(block.row + cell / block.columns) * sheets->columns + block.column +
                            cell % block.columns] = (uint16_t)i;
    }
    return true;
}

static FlightPace pace_of(const Sheets *sheets, const SheetsSetup *setup, const Flight *flight)
{
    const FlightEnd bottom = flight->ends[FLIGHT_BOTTOM];
    const FlightEnd top = flight->ends[FLIGHT_TOP];
    const Level *levels = sheets->building.levels;
    const double slope =
        (levels[top.level].elevation - levels[bottom.level].elevation) / flight_length(flight);
    const Vec2 upward = vec_unit_or(
        vec_add(point_to_local(top.left, bottom.left), point_to_local(top.right, bottom.right)),
        (Vec2){1, 0});
    if (flight->kind == FLIGHT_RAMP)
        return (FlightPace){upward, slope_speed_factor((float)slope),
                            slope_speed_factor((float)-slope), 0};
    if (flight->kind == FLIGHT_STAIRS)
        return (FlightPace){upward, (float)(setup->up_speed / setup->level_speed),
                            (float)(setup->down_speed / setup->level_speed), 0};
    const double belt = setup->escalator_speed / sqrt(1 + slope * slope);
    const float share = (float)(belt / setup->level_speed);
    return (FlightPace){upward, share, share, (float)belt};
}

// A negative toll would mislead the searches, so a gentle descent counts as level.
static void add_portals(Sheets *sheets, const SheetsSetup *setup, uint32_t index, FlightEndName end)
{
    const Flight *flight = &sheets->building.flights[index];
    const FlightPace pace = sheets->paces[index];
    const FirstSteps steps = first_steps(setup, flight);
    const FlightEnd line = flight_line_in_from(flight, end, steps.inset);
    const Vec2 left = point_to_local(line.left, sheets->origin);
    const Vec2 right = point_to_local(line.right, sheets->origin);
    const Vec2 up = vec_unit_or(vec_left(point_to_local(line.right, line.left)), pace.upward);
    const Vec2 inward = end == FLIGHT_BOTTOM ? up : vec_scale(up, -1);
    const Vec2 level = sheets->items[line.level].offset;
    const Vec2 own = sheets->items[sheets->level_count + index].offset;
    const float share = min_float(end == FLIGHT_BOTTOM ? pace.up : pace.down, 1);
    const bool is_escalator = flight->kind == FLIGHT_ESCALATOR;
    const float toll = (float)flight_length(flight) * (1 / share - 1);
    sheets->portals[sheets->portal_count++] =
        (Portal){vec_add(left, level),
                 vec_add(right, level),
                 inward,
                 vec_sub(own, level),
                 (float)steps.inset,
                 (float)steps.beyond,
                 is_escalator && end != flight->entry ? INFINITY : toll,
                 index};
    sheets->portals[sheets->portal_count++] =
        (Portal){vec_add(left, own),
                 vec_add(right, own),
                 vec_scale(inward, -1),
                 vec_sub(level, own),
                 (float)steps.inset,
                 (float)(steps.inset + behind_flight(setup)),
                 is_escalator && end == flight->entry ? INFINITY : 0,
                 index};
}

static void join_sheets(Sheets *sheets, const SheetsSetup *setup, Pool *pool, Text *notes)
{
    const Building *building = &sheets->building;
    sheets->paces = POOL_NEW(pool, FlightPace, building->flight_count);
    sheets->portals = POOL_NEW(pool, Portal, (size_t)4 * building->flight_count);
    for (uint32_t i = 0; i < building->flight_count; i++) {
        sheets->paces[i] = pace_of(sheets, setup, &building->flights[i]);
        add_portals(sheets, setup, i, FLIGHT_BOTTOM);
        add_portals(sheets, setup, i, FLIGHT_TOP);
        const Portal *bottom = portal_out_of(sheets, i, FLIGHT_BOTTOM);
        const Portal *top = portal_out_of(sheets, i, FLIGHT_TOP);
        const float width = min_float(vec_distance(bottom->left, bottom->right),
                                      vec_distance(top->left, top->right));
        if (width < 2.11 * setup->radius)
            text_print(notes,
                       "%s: at %.2f m it is too narrow for crowd.radius, so nobody uses it\n",
                       building->flights[i].source, width);
    }
    uint32_t *listed = POOL_NEW(pool, uint32_t, sheets->portal_count);
    for (uint32_t i = 0; i < sheets_count(sheets); i++) {
        Sheet *sheet = &sheets->items[i];
        sheet->portals = listed;
        for (uint32_t portal = 0; portal < sheets->portal_count; portal++) {
            if (sheet_at(sheets, sheets->portals[portal].left) == i)
                sheet->portals[sheet->portal_count++] = portal;
        }
        listed += sheet->portal_count;
    }
}

static void print_flight(const Sheets *sheets, const SheetsSetup *setup, uint32_t index,
                         Text *floor, Text *railings)
{
    const Flight *flight = &sheets->building.flights[index];
    const FirstSteps steps = first_steps(setup, flight);
    const FlightEnd below = flight_line_in_from(flight, FLIGHT_BOTTOM, -behind_flight(setup));
    const FlightEnd above = flight_line_in_from(flight, FLIGHT_TOP, -behind_flight(setup));
    const FlightEnd *ends = flight->ends;
    moved_wkt_of_ring((Point[]){below.left, below.right, ends[FLIGHT_BOTTOM].right,
                                ends[FLIGHT_TOP].right, above.right, above.left,
                                ends[FLIGHT_TOP].left, ends[FLIGHT_BOTTOM].left},
                      8, point_widened(sheets->items[sheets->level_count + index].offset), floor);
    for (FlightEndName end = FLIGHT_BOTTOM; end <= FLIGHT_TOP; end++) {
        const Point shift = point_widened(sheets->items[ends[end].level].offset);
        print_stretch(flight, end, -ONTO_FLOOR, 0, shift, floor);
        print_stretch(flight, end, 0, steps.inset + steps.beyond, shift, floor);
        print_railing(flight, end, steps.inset + steps.beyond, shift, railings);
    }
}

static Shape *parse(const char *name, const char *wkt, Text *notes, Error *error)
{
    return shape_parse_with(name, wkt, (ShapeOptions){true, notes}, error);
}

static bool make_floor(SheetsLayout *layout, const SheetsSetup *setup, Text *notes, Error *error)
{
    const Sheets *sheets = &layout->sheets;
    Text floor = {0};
    Text railings = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < sheets->level_count; i++) {
        const Level *level = &sheets->building.levels[i];
        Sheet *sheet = &sheets->items[i];
        sheet->shape = parse(level->source, level->wkt, notes, error);
        ok = sheet->shape != NULL;
        if (ok)
            moved_wkt_of_shape(sheet->shape, point_widened(sheet->offset), &floor);
    }
    for (uint32_t i = 0; i < sheets->building.flight_count; i++)
        print_flight(sheets, setup, i, &floor, &railings);
    layout->floor = ok ? parse("world.levels", floor.bytes, NULL, error) : NULL;
    ok = layout->floor != NULL;
    if (ok && railings.length > 0) {
        Shape *cut = shape_parse("world.stairs", railings.bytes, error);
        ok = cut != NULL && shape_subtract(layout->floor, cut, error);
        shape_free(cut);
    }
    text_free(&floor);
    text_free(&railings);
    return ok;
}

bool sheets_lay_out(SheetsLayout *layout, const SheetsSetup *setup, Pool *pool, Text *notes,
                    Error *error)
{
    *layout = (SheetsLayout){.sheets = {.building = setup->building}};
    Sheets *sheets = &layout->sheets;
    Text wkt = {0};
    Shape *plan = check_ends_apart(setup, error) && describe_sheets(sheets, pool, &wkt, error)
                      ? parse("world.levels", wkt.bytes, NULL, error)
                      : NULL;
    text_free(&wkt);
    if (plan == NULL)
        return false;
    layout->plan = shape_wkt(plan, pool);
    sheets->origin = shape_origin(plan);
    shape_free(plan);
    if (!arrange(sheets, setup, pool, error))
        return false;
    join_sheets(sheets, setup, pool, notes);
    return make_floor(layout, setup, notes, error);
}

void sheets_free(const Sheets *sheets)
{
    for (uint32_t i = 0; sheets != NULL && i < sheets->level_count; i++)
        shape_free(sheets->items[i].shape);
}
