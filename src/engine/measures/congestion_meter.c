#include "engine/measures/congestion_meter.h"

#include "base/hash_table.h"
#include "base/maths.h"

#include <stdlib.h>

// Cells are kept in square blocks as wide as two reaches, so that a person is near at most four.
enum { BLOCK_SIDE = 4, BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE, RAYS = 120 };
static const double BLOCK_METRES = BLOCK_SIDE * CONGESTION_CELL;

// Blocks are numbered in 32 bits, which reach beyond any map's coordinates.
static const double FARTHEST = 1e9;

typedef struct {
    Point low;
    size_t first_wall, wall_count; // those within reach of it
    double floor[BLOCK_CELLS];     // m² in reach of each centre; 0 for one inside a wall
    double seconds[BLOCK_CELLS];
} CellBlock;

// The people of one frame who may be in reach of a block, as a chain of links.
typedef struct {
    int32_t column, row;
    uint32_t count, last_link;
} NearbyPeople;

typedef struct {
    Point at;
    uint32_t previous;
} NearbyLink;

struct CongestionMeter {
    const Polyline *plan;
    double density, peak_density;
    Point rays[RAYS];
    HashTable block_numbers; // each from 1
    LIST(CellBlock) blocks;
    LIST(Segment) walls;
    LIST(NearbyPeople) groups; // these three are of the current frame
    LIST(NearbyLink) links;
    LIST(Point) near;
    Pool pool;
};

CongestionMeter *congestion_meter_create(const Polyline *plan, double density)
{
    CongestionMeter *meter = NEW(CongestionMeter, 1);
    *meter = (CongestionMeter){plan, .density = density};
    meter->block_numbers = hash_table_create(HASH_WITH_VALUES, &meter->pool);
    for (size_t i = 0; i < RAYS; i++) {
        const double degrees = ((double)i + 0.5) * 360 / RAYS;
        meter->rays[i] = (Point){CONGESTION_REACH * portable_sine(90 - degrees),
                                 CONGESTION_REACH * portable_sine(degrees)};
    }
    return meter;
}

void congestion_meter_destroy(CongestionMeter *meter)
{
    if (meter == NULL)
        return;
    free(meter->blocks.items);
    free(meter->walls.items);
    free(meter->groups.items);
    free(meter->links.items);
    free(meter->near.items);
    pool_free(&meter->pool);
    free(meter);
}

static uint64_t key_of(int32_t column, int32_t row)
{
    return (uint64_t)((int64_t)column - INT32_MIN) << 32 | (uint64_t)((int64_t)row - INT32_MIN);
}

static Point centre_of(const CellBlock *block, size_t cell)
{
    const size_t row = cell / BLOCK_SIDE;
    return (Point){block->low.x + ((double)(cell % BLOCK_SIDE) + 0.5) * CONGESTION_CELL,
                   block->low.y + ((double)row + 0.5) * CONGESTION_CELL};
}

// The share of the way that lies before the first wall.
static double clear_share(const CongestionMeter *meter, const CellBlock *block, Point from,
                          Point way)
{
    double share = 1;
    for (size_t i = 0; i < block->wall_count; i++) {
        const Segment wall = meter->walls.items[block->first_wall + i];
        const Point along = {wall.to.x - wall.from.x, wall.to.y - wall.from.y};
        const Point start = {wall.from.x - from.x, wall.from.y - from.y};
        const double turn = way.x * along.y - way.y * along.x;
        if (turn == 0)
            continue;
        const double on_way = (start.x * along.y - start.y * along.x) / turn;
        const double on_wall = (start.x * way.y - start.y * way.x) / turn;
        if (on_way >= 0 && on_wall >= 0 && on_wall <= 1)
            share = lesser(share, on_way);
    }
    return share;
}

static double floor_in_reach(const CongestionMeter *meter, const CellBlock *block, Point centre)
{
    if (meter->plan->count > 0 && !polyline_contains(meter->plan, centre))
        return 0;
    double squares = 0;
    for (size_t i = 0; i < RAYS; i++) {
        const double share = clear_share(meter, block, centre, meter->rays[i]);
        squares += share * share;
    }
    return M_PI * CONGESTION_REACH * CONGESTION_REACH * squares / RAYS;
}

static CellBlock make_block(CongestionMeter *meter, Point low)
{
    const Polyline *plan = meter->plan;
    const Box reach = {
        {low.x - CONGESTION_REACH, low.y - CONGESTION_REACH},
        {low.x + BLOCK_METRES + CONGESTION_REACH, low.y + BLOCK_METRES + CONGESTION_REACH}};
    CellBlock block = {low, .first_wall = meter->walls.count};
    const bool has_walls = plan->count > 0 && polyline_may_meet_box(plan, reach);
    for (uint32_t i = 0; has_walls && i < plan->count; i++) {
        if (boxes_meet(reach, box_between(plan->segments[i].from, plan->segments[i].to)))
            LIST_PUSH(meter->walls, plan->segments[i]);
    }
    block.wall_count = meter->walls.count - block.first_wall;
    for (size_t cell = 0; cell < BLOCK_CELLS; cell++)
        block.floor[cell] = floor_in_reach(meter, &block, centre_of(&block, cell));
    return block;
}

