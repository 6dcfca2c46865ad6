// Pictures with the user's own characters and site.
#include "optional_libraries.h"
#include "support/rigs.h"
#include "viewer/support/scene.h"

#define FROM_ABOVE "crowdview s.h5 --camera top --size 640x320 --png a.png "

static void assert_patch_at(Team team, Point place, double pixels)
{
    const Patch patch = find_team("a.png", team, false);
    const Point expected = scene_pixel(place, 640);
    assert_true(patch.count > 50);
    assert_near(patch.centre.x, expected.x, pixels);
    assert_near(patch.centre.y, expected.y, pixels);
}

static void characters_have_their_texture_or_the_colour_of_a_channel(void **state)
{
    write_rig("a", (RigRecipe){NAMES_RIGIFY, .droop = 0});
    write_file("cast.csv", "character,file\na,a.gltf\n");
    quietly(FROM_ABOVE "--characters cast.csv --time 10");
    assert_patch_at(TEAM_GREEN, (Point){104.5, 202}, 40);
    quietly(FROM_ABOVE "--characters cast.csv --time 10 --colour team");
    assert_patch_at(TEAM_BLUE, (Point){102, 203}, 8);
    assert_patch_at(TEAM_ORANGE, (Point){107, 201}, 8);
    write_file("a.ppm", "no picture");
    assert_refused(65, FROM_ABOVE "--characters cast.csv", "a.gltf", "a.ppm", "damaged");
}

static void a_site_lies_on_the_plan_or_gets_a_note(void **state)
{
    write_file("site.ppm", "P6 1 1 255\n\x01\x9e\x73");
    write_file("site.mtl", "newmtl m\nmap_Kd site.ppm\n");
    write_file("site.obj", "mtllib site.mtl\nusemtl m\nv 105 1 -202\nv 107 1 -202\n"
                           "v 107 1 -203\nv 105 1 -203\nf 1 2 3 4\n");
    quietly(FROM_ABOVE "--scene site.obj");
    assert_patch_at(TEAM_GREEN, (Point){106, 202.5}, 2);
    write_file("far.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    assert_mentions(shell(FROM_ABOVE "--scene far.obj")->err, "does not overlap the plan");
    assert_refused(66, FROM_ABOVE "--scene gone.glb", "gone.glb");
}

static void a_pose_moves_the_face(void **state)
{
    write_rig("f", (RigRecipe){NAMES_UNREAL, .droop = 0});
    write_file("face.csv", "character,file\nf,f.gltf\n");
    write_file("smile.csv", "pose,seconds,holds,joints\nteam=blue,1,,smile 1\n");
    quietly("crowdview s.h5 --camera follow:7 --size 320x240 --characters face.csv --png a.png && "
            "crowdview s.h5 --camera follow:7 --size 320x240 --characters face.csv --png b.png "
            "--poses smile.csv && ! cmp -s a.png b.png");
}

static void no_tool_links_assimp_and_a_model_asks_for_it(void **state)
{
    write_file("any.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    shell("mkdir lib && : >lib/" ASSIMP_LIBRARY);
    assert_refused(69, "LD_LIBRARY_PATH=$PWD/lib:$LD_LIBRARY_PATH " FROM_ABOVE "--scene any.obj",
                   "libassimp-dev");
    assert_string_equal(shell("for tool in crowdview crowdrun crowdcluster affectopt statsreport; "
                              "do ldd \"$(command -v $tool)\"; done | grep assimp")
                            ->out,
                        "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_have_their_texture_or_the_colour_of_a_channel),
        cmocka_unit_test(a_site_lies_on_the_plan_or_gets_a_note),
        cmocka_unit_test(a_pose_moves_the_face),
        cmocka_unit_test(no_tool_links_assimp_and_a_model_asks_for_it),
    };
    return HAS_ASSIMP ? RUN_SCENE_TESTS(tests) : 0;
}
