// The cost terms, their updates and the schedules.
#include "support/testing.h"
#include "synthesis/placement/search.h"

#define ROOM_HEADER "name,wkt,height,supports\n"
#define PEOPLE_HEADER "id,x,y,heading,posture\n"
#define OLD_ROOM                                                                                   \
    ROOM_HEADER "floor,\"" ROOM "\",0,stand\ndesk,\"POLYGON ((0 0, 10 0, 10 1, 0 1, 0 "            \
                "0))\",0.7,\n"
#define NEW_ROOM                                                                                   \
    ROOM_HEADER "floor,\"POLYGON ((0 0, 8 0, 8 6, 0 6, 0 0))\",0,stand\n"                          \
                "sofa,\"POLYGON ((0 0, 1 0, 1 6, 0 6, 0 0))\",0.45,sit lie lean\n"

static Placement load(const char *people, const char *to, bool scales, Pool *pool)
{
    Placement placement = {.objective = PAPERS_OBJECTIVE};
    placement.objective.scales_by_area = scales;
    Text notes = {0};
    Error error;
    require(person_list_parse(&placement.person_list, "people", people, pool, &notes, &error) &&
                room_parse(&placement.from, "old", OLD_ROOM, pool, &notes, &error) &&
                room_parse(&placement.to, "new", to, pool, &notes, &error) &&
                placement_prepare(&placement, pool, &notes, &error),
            "%s", error.message);
    text_free(&notes);
    return placement;
}

static Stance stance_at(const Placement *placement, double x, double y, double heading)
{
    return (Stance){point_minus((Point){x, y}, placement->to.origin), heading};
}

static void each_term_equals_an_example_worked_by_hand(void **state)
{
    // Before: 1, 1 and 5 m from the desk, at 90, 30 and 0 degrees to it, and 3, 4 and 5 m apart.
    static const char PEOPLE[] = PEOPLE_HEADER "a,2,2,270,stand\nb,5,2,150,stand\nc,2,6,0,sit\n";
    Pool pool = {0};
    const Placement placement = load(PEOPLE, NEW_ROOM, false, &pool);
    // After: 1, 1.6 and 1 m from the sofa, at 90, 45 and 80 degrees, and 0.6, 0.8 and 1 m apart.
    const Stance stances[] = {stance_at(&placement, 2, 2, 0), stance_at(&placement, 2.6, 2, 45),
                              stance_at(&placement, 2, 2.8, 190)};
    Arrangement placed = arrangement_of(&placement, stances, &pool);
    const PlacementCost cost = arrangement_cost(&placed);
    const double interaction = ((0 + 0.6 + 4) / (2 * 5) + (0 + 15 + 80) / 180.0) / 3;
    const double distribution = ((3.5 - 0.7) + (4 - 0.8) + (4.5 - 0.9)) / 10 / 3;
    const double social = (1 + 0.5 + 0.2) / 3;
    assert_near(cost.terms[TERM_INTERACTION], interaction, 1e-12);
    assert_near(cost.terms[TERM_DISTRIBUTION], distribution, 1e-12);
    assert_near(cost.terms[TERM_ADMISSIBILITY], 1.0 / 3, 1e-12);
    assert_near(cost.terms[TERM_SOCIAL], social, 1e-12);
    assert_near(cost.total,
                0.5 * (0.6 * interaction + 0.4 * distribution) + 0.5 * (0.5 / 3 + 0.5 * social),
                1e-12);
    const Placement scaled = load(PEOPLE, NEW_ROOM, true, &pool);
    placed = arrangement_of(&scaled, stances, &pool);
    assert_near(arrangement_cost(&placed).terms[TERM_DISTRIBUTION], (12 * sqrt(0.48) - 2.4) / 30,
                1e-12);
    pool_free(&pool);
}

static void admissibility_takes_the_larger_count_and_not_the_union(void **state)
{
    Pool pool = {0};
    const Placement placement =
        load(PEOPLE_HEADER "a,2,2,0,stand\nb,5,2,0,sit\n", NEW_ROOM, false, &pool);
    const Stance stances[] = {stance_at(&placement, 1.1, 2, 0), stance_at(&placement, 1.1, 2, 0)};
    const Arrangement placed = arrangement_of(&placement, stances, &pool);
    assert_near(arrangement_cost(&placed).terms[TERM_ADMISSIBILITY], 0.5, 0);
    assert_near(arrangement_cost(&placed).terms[TERM_SOCIAL], (1.2 / 0.01 - 1) / 2, 1e-12);
    assert_int_equal(arrangement_inadmissible(&placed), 2);
    assert_int_equal(arrangement_collisions(&placed), 2);
    pool_free(&pool);
}

static PlacementMove random_move(const Arrangement *now, Random *random)
{
    const Placement *placement = now->placement;
    const uint32_t a = random_below(random, placement->person_list.count);
    const uint32_t b = random_below(random, placement->person_list.count);
    const uint32_t kind = random_below(random, 4);
    // Whole metres make ties, and people on one spot.
    Stance stance = stance_within(&room_floor(&placement->to)->footprint, random);
    stance.at = kind == 0   ? (Point){round(stance.at.x), round(stance.at.y)}
                : kind == 1 ? stance.at
                            : now->stances[b].at;
    if (kind < 3 || a == b)
        return (PlacementMove){1, {a}, {posed_at(placement, a, stance)}};
    return (PlacementMove){
        2, {a, b}, {posed_at(placement, a, stance), posed_at(placement, b, now->stances[a])}};
}

