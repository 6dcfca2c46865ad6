// Published rigs in the city: their soles must neither slide, sink nor float.
#include "optional_libraries.h"
#include "support/rigs.h"
#include "support/testing.h"

#define LIBRARY "models/AnimationLibrary_Godot_Standard.gltf"

static void published_rigs_walk_on_the_floor(void **state)
{
    static const char *const ROWS[] = {"models/quaternius_men_Casual.glb,",
                                       "models/quaternius_women_Suit.glb,",
                                       "models/quaternius_men_Casual.glb," LIBRARY,
                                       "models/quaternius_women_Suit.glb," LIBRARY,
                                       LIBRARY ",",
                                       "models/CesiumMan.glb,",
                                       "models/CesiumMan.glb," LIBRARY};
    assert_int_equal(shell("ln -s \"$THRONG_DATA/models\" models")->status, 0);
    run_ok("\"$ROOT/configs/personality/city.ini\" --set crowd.agents=30 --set run.duration=30 -o "
           "c.h5");
    SoleMeasures all[COUNT_OF(ROWS)];
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        write_file("cast.csv", "character,file,clips\na,%s\n", ROWS[i]);
        Playback playback;
        open_with_cast(&playback, "c.h5", "cast.csv", 0);
        all[i] = measure_soles(&playback, 20, 30);
        print_message("%s: slide %.3f, soles from %.3f to %.3f m\n", ROWS[i], all[i].slide,
                      all[i].lowest, all[i].highest);
        playback_close(&playback);
    }
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        assert_between(all[i].slide, 0, 0.03);
        assert_between(all[i].lowest, -0.02, 0.01);
        assert_between(all[i].highest, 0, 0.05);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(published_rigs_walk_on_the_floor)};
    return HAS_ASSIMP ? RUN_TESTS(tests) : 0;
}
