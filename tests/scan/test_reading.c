// The files of clouds and meshes, as many programs write them and as they get damaged.
#include "base/maths.h"
#include "io/models/cloud.h"
#include "support/testing.h"

#include <optional_libraries.h>

#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define FACES(count) "element face " #count "\nproperty list uchar int vertex_indices\n"
#define ASCII(count) "ply\nformat ascii 1.0\nelement vertex " #count "\n"

static const CloudPoint POINTS[] = {{1.5, -2, 0.25}, {0, 4, -8}, {3, 0.5, 100}, {-1, -1, 7}};

static Cloud read_ok(const char *path, const char *expected_note)
{
    Cloud cloud;
    Text notes = {0};
    Error error;
    require(cloud_read(path, (Progress){0}, &cloud, &notes, &error), "%s", error.message);
    if (expected_note != NULL)
        assert_mentions(text_string(&notes), expected_note);
    else
        assert_string_equal(text_string(&notes), "");
    text_free(&notes);
    return cloud;
}

static void assert_points(const Cloud *cloud)
{
    assert_int_equal(cloud->points.count, COUNT_OF(POINTS));
    assert_memory_equal(cloud->points.items, POINTS, sizeof POINTS);
}

static void assert_unread(const char *path, const char *words)
{
    Cloud cloud;
    Text notes = {0};
    Error error;
    require(!cloud_read(path, (Progress){0}, &cloud, &notes, &error), "it was read");
    assert_int_equal(error.fault, FAULT_DATA);
    assert_mentions(error.message, path);
    assert_mentions(error.message, words);
}

static void text_is_read_however_it_was_saved(void **state)
{
    write_file("plain.ply", ASCII(4) XYZ "end_header\n1.5 -2 .25\n0 4 -8\n3 0.5 1e2\n-1 -1 +7\n");
    static const char *const CHANGES[] = {
        "cat",
        "sed 's/$/\\r/'",
        "tr '\\n' '\\r'",
        "sed '1s/^/\\xef\\xbb\\xbf/'",
        "sed 's/ /\\t /g; s/$/ /'",
        "sed G",
        "head -c -1",
        "sed '8,$y/./,/'",
        "sed '2a comment by a scanner\\nobj_info x\\nunmarked words'",
        "sed s/float/float64/"};
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        assert_int_equal(shell("%s <plain.ply >saved.PLY", CHANGES[i])->status, 0);
        Cloud cloud = read_ok("saved.PLY", NULL);
        assert_points(&cloud);
        cloud_free(&cloud);
    }
}

static void add_bits(Text *file, uint64_t bits, size_t size, bool is_big)
{
    for (size_t i = 0; i < size; i++)
        text_add(file, &(char){(char)(bits >> 8 * (is_big ? size - 1 - i : i))}, 1);
}

static void add_real(Text *file, double value, bool is_double, bool is_big)
{
    uint64_t bits = float_bits((float)value);
    if (is_double)
        memcpy(&bits, &value, sizeof bits);
    add_bits(file, bits, is_double ? 8 : 4, is_big);
}

// With an element before the vertices, properties in an odd order, and lists of no use to us.
static Text binary_file(bool is_double, bool is_big, const char *end)
{
    Text file = {0};
    const char *real = is_double ? "double" : "float";
    text_print(
        &file,
        "ply\nformat binary_%s_endian 1.0\nelement camera 1\nproperty short x\n"
        "element vertex 4\nproperty uchar green\nproperty %s z\nproperty %s x\n"
        "property list uchar ushort views\nproperty %s y\nproperty uchar red\n"
        "property char nz\nproperty char nx\n" FACES(1) "property float quality\nend_header%s",
        is_big ? "big" : "little", real, real, real, end);
    add_bits(&file, 0x0a0a, 2, is_big);
    for (size_t i = 0; i < COUNT_OF(POINTS); i++) {
        add_bits(&file, 10 + i, 1, is_big);
        add_real(&file, POINTS[i].z, is_double, is_big);
        add_real(&file, POINTS[i].x, is_double, is_big);
        add_bits(&file, i, 1, is_big);
        add_bits(&file, 0, 2 * i, is_big);
        add_real(&file, POINTS[i].y, is_double, is_big);
        text_add(&file, "\xc8\xff\x00", 3);
    }
    add_bits(&file, 4, 1, is_big);
    for (uint64_t corner = 4; corner-- > 0;)
        add_bits(&file, corner, 4, is_big);
    add_real(&file, 1, false, is_big);
    return file;
}