static void moves_and_undoing_keep_the_cost_of_a_fresh_sum(void **state)
{
    for (uint32_t count = 1; count <= 14; count++) {
        Pool pool = {0};
        Random random = random_stream(count, 0, 0);
        const char *people = PEOPLE_HEADER;
        for (uint32_t i = 0; i < count; i++)
            people = pool_print(&pool, "%s%u,%f,%f,%u,%s\n", people, i,
                                uniform_between(&random, 0, 10), uniform_between(&random, 0, 10),
                                37 * i, POSTURE_NAMES[i % POSTURE_COUNT]);
        const Placement placement = load(people, NEW_ROOM, count % 2 == 0, &pool);
        Arrangement now = arrangement_of(&placement, POOL_NEW(&pool, Stance, count), &pool);
        for (int step = 0; step < 300; step++) {
            const PlacementMove move = random_move(&now, &random);
            arrangement_move(&now, &move);
            if (random_below(&random, 3) == 0)
                arrangement_undo(&now);
            const Arrangement fresh = arrangement_of(&placement, now.stances, &pool);
            for (size_t term = 0; term < TERM_COUNT; term++)
                assert_near(arrangement_cost(&now).terms[term],
                            arrangement_cost(&fresh).terms[term], 1e-10);
        }
        pool_free(&pool);
    }
}

static void the_papers_method_cools_and_stops_as_published_and_never_enters_the_scene(void **state)
{
    Pool pool = {0};
    Text notes = {0};
    Error error;
    PackedPeople packing;
    const Placement placement =
        load(PEOPLE_HEADER "a,2,2,0,stand\nb,5,2,0,stand\nc,7,3,9,stand\n", NEW_ROOM, false, &pool);
    require(packing_find(&placement, &packing, &pool, &notes, &error), "%s", error.message);
    for (uint64_t seed = 0; seed < 20; seed++) {
        ConvergenceCurve curve = {0};
        uint32_t last;
        const Arrangement placed = place_people(
            &(PlaceRun){&placement, &packing, PLACE_PAPER, seed, 0}, &last, &curve, &pool);
        assert_int_equal(placed.sums.obstructed, 0);
        assert_near(arrangement_cost(&placed).total, curve.items[last].best, 1e-12);
        for (uint32_t i = 1; i <= last; i++) {
            assert_near(curve.items[i].temperature, fmax(1 - 0.05 * floor((i - 1) / 10.0), 0),
                        1e-12);
            double low = INFINITY;
            double high = 0;
            for (uint32_t k = i - min_u32(i, 20); k <= i; k++) {
                low = fmin(low, curve.items[k].cost);
                high = fmax(high, curve.items[k].cost);
            }
            assert_true((i >= 20 && high - low <= 0.05 * high) == (i == last));
        }
        free(curve.items);
    }
    pool_free(&pool);
}

static void no_box_is_nearer_than_its_box_index_says(void **state)
{
    enum { BOXES = 30 };
    Pool pool = {0};
    Random random = random_stream(1, 0, 0);
    Box boxes[BOXES] = {{{0, 0}, {10, 7}}};
    for (size_t i = 1; i < BOXES; i++) {
        const Point low = {uniform_between(&random, -2, 11), uniform_between(&random, -2, 8)};
        boxes[i] = (Box){low, point_step(low, (Point){2, 1}, random_uniform(&random))};
    }
    const BoxIndex box_index = box_index_of(boxes, BOXES, &pool);
    for (int draw = 0; draw < 2000; draw++) {
        const Point at = {uniform_between(&random, -4, 14), uniform_between(&random, -4, 11)};
        const NearbyBox *near = box_index_near(&box_index, at);
        for (size_t i = 0; i < BOXES; i++) {
            const Box box = boxes[near[i].index];
            const Point nearest = {fmin(fmax(at.x, box.low.x), box.high.x),
                                   fmin(fmax(at.y, box.low.y), box.high.y)};
            assert_true(near[i].gap < point_distance(at, nearest) &&
                        near[i].gap <= near[i + 1].gap);
        }
    }
    pool_free(&pool);
}

static void angles_agree_with_the_c_library(void **state)
{
    for (int step = 0; step < 1440; step++) {
        const double radians = step * M_PI / 720;
        assert_near(degrees_of((Point){3 * cos(radians), 3 * sin(radians)}), step / 4.0, 1e-11);
        assert_near(direction_of(step / 4.0).x, cos(radians), 1e-14);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_term_equals_an_example_worked_by_hand),
        cmocka_unit_test(admissibility_takes_the_larger_count_and_not_the_union),
        cmocka_unit_test(moves_and_undoing_keep_the_cost_of_a_fresh_sum),
        cmocka_unit_test(the_papers_method_cools_and_stops_as_published_and_never_enters_the_scene),
        cmocka_unit_test(no_box_is_nearer_than_its_box_index_says),
        cmocka_unit_test(angles_agree_with_the_c_library),
    };
    return RUN_TESTS(tests);
}
