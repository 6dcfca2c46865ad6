// The roadmap's links against their plain definition, which tries every pair of nodes.
#include "engine/navigation/links.h"
#include "engine/navigation/visibility.h"
#include "support/oracle.h"
#include "support/plans.h"

static bool are_linked(const Roadmap *map, uint32_t earlier, uint32_t later)
{
    const RoadmapNode *a = &map->nodes[earlier];
    const RoadmapNode *b = &map->nodes[later];
    if (!node_is_grazed(a, b->at, map->slack) || !node_is_grazed(b, a->at, map->slack))
        return false;
    const SweptDisc sweep = sweep_between(a->at, b->at, map->radius);
    return edge_grid_obstacle(&map->walls, &sweep) == NO_EDGE;
}

// The order counts too, since it decides between paths of equal length.
static void check_links(const Roadmap *map, int trial)
{
    uint32_t next = 0;
    for (uint32_t node = 0; node < map->node_count; node++) {
        for (uint32_t other = map->node_count; other-- > 0;) {
            if (other == node || !are_linked(map, min_u32(node, other), max_u32(node, other)))
                continue;
            require(next < map->first_link[node + 1] && map->links[next].to == other,
                    "trial %d: the links of node %u go wrong at %u", trial, node, other);
            assert_near(map->links[next++].length,
                        vec_distance(map->nodes[node].at, map->nodes[other].at), 0);
        }
        require(next == map->first_link[node + 1], "trial %d: node %u has too many links", trial,
                node);
    }
}

static float random_radius(Random *random)
{
    static const float RADII[] = {0.05F, 0.2F, 0.25F, 0.5F, 2};
    return RADII[random_below(random, COUNT_OF(RADII))];
}

static void links_are_the_same_among_random_obstacles(void **state)
{
    static const double SIZES[] = {12, 30, 100, 1000};
    Random random = random_stream(1, 0, 0);
    for (int trial = 0; trial < 40; trial++) {
        Pool pool = {0};
        Text wkt = random_plan(&random, SIZES[trial % 4], 1 + (int)random_below(&random, 40));
        const Outline floor = outline_of_wkt(wkt.bytes, &pool);
        const Roadmap map = roadmap_of(&floor, random_radius(&random), &pool);
        check_links(&map, trial);
        text_free(&wkt);
        pool_free(&pool);
    }
}

typedef struct {
    double pitch, turn;
} TownLattice;

static void print_box(Text *wkt, TownLattice lattice, Point low, Point high)
{
    const Point corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    const double cosine = lattice.pitch * cos(lattice.turn);
    const double sine = lattice.pitch * sin(lattice.turn);
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        text_print(wkt, "%s%.17g %.17g", i > 0 ? ", " : "(",
                   corners[i].x * cosine - corners[i].y * sine,
                   corners[i].x * sine + corners[i].y * cosine);
    text_print(wkt, ")");
}

// Buildings on a lattice, so that corners line up, and neighbours share walls and corners. Some are
// set back by about the margin by which a link clears the corners that it passes.
static Text lattice_plan(Random *random, TownLattice lattice, float radius)
{
    const int side = 7;
    const double share = uniform_between(random, 0.1, 0.5);
    const double set_back = random_below(random, 2) * (0.04 * radius + 0.002) / lattice.pitch;
    Text wkt = {0};
    text_print(&wkt, "POLYGON (");
    print_box(&wkt, lattice, (Point){-side - 1, -side - 1}, (Point){side + 1, side + 1});
    for (int row = -side; row < side; row++) {
        for (int column = -side; column < side; column++) {
            if (random_uniform(random) > share)
                continue;
            const double inset = set_back * random_uniform(random);
            text_print(&wkt, ", ");
            print_box(&wkt, lattice, (Point){column + inset, row + inset},
                      (Point){column + 1 - inset, row + 1 - inset});
        }
    }
    text_print(&wkt, ")");
    return wkt;
}

static void links_are_the_same_where_corners_line_up_and_touch(void **state)
{
    static const double TURNS[] = {0, 0, M_PI / 4, M_PI / 6, 1e-4};
    static const double PITCHES[] = {2.04, 2.2, 4, 20, 150}; // radii
    Random random = random_stream(1, 0, 0);
    for (int trial = 0; trial < 90; trial++) {
        Pool pool = {0};
        const float radius = random_radius(&random);
        // The widest plans have the most rounding.
        const TownLattice lattice = {trial % 6 == 5 ? 700 : radius * PITCHES[trial % 6],
                                     TURNS[trial % 5]};
        Text wkt = lattice_plan(&random, lattice, radius);
        const Outline floor = outline_of_wkt(wkt.bytes, &pool);
        const Roadmap map = roadmap_of(&floor, radius, &pool);
        check_links(&map, trial);
        text_free(&wkt);
        pool_free(&pool);
    }
}

// Such are the nodes on portals.
static void links_are_the_same_for_nodes_that_are_grazed_from_any_side(void **state)
{
    enum { ADDED = 60 };
    Random random = random_stream(1, 0, 0);
    for (int trial = 0; trial < 12; trial++) {
        Pool pool = {0};
        Text wkt = random_plan(&random, 40, 2 * trial);
        text_print(&wkt, "\nPOLYGON ((100 0, 102 0, 102 9, 100 9, 100 0))");
        const Outline floor = outline_of_wkt(wkt.bytes, &pool);
        Roadmap map = roadmap_of(&floor, 0.2F, &pool);
        RoadmapNode *nodes = POOL_NEW(&pool, RoadmapNode, map.node_count + ADDED);
        memcpy(nodes, map.nodes, map.node_count * sizeof *nodes);
        for (int i = 0; i < ADDED; i++)
            nodes[map.node_count++] = (RoadmapNode){
                random_free_point(&random, &floor, &map.walls, 0.2F), {0, 1}, 1.01F, 0};
        map.nodes = nodes;
        Error error;
        assert_true(links_build(&map, 2, (Progress){0}, &pool, &error));
        check_links(&map, trial);
        text_free(&wkt);
        pool_free(&pool);
    }
}

static bool mark_node(void *context, uint32_t node)
{
    ((bool *)context)[node] = true;
    return true;
}

static void every_node_in_view_of_a_point_is_visited(void **state)
{
    Random random = random_stream(4, 0, 0);
    size_t visited = 0;
    size_t offered = 0;
    for (int trial = 0; trial < 10; trial++) {
        Pool pool = {0};
        Text wkt = random_plan(&random, trial % 2 == 0 ? 40 : 300, 80);
        const Outline floor = outline_of_wkt(wkt.bytes, &pool);
        const Roadmap map = roadmap_of(&floor, 0.2F, &pool);
        for (int point = 0; point < 50; point++) {
            const Vec2 at = random_free_point(&random, &floor, &map.walls, 0.2F);
            bool *is_visited = POOL_NEW(&pool, bool, map.node_count);
            visibility_visit(&map, at, mark_node, is_visited);
            for (uint32_t i = 0; i < map.node_count; i++, offered++) {
                assert_true(is_visited[i] || !roadmap_is_clear(&map, at, map.nodes[i].at));
                visited += is_visited[i];
            }
        }
        text_free(&wkt);
        pool_free(&pool);
    }
    assert_true(visited < offered / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_are_the_same_among_random_obstacles),
        cmocka_unit_test(links_are_the_same_where_corners_line_up_and_touch),
        cmocka_unit_test(links_are_the_same_for_nodes_that_are_grazed_from_any_side),
        cmocka_unit_test(every_node_in_view_of_a_point_is_visited),
    };
    return RUN_TESTS(tests);
}
