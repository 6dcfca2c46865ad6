// Reading 3D models: axes, textures, and what is refused.
#include "io/models/asset.h"
#include "optional_libraries.h"
#include "support/testing.h"

static const float TRIANGLE[] = {0, 0, 0, 1, 0, 0, 0, 2, 3};

static void write_gltf(const char *path, const char *buffer, const char *image, int count)
{
    write_file(path,
               "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"name\":\"extras\","
               "\"nodes\":[0],\"extras\":{\"origin\": [385000.5, 6672000]}}],"
               "\"nodes\":[{\"mesh\":0,\"translation\":[10,0,0]}],"
               "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
               "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}],"
               "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"%s\"}],"
               "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":%d,"
               "\"type\":\"VEC3\"}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
               "\"buffers\":[{\"uri\":\"%s\",\"byteLength\":36}]}",
               image, count, buffer);
}

static int make_files(void **state)
{
    const int status = enter_scratch(state);
    shell("mkdir in && echo picture >'in/a b.png' && echo secret >secret.png && "
          "ln -s ../secret.png in/link.png && ln -s .. in/up && echo 'newmtl m' >out.mtl");
    write_bytes("in/t.bin", TRIANGLE, sizeof TRIANGLE);
    write_bytes("out.bin", TRIANGLE, sizeof TRIANGLE);
    return status;
}

static void assert_unreadable(const char *path, const char *cause)
{
    Asset asset;
    Text notes = {0};
    Error error = {0};
    require(!asset_read(path, ASSET_Y_UP, &asset, &notes, &error), "%s was read", path);
    assert_int_equal(error.fault, FAULT_DATA);
    assert_mentions(error.message, path);
    assert_mentions(error.message, cause);
}

static void a_model_comes_with_z_up_and_its_texture_and_origin(void **state)
{
    write_gltf("in/m.gltf", "%74.bin", "a%20b.png", 3);
    Asset asset;
    Text notes = {0};
    Error error;
    require(asset_read("in/m.gltf", ASSET_Y_UP, &asset, &notes, &error), "%s", error.message);
    assert_int_equal(asset.part_count, 1);
    const AssetMesh *mesh = &asset.meshes[asset.parts[0].mesh];
    assert_int_equal(mesh->triangle_count, 1);
    const Axes3 frame = asset_vertex_frame(&asset, asset.parts[0], &mesh->vertices[2]);
    const Vec3 corner = axes_place(&frame, mesh->vertices[2].position);
    assert_near(vec3_length(vec3_sub(corner, (Vec3){10, -3, 2})), 0, 1e-6);
    assert_memory_equal(asset.images[asset.materials[mesh->material].image].bytes, "picture", 7);
    assert_near(asset.origin[0], 385000.5, 0);
    assert_near(asset.origin[1], 6672000, 0);
    asset_free(&asset);

    write_gltf("in/m.gltf", "t.bin", "gone.png", 3);
    require(asset_read("in/m.gltf", ASSET_Y_UP, &asset, &notes, &error), "%s", error.message);
    assert_mentions(text_string(&notes), "'gone.png' is missing");
    asset_free(&asset);
    text_free(&notes);
}

static void a_model_names_nothing_outside_its_folder(void **state)
{
    char absolute[4096];
    require(realpath("secret.png", absolute) != NULL, "no scratch folder");
    const char *const images[] = {"../secret.png", "%2e%2e%2fsecret.png", "..\\\\secret.png",
                                  "link.png",      "up/secret.png",       absolute};
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        write_gltf("in/m.gltf", "t.bin", images[i], 3);
        assert_unreadable("in/m.gltf", "outside its own folder");
        write_file("in/m.mtl", "newmtl m\nmap_Kd %s\n", images[i]);
        write_file("in/m.obj", "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        assert_unreadable("in/m.obj", "outside its own folder");
    }
    const char *const buffers[] = {"../out.bin", "%2e%2e/out.bin", "up/out.bin"};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        write_gltf("in/m.gltf", buffers[i], "a b.png", 3);
        assert_unreadable("in/m.gltf", "outside its own folder");
    }
    write_file("in/m.obj", "mtllib ../out.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_unreadable("in/m.obj", "outside its own folder");
}

static void broken_and_huge_models_are_refused(void **state)
{
    write_gltf("in/m.gltf", "t.bin", "a b.png", 2000000000);
    assert_unreadable("in/m.gltf", "export it again");
    write_file("in/text.glb", "not a model at all");
    assert_unreadable("in/text.glb", "damaged");
    shell("truncate -s 600M in/huge.glb && : >in/empty.glb");
    assert_unreadable("in/huge.glb", "512 MiB");
    assert_unreadable("in/empty.glb", "empty");
    write_bytes("in/nan.bin", (float[9]){NAN}, sizeof TRIANGLE);
    write_gltf("in/m.gltf", "nan.bin", "a b.png", 3);
    assert_unreadable("in/m.gltf", "undefined");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_comes_with_z_up_and_its_texture_and_origin),
        cmocka_unit_test(a_model_names_nothing_outside_its_folder),
        cmocka_unit_test(broken_and_huge_models_are_refused),
    };
    return HAS_ASSIMP ? cmocka_run_group_tests(tests, make_files, leave_scratch) : 0;
}