static void binary_files_are_read_in_both_orders_and_precisions(void **state)
{
    for (int kind = 0; kind < 8; kind++) {
        Text file = binary_file(kind & 1, kind & 2, kind & 4 ? "\r\n" : "\n");
        write_bytes("binary.ply", file.bytes, file.length);
        Cloud cloud = read_ok("binary.ply", NULL);
        assert_points(&cloud);
        assert_memory_equal(&cloud.colours.items[3], ((uint8_t[]){200, 13, 0}), 3);
        assert_near(cloud.normals.items[2].z, -1, 0);
        assert_int_equal(cloud.triangles.count, 2);
        assert_memory_equal(cloud.triangles.items[0].corners, ((uint32_t[]){3, 2, 1}), 12);
        assert_memory_equal(cloud.triangles.items[1].corners, ((uint32_t[]){3, 1, 0}), 12);
        cloud_free(&cloud);
        text_free(&file);
    }
}

static void a_binary_file_that_is_cut_anywhere_is_refused(void **state)
{
    Text file = binary_file(false, false, "\n");
    for (size_t length = 0; length < file.length; length++) {
        write_bytes("cut.ply", file.bytes, length);
        assert_unread("cut.ply", length + 4 >= file.length ? "face 1 of 1: the file ends" : "");
    }
    text_free(&file);
}

static void points_that_are_no_places_and_faint_splats_do_not_exist(void **state)
{
    write_file("splats.ply",
               ASCII(5) XYZ "property float f_dc_0\nproperty float f_dc_1\n"
                            "property float f_dc_2\nproperty float opacity\nend_header\n"
                            "1 2 3 0 9 -1 2\nnan 0 0 0 0 0 2\n0 -1.#IND 0 0 0 0 2\n"
                            "0 0 3.4e38 0 0 0 2\n1 2 3 0 0 0 -4\n");
    Cloud cloud = read_ok("splats.ply", NULL);
    for (size_t i = 0; i < 5; i++)
        assert_int_equal(cloud_point_exists(cloud.points.items[i]), i == 0);
    assert_memory_equal(cloud.colours.items, ((uint8_t[]){128, 255, 56}), 3);
    cloud_free(&cloud);
}