static CellBlock *block_of(CongestionMeter *meter, const NearbyPeople *group)
{
    const size_t slot = hash_table_add(&meter->block_numbers, key_of(group->column, group->row));
    uint32_t *number = &meter->block_numbers.values[slot];
    if (*number == 0) {
        const CellBlock block =
            make_block(meter, (Point){group->column * BLOCK_METRES, group->row * BLOCK_METRES});
        LIST_PUSH(meter->blocks, block);
        *number = (uint32_t)meter->blocks.count;
    }
    return &meter->blocks.items[*number - 1];
}

static void add_to_group(CongestionMeter *meter, HashTable *numbers, int32_t column, int32_t row,
                         Point at)
{
    const size_t slot = hash_table_add(numbers, key_of(column, row));
    if (numbers->values[slot] == 0) {
        LIST_PUSH(meter->groups, (NearbyPeople){column, .row = row});
        numbers->values[slot] = (uint32_t)meter->groups.count;
    }
    NearbyPeople *group = &meter->groups.items[numbers->values[slot] - 1];
    LIST_PUSH(meter->links, (NearbyLink){at, group->last_link});
    group->last_link = (uint32_t)meter->links.count - 1;
    group->count++;
}

static void group_people(CongestionMeter *meter, const FlowMeterFrame *frame)
{
    Pool pool = {0};
    HashTable numbers = hash_table_create(HASH_WITH_VALUES, &pool);
    meter->groups.count = meter->links.count = 0;
    for (uint32_t i = 0; i < frame->count; i++) {
        const Point at = {frame->x[i], frame->y[i]};
        if (!(fabs(at.x) < FARTHEST && fabs(at.y) < FARTHEST))
            continue;
        const int32_t column = (int32_t)floor((at.x - CONGESTION_REACH) / BLOCK_METRES);
        const int32_t row = (int32_t)floor((at.y - CONGESTION_REACH) / BLOCK_METRES);
        for (int32_t corner = 0; corner < 4; corner++)
            add_to_group(meter, &numbers, column + corner % 2, row + corner / 2, at);
    }
    pool_free(&pool);
}

static double density_at(const CongestionMeter *meter, const CellBlock *block, size_t cell)
{
    if (block->floor[cell] == 0)
        return 0;
    const Point centre = centre_of(block, cell);
    uint32_t count = 0;
    for (size_t i = 0; i < meter->near.count; i++) {
        const Point way = {meter->near.items[i].x - centre.x, meter->near.items[i].y - centre.y};
        count += way.x * way.x + way.y * way.y <= CONGESTION_REACH * CONGESTION_REACH &&
                 clear_share(meter, block, centre, way) == 1;
    }
    return count >= FEWEST_CONGESTED ? count / block->floor[cell] : 0;
}

// Returns how many of the block's cells are congested.
static uint32_t measure_group(CongestionMeter *meter, const NearbyPeople *group, double seconds)
{
    meter->near.count = 0;
    for (uint32_t link = group->last_link; meter->near.count < group->count;
         link = meter->links.items[link].previous)
        LIST_PUSH(meter->near, meter->links.items[link].at);
    CellBlock *block = block_of(meter, group);
    uint32_t congested = 0;
    for (size_t cell = 0; cell < BLOCK_CELLS; cell++) {
        const double density = density_at(meter, block, cell);
        meter->peak_density = greater(meter->peak_density, density);
        if (density > meter->density) {
            block->seconds[cell] += seconds;
            congested++;
        }
    }
    return congested;
}

double congestion_meter_add_frame(CongestionMeter *meter, const FlowMeterFrame *frame,
                                  double seconds)
{
    group_people(meter, frame);
    double cells = 0;
    for (size_t i = 0; i < meter->groups.count; i++) {
        if (meter->groups.items[i].count >= FEWEST_CONGESTED)
            cells += measure_group(meter, &meter->groups.items[i], seconds);
    }
    return cells * CONGESTION_CELL * CONGESTION_CELL;
}

static int order_cells(const void *left, const void *right)
{
    const Point a = ((const CongestedCell *)left)->centre;
    const Point b = ((const CongestedCell *)right)->centre;
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

CongestionReading congestion_meter_read(const CongestionMeter *meter, Pool *pool)
{
    LIST(CongestedCell) cells = {0};
    for (size_t i = 0; i < meter->blocks.count; i++) {
        const CellBlock *block = &meter->blocks.items[i];
        for (size_t cell = 0; cell < BLOCK_CELLS; cell++) {
            if (block->seconds[cell] > 0)
                LIST_PUSH(cells, (CongestedCell){centre_of(block, cell), block->seconds[cell]});
        }
    }
    if (cells.count > 0)
        qsort(cells.items, cells.count, sizeof *cells.items, order_cells);
    return (CongestionReading){pool_adopt(pool, cells.items), cells.count, meter->peak_density};
}
