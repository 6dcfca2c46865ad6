// A placement in a scan of its room, as a picture and as glTF.
#include "io/models/asset.h"
#include "optional_libraries.h"
#include "viewer/support/scene.h"

#include <stdio.h>

#define FROM_ABOVE "crowdview p.h5 --camera top --size 640x320 --png a.png "

enum { CELLS = 40, FACES = 6, SIDE = CELLS + 1 };

// The room of scene.h, 2.5 m high. Its ceiling is orange, and its floor is green from (105, 202) to
// (107, 203). The file has centimetres with z up, and its floor at -130.
static void print_vertex(FILE *file, int face, double u, double v)
{
    const double at[FACES][3] = {{u, v, 0}, {u, v, 1}, {u, 0, v}, {u, 1, v}, {0, u, v}, {1, u, v}};
    const double x = 100 + 8 * at[face][0];
    const double y = 200 + 4 * at[face][1];
    const bool is_green = face == 0 && fabs(x - 106) < 1.01 && fabs(y - 202.5) < 0.51;
    fprintf(file, "%g %g %g %s\n", 100 * x, 100 * y, 250 * at[face][2] - 130,
            face == 1  ? "230 159 0"
            : is_green ? "0 158 115"
                       : "205 200 195");
}

static void write_scan(const char *path, bool has_faces)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file,
            "ply\nformat ascii 1.0\nelement vertex %d\nproperty float x\nproperty float y\n"
            "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n",
            FACES * SIDE * SIDE * (has_faces ? 1 : 4));
    if (has_faces)
        fprintf(file, "element face %d\nproperty list uchar int vertex_indices\n",
                FACES * CELLS * CELLS);
    fprintf(file, "end_header\n");
    const int side = has_faces ? SIDE : 2 * SIDE;
    for (int i = 0; i < FACES * side * side; i++)
        print_vertex(file, i / (side * side), (i % side) / (side - 1.0),
                     (i / side % side) / (side - 1.0));
    for (int i = 0; has_faces && i < FACES * SIDE * SIDE; i++) {
        if (i % SIDE < CELLS && i / SIDE % SIDE < CELLS)
            fprintf(file, "4 %d %d %d %d\n", i, i + 1, i + SIDE + 1, i + SIDE);
    }
    assert_int_equal(fclose(file), 0);
}

static void place_in(const char *corners)
{
    write_file("people.csv", "id,x,y,heading,posture\n4,102,201,0,stand\n");
    write_file("old.csv", "name,wkt,height,supports\nfloor,\"POLYGON ((100 200, 108 200, 108 204, "
                          "100 204, 100 200))\",0,stand\n");
    const Printed *printed =
        shell("printf 'name,wkt,height,supports\\nfloor,\"POLYGON ((%s))\",0,stand\\n' >new.csv; "
              "affectopt place --people people.csv --from old.csv --to new.csv --iterations 50 "
              "--trace p.h5",
              corners);
    require(printed->status == 0, "%s", printed->err);
}

#define WHOLE_ROOM "100 200, 108 200, 108 204, 100 204, 100 200"
#define DESCRIBED " --up z --unit cm"

static void assert_open_from_above(const char *command)
{
    quietly(command);
    const Patch green = find_team("a.png", TEAM_GREEN, false);
    const Point expected = scene_pixel((Point){106, 202.5}, 640);
    const double per_metre = scene_pixel((Point){107, 202.5}, 640).x - expected.x;
    assert_near(green.centre.x, expected.x, 4);
    assert_near(green.centre.y, expected.y, 4);
    assert_between(green.count / (per_metre * per_metre), 1.8, 2.7); // m², with no gaps
    assert_between(find_team("a.png", TEAM_ORANGE, false).count, 0, 1000);
}

static void a_mesh_lies_on_the_room_and_has_its_ceiling_only_from_inside(void **state)
{
    write_scan("mesh.ply", true);
    place_in(WHOLE_ROOM);
    assert_open_from_above(FROM_ABOVE "--scene mesh.ply" DESCRIBED);
    quietly("crowdview p.h5 --scene mesh.ply --camera at:106,202,1.5,0,89 --size 640x320 --png "
            "a.png" DESCRIBED);
    assert_between(find_team("a.png", TEAM_ORANGE, false).count, 150000, 640 * 320);
}

static void a_cloud_is_drawn_without_gaps(void **state)
{
    write_scan("cloud.ply", false);
    place_in(WHOLE_ROOM);
    assert_open_from_above(FROM_ABOVE "--scene cloud.ply" DESCRIBED);
}

static void baked_colours_are_not_lit_again(void **state)
{
    skip_without("ffmpeg");
    write_scan("mesh.ply", true);
    place_in(WHOLE_ROOM);
    const Printed *printed =
        shell("crowdview p.h5 --scene mesh.ply --camera at:106,202,1.5,0,89,20 --size 16x16 --png "
              "a.png" DESCRIBED " && ffmpeg -v error -i a.png -f rawvideo -pix_fmt rgb24 - | od "
              "-An -tu1 -N3 | xargs");
    assert_string_equal(printed->out, "230 159 0\n");
}

static uint32_t node_named(const Asset *asset, const char *name)
{
    for (uint32_t i = 0; i < asset->node_count; i++) {
        if (strcmp(asset->nodes[i].name, name) == 0)
            return i;
    }
    return ASSET_NONE;
}