static void damage_is_refused_with_its_place_and_cause(void **state)
{
    static const char *const CASES[][2] = {
        {ASCII(18446744073709551615) XYZ "end_header\n0 0 0\n", "vertex 2 of 184467"},
        {ASCII(2) XYZ "end_header\n0 0 0\n0 0\n", "line 9: vertex 2 of 2: it has fewer"},
        {ASCII(1) XYZ "end_header\n0 1m 0\n", "line 8: vertex 1 of 1: '1m' is not a number"},
        {ASCII(1) XYZ FACES(1) "end_header\n0 0 0\n3 0 0 1\n", "there is no vertex 1"},
        {ASCII(1) XYZ FACES(1) "end_header\n0 0 0\n-3 0 0 0\n", "cannot have -3 items"},
        {ASCII(-1) XYZ "end_header\n", "line 3: an element needs"},
        {ASCII(1) "property half x\nend_header\n", "line 4: 'half' is no type"},
        {ASCII(1) "property uint packed_position\nend_header\n", "without compression"},
        {ASCII(1) XYZ "0 0 0\n", "no 'end_header'"},
        {"<html>", "no PLY file"},
        {"", "is empty"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("bad.ply", "%s", CASES[i][0]);
        assert_unread("bad.ply", CASES[i][1]);
    }
    write_file("bad.obj", "v 1 2 3\nv 1 2\n");
    assert_unread("bad.obj", "line 2: a vertex needs");
    write_file("long.obj", "v 1 2 3\n%1100000s\n", "");
    assert_unread("long.obj", "line 2 is over 1 MiB");
    write_file("scan.las", "LASF");
    assert_unread("scan.las", "export it as .glb, .obj or .ply");

    write_file("more.ply", ASCII(1) XYZ "end_header\n0 0 0\n1 1 1\n");
    Cloud cloud = read_ok("more.ply", "more data than its header announces");
    cloud_free(&cloud);
}

static void lines_are_whole_across_the_readers_buffers(void **state)
{
    enum { COUNT = 150000 };
    Text file = {0};
    for (int i = 0; i < COUNT; i++)
        text_print(&file, "v %d 2 3.5\r\n", i);
    write_bytes("many.obj", file.bytes, file.length);
    Cloud cloud = read_ok("many.obj", NULL);
    assert_int_equal(cloud.points.count, COUNT);
    for (int i = 0; i < COUNT; i++)
        require(cloud.points.items[i].x == i && cloud.points.items[i].z == 3.5, "point %d", i);
    cloud_free(&cloud);
    text_free(&file);
}

static void too_many_points_are_thinned_evenly(void **state)
{
    Cloud cloud = {0};
    for (int i = 0; i < MOST_CLOUD_POINTS + 10; i++)
        cloud_add(&cloud, (CloudPoint){i, 0, 0}, NULL, NULL, NULL);
    assert_int_equal(cloud.points.count, MOST_CLOUD_POINTS / 2 + 5);
    for (size_t i = 0; i < cloud.points.count; i++)
        require(cloud.points.items[i].x == 2.0 * (double)i, "point %zu", i);
    cloud_free(&cloud);
}

static const char *name_of_point(const Cloud *cloud, size_t point)
{
    const uint32_t object = cloud->objects.items[point];
    return object == CLOUD_NO_OBJECT ? "" : cloud->names.items[object];
}

static void an_obj_file_of_vertices_is_a_cloud(void **state)
{
    write_file("cloud.obj",
               "# points\nv 1.5 -2 0.25 1 0.2 0\nvn 0 0 1\no Arm chair\nv 0 4 -8 0 0 0\n"
               "v 3 0.5 100 0 0 0 # far\ng bed\nv -1 -1 7 0 0 0\n");
    Cloud cloud = read_ok("cloud.obj", NULL);
    assert_points(&cloud);
    assert_memory_equal(cloud.colours.items, ((uint8_t[]){255, 51, 0}), 3);
    assert_string_equal(name_of_point(&cloud, 0), "");
    assert_string_equal(name_of_point(&cloud, 2), "Arm chair");
    assert_string_equal(name_of_point(&cloud, 3), "bed");
    cloud_free(&cloud);
}

// The name of the one point at that x.
static const char *name_at(const Cloud *cloud, double x)
{
    for (size_t i = 0; i < cloud->points.count; i++) {
        if (cloud->points.items[i].x == x)
            return name_of_point(cloud, i);
    }
    return "(none)";
}

static void a_models_parts_are_placed_and_named_without_our_people(void **state)
{
    if (!HAS_ASSIMP)
        skip();
    write_bytes("corners.bin", (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 36);
    write_file(
        "model.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0],"
        "\"extras\":{\"origin\":[500000,7]}}],\"nodes\":["
        "{\"name\":\"bedroom\",\"children\":[1,3,4,6,7]},"
        "{\"name\":\"Sofa\",\"translation\":[10,0,0],\"children\":[2]},"
        "{\"name\":\"Object_4\",\"mesh\":0},{\"mesh\":1,\"translation\":[20,0,0]},"
        "{\"name\":\"agent_12\",\"translation\":[30,0,0],\"children\":[5]},"
        "{\"name\":\"head\",\"mesh\":0},"
        "{\"name\":\"Cube.003\",\"mesh\":0,\"translation\":[40,0,0]},"
        "{\"name\":\"dots\",\"mesh\":2,\"translation\":[50,0,0]}],\"meshes\":["
        "{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]},"
        "{\"name\":\"desk\",\"primitives\":[{\"attributes\":{\"POSITION\":0}}]},"
        "{\"primitives\":[{\"mode\":0,\"attributes\":{\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
        "\"buffers\":[{\"uri\":\"corners.bin\",\"byteLength\":36}]}");
    Cloud cloud = read_ok("model.gltf", NULL);
    assert_string_equal(name_at(&cloud, 11), "Sofa");
    assert_string_equal(name_at(&cloud, 21), "desk");
    assert_string_equal(name_at(&cloud, 31), "(none)");
    assert_string_equal(name_at(&cloud, 41), "Cube.003");
    assert_string_equal(name_at(&cloud, 51), "dots");
    assert_int_equal(cloud.triangles.count, 3);
    assert_near(cloud.origin[0], 500000, 0);
    cloud_free(&cloud);
}

static void an_obj_mesh_keeps_its_names_and_a_surveys_precision(void **state)
{
    write_file("mesh.obj", "mtllib absent.mtl\nv 0 4650000.123 0\nv 1 0 0\nv 0 1 0\nv 2 0 0\n"
                           "o bed\ng default\nf 1/1/1 2//1 \\\n 3/2\ng chair\nf -4 -1 -2 # seat\n");
    Cloud cloud = read_ok("mesh.obj", NULL);
    assert_near(cloud.points.items[0].y, 4650000.123, 0);
    assert_int_equal(cloud.triangles.count, 2);
    assert_memory_equal(cloud.triangles.items[0].corners, ((uint32_t[]){0, 1, 2}), 12);
    assert_memory_equal(cloud.triangles.items[1].corners, ((uint32_t[]){0, 3, 2}), 12);
    assert_string_equal(cloud.names.items[cloud.triangles.items[0].object], "bed");
    assert_string_equal(cloud.names.items[cloud.triangles.items[1].object], "chair");
    assert_string_equal(name_of_point(&cloud, 1), "bed");
    cloud_free(&cloud);

    write_file("whole.obj", "o table and room\nv 0 0 0\nv 1 0 0\nv 0 1 0\ng all\nf 1 2 3\n");
    cloud = read_ok("whole.obj", NULL);
    assert_int_equal(cloud.names.count, 0);
    assert_int_equal(cloud.triangles.items[0].object, CLOUD_NO_OBJECT);
    for (size_t i = 0; i < cloud.points.count; i++)
        assert_int_equal(cloud.objects.items[i], CLOUD_NO_OBJECT);
    cloud_free(&cloud);
    write_file("bad.obj", "v 1 2 3\nf 1 1 2\n");
    assert_unread("bad.obj", "line 2: there is no vertex '2'");
}

// A U of 3 x 2 m with a notch of 1 x 1 m, from each of its corners and in both directions.
static void a_concave_face_keeps_its_area(void **state)
{
    for (int start = 0; start < 16; start++) {
        Text face = {0};
        for (int i = 0; i < 8; i++)
            text_print(&face, " %d", 1 + (start < 8 ? start + i : start - i) % 8);
        write_file("u.obj",
                   "v 0 0 0\nv 3 0 0\nv 3 2 0\nv 2 2 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\n"
                   "v 0 2 0\nf%s\n",
                   face.bytes);
        Cloud cloud = read_ok("u.obj", NULL);
        double area = 0;
        for (size_t i = 0; i < cloud.triangles.count; i++) {
            const uint32_t *corners = cloud.triangles.items[i].corners;
            const CloudPoint a = cloud.points.items[corners[0]];
            const CloudPoint b = cloud.points.items[corners[1]];
            const CloudPoint c = cloud.points.items[corners[2]];
            area += fabs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
        }
        assert_near(area, 5, 0);
        cloud_free(&cloud);
        text_free(&face);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_read_however_it_was_saved),
        cmocka_unit_test(binary_files_are_read_in_both_orders_and_precisions),
        cmocka_unit_test(a_binary_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(points_that_are_no_places_and_faint_splats_do_not_exist),
        cmocka_unit_test(damage_is_refused_with_its_place_and_cause),
        cmocka_unit_test(lines_are_whole_across_the_readers_buffers),
        cmocka_unit_test(too_many_points_are_thinned_evenly),
        cmocka_unit_test(an_obj_file_of_vertices_is_a_cloud),
        cmocka_unit_test(a_models_parts_are_placed_and_named_without_our_people),
        cmocka_unit_test(an_obj_mesh_keeps_its_names_and_a_surveys_precision),
        cmocka_unit_test(a_concave_face_keeps_its_area),
    };
    return RUN_TESTS(tests);
}
