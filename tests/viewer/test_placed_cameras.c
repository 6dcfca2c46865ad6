// The cameras at a place, on a path and at the speaker, measured by their pictures.
#include "viewer/support/scene.h"

#define VIEW "crowdview s.h5 --size 320x160 --colour team "

// Agent 7 stands at (102, 203). A pinhole camera puts a point at tan(angle) / tan(fov / 2).
static void a_camera_at_a_place_is_a_pinhole_in_the_plans_coordinates(void **state)
{
    quietly(VIEW "--camera at:106,202,1.2,180,0,40 --png a.png");
    const Patch patch = find_team("a.png", TEAM_BLUE, false);
    assert_near(patch.centre.x, 160 + 80 * 0.25 / tan(20 * M_PI / 180), 4);
    quietly(VIEW "--camera at:103,202,10,90,-90,30 --png b.png");
    const double pixels = 80 / tan(15 * M_PI / 180) / 8.6; // a metre, at the shoulders
    const Patch above = find_team("b.png", TEAM_BLUE, false);
    assert_near(above.centre.x, 160 - pixels, 4);
    assert_near(above.centre.y, 80 - pixels, 4);
}

static void a_path_moves_the_camera_from_frame_to_frame(void **state)
{
    write_file("k.csv", "time,x,y,z,heading,pitch\n1,107,202,1,170,0\n3,105,202,2,190,-20\n");
    quietly(VIEW "--camera path:k.csv --speed 30 --frames 3 --png a.png && " VIEW
                 "--camera at:106,202,1.5,180,-10 --speed 30 --frames 3 --png b.png && "
                 "cmp a.png b.png");
    assert_refused(64, VIEW "--camera path:k.csv --png k.csv", "k.csv");
}

static void the_speaker_sees_the_audience(void **state)
{
    write_file("a.ini", "[run]\nmodel = audience\nduration = 1\n[crowd]\nagents = 1\n");
    quietly("crowdview a.ini --size 320x160 --colour id --camera eye:speaker --png a.png");
    const Patch patch = find_team("a.png", TEAM_BLUE, false);
    assert_between(patch.count, 500, 20000);
    assert_near(patch.centre.x, 160, 10);
}

static void faults_are_named(void **state)
{
    assert_refused(64, VIEW "--camera at:1,2,3", "at:X,Y,Z,HEADING,PITCH");
    assert_refused(64, VIEW "--camera at", "at:X,Y,Z,HEADING,PITCH");
    assert_refused(64, VIEW "--camera at:1,2,3,0,-100", "pitch", "-90 to 90");
    assert_refused(64, VIEW "--camera path", "path:KEYS.csv");
    assert_refused(66, VIEW "--camera path:none.csv --png x.png", "none.csv");
    assert_refused(64, VIEW "--camera eye:speaker --png x.png", "only an audience");
    assert_mentions(shell(VIEW "--camera at:102,202,-1,0,0 --png a.png")->err, "under the ground");
    assert_mentions(shell(VIEW "--camera at:9000,0,2,0,0 --png a.png")->err, "x 100 to 108");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_camera_at_a_place_is_a_pinhole_in_the_plans_coordinates),
        cmocka_unit_test(a_path_moves_the_camera_from_frame_to_frame),
        cmocka_unit_test(the_speaker_sees_the_audience),
        cmocka_unit_test(faults_are_named),
    };
    return RUN_SCENE_TESTS(tests);
}