// In the plan's axes.
static void assert_spans(const Asset *asset, const char *name, Vec3 low, Vec3 high)
{
    float least[] = {INFINITY, INFINITY, INFINITY};
    float most[] = {-INFINITY, -INFINITY, -INFINITY};
    for (const AssetPart *part = asset->parts; part < asset->parts + asset->part_count; part++) {
        const AssetMesh *mesh = &asset->meshes[part->mesh];
        for (uint32_t i = 0; part->node == node_named(asset, name) && i < mesh->vertex_count; i++) {
            const Vec3 at = axes_place(&asset->nodes[part->node].world, mesh->vertices[i].position);
            for (size_t axis = 0; axis < 3; axis++) {
                least[axis] = min_float(least[axis], (float[]){at.x, at.y, at.z}[axis]);
                most[axis] = max_float(most[axis], (float[]){at.x, at.y, at.z}[axis]);
            }
        }
    }
    assert_near(vec3_length(vec3_sub((Vec3){least[0], least[1], least[2]}, low)), 0, 0.01);
    assert_near(vec3_length(vec3_sub((Vec3){most[0], most[1], most[2]}, high)), 0, 0.01);
}

static Asset read_export(const char *path)
{
    Asset asset;
    Text notes = {0};
    Error error;
    require(asset_read(path, ASSET_Y_UP, &asset, &notes, &error), "%s", error.message);
    text_free(&notes);
    return asset;
}

static void an_export_holds_the_scan_and_one_loop(void **state)
{
    write_scan("mesh.ply", true);
    place_in(WHOLE_ROOM);
    quietly("crowdview p.h5 --scene mesh.ply --gltf a.glb" DESCRIBED
            " && crowdrun export p.h5 --to "
            "gltf --scene mesh.ply -o b.glb >/dev/null" DESCRIBED " && cmp a.glb b.glb");
    Asset asset = read_export("a.glb");
    assert_spans(&asset, "scan", (Vec3){100, 200, 0}, (Vec3){108, 204, 2.25F});
    assert_spans(&asset, "scan_ceiling", (Vec3){100, 200, 2.25F}, (Vec3){108, 204, 2.5F});
    assert_int_equal(node_named(&asset, "floor"), ASSET_NONE);
    assert_int_not_equal(node_named(&asset, "agent_4"), ASSET_NONE);
    assert_near(asset.clips[0].seconds, 12, 1e-3);
    size_t turning = 0;
    for (uint32_t i = 0; i < asset.clips[0].track_count; i++) {
        const AssetCurve curve = asset.clips[0].tracks[i].rotation;
        turning += curve.count > 4;
        for (size_t k = 0; curve.count > 0 && k < 4; k++)
            assert_near(curve.keys[0].value[k], curve.keys[curve.count - 1].value[k], 1e-4);
    }
    assert_between((double)turning, 2, 14);
    asset_free(&asset);
}

static void each_piece_of_a_guessed_room_is_a_node(void **state)
{
    quietly("p=$ROOT/configs/placement/home; affectopt place --people $p/people.csv --from "
            "$p/old.csv --to $p/old.csv --iterations 50 --trace h.h5 >/dev/null 2>&1 && "
            "crowdview h.h5 --gltf h.glb");
    Asset asset = read_export("h.glb");
    assert_spans(&asset, "floor", (Vec3){0, 0, 0}, (Vec3){7, 5.5F, 0});
    assert_spans(&asset, "walls", (Vec3){0, 0, 0}, (Vec3){7, 5.5F, 3});
    assert_spans(&asset, "table", (Vec3){4.6F, 3.45F, 0}, (Vec3){6, 4.35F, 0.75F});
    assert_spans(&asset, "shelf", (Vec3){0.05F, 2.2F, 0}, (Vec3){0.45F, 3.8F, 1.8F});
    assert_int_not_equal(node_named(&asset, "chair.001"), ASSET_NONE);
    asset_free(&asset);
}

static void another_rooms_scan_gets_a_note_and_bad_options_are_refused(void **state)
{
    write_scan("cloud.ply", false);
    place_in("0 0, 8 0, 8 4, 0 4, 0 0");
    assert_mentions(shell("crowdview p.h5 --gltf a.glb --scene cloud.ply" DESCRIBED)->err,
                    "does not overlap the room");
    write_file("wall.obj", "v 1 0 -1\nv 2 0 -1\nv 1 0.1 -1\nf 1 2 3\n");
    assert_mentions(shell("crowdview p.h5 --gltf a.glb --scene wall.obj")->err, "as it stands");
    assert_refused(65, "crowdview p.h5 --gltf a.glb --scene wall.obj --scene-as scan", "wall.obj");
    assert_refused(64, "crowdview p.h5 --gltf a.glb --up z", "--scene");
    assert_refused(64, "crowdview p.h5 --gltf a.glb --camera top", "--camera does not apply");
    assert_refused(64, "crowdview p.h5 --gltf a.glb --scene a.glb", "a.glb");
    assert_refused(66, "crowdview p.h5 --gltf a.glb --scene gone.ply", "gone.ply");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_lies_on_the_room_and_has_its_ceiling_only_from_inside),
        cmocka_unit_test(a_cloud_is_drawn_without_gaps),
        cmocka_unit_test(baked_colours_are_not_lit_again),
        cmocka_unit_test(an_export_holds_the_scan_and_one_loop),
        cmocka_unit_test(each_piece_of_a_guessed_room_is_a_node),
        cmocka_unit_test(another_rooms_scan_gets_a_note_and_bad_options_are_refused),
    };
    return HAS_ASSIMP ? RUN_SCENE_TESTS(tests) : 0;
}
