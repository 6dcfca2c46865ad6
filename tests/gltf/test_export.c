// `crowdrun export --to gltf`, read back by assimp and set beside the trace.
#include "base/json.h"
#include "io/models/asset.h"
#include "support/loaded_trace.h"
#include "support/standers.h"
#include "view/animation/direction.h"
#include "view/export/key_track.h"
#include "view/playback/playback.h"

static Asset export_of(const char *arguments)
{
    const Printed *printed = shell("crowdrun export --to gltf -o out.glb %s", arguments);
    require(printed->status == 0, "%s", printed->err);
    Asset asset;
    Text notes = {0};
    Error error;
    const bool is_read = asset_read("out.glb", ASSET_Z_UP, &asset, &notes, &error);
    text_free(&notes);
    if (!is_read && error.fault == FAULT_UNAVAILABLE)
        skip();
    require(is_read, "%s", error.message);
    return asset;
}

static uint32_t node_of(const Asset *asset, const char *kind, int id)
{
    char name[64];
    snprintf(name, sizeof name, "%s_%d", kind, id);
    for (uint32_t i = 0; i < asset->node_count; i++) {
        if (strcmp(asset->nodes[i].name, name) == 0)
            return i;
    }
    return ASSET_NONE;
}

static AssetTrack track_of(const Asset *asset, uint32_t node)
{
    require(node != ASSET_NONE, "a node is missing");
    for (uint32_t i = 0; asset->clip_count > 0 && i < asset->clips[0].track_count; i++) {
        if (asset->clips[0].tracks[i].node == node)
            return asset->clips[0].tracks[i];
    }
    return (AssetTrack){.node = node};
}

static const AssetKey *key_before(AssetCurve curve, double seconds)
{
    const AssetKey *key = curve.keys;
    while (key + 1 < curve.keys + curve.count && key[1].seconds <= seconds + 1e-4)
        key++;
    return key;
}

static Vec3 translation_at(const Asset *asset, uint32_t node, double seconds)
{
    const AssetCurve curve = track_of(asset, node).translation;
    if (curve.count == 0)
        return asset->nodes[node].local.origin;
    const AssetKey *key = key_before(curve, seconds);
    const Vec3 from = {key->value[0], key->value[1], key->value[2]};
    if (key + 1 == curve.keys + curve.count)
        return from;
    const Vec3 to = {key[1].value[0], key[1].value[1], key[1].value[2]};
    return vec3_step(from, vec3_sub(to, from),
                     (float)fmax(seconds - key->seconds, 0) / (key[1].seconds - key->seconds));
}

static bool is_shown(const Asset *asset, uint32_t node, double seconds)
{
    const AssetCurve curve = track_of(asset, node).scale;
    return curve.count == 0 || key_before(curve, seconds)->value[0] != 0;
}

static void assert_follows_trace(const Asset *asset, size_t first, size_t last)
{
    LoadedTrace trace = loaded_trace_read("t.h5");
    size_t compared = 0;
    for (uint32_t agent = 0; agent < trace.agents; agent++) {
        const uint32_t node = node_of(asset, "agent", trace.trace.header.ids[agent]);
        for (size_t frame = first; frame <= last && frame < trace.frames; frame++) {
            const double seconds = (double)(frame - first) / trace.trace.header.fps;
            const Point at = pose_at(&trace, frame, agent)->at;
            assert_int_equal(node != ASSET_NONE && is_shown(asset, node, seconds), !isnan(at.x));
            if (isnan(at.x))
                continue;
            const Vec3 place = translation_at(asset, node, seconds);
            assert_near(place.x + asset->origin[0], at.x, 0.001);
            assert_near(-place.z + asset->origin[1], at.y, 0.001);
            compared++;
        }
    }
    assert_true(compared > last - first);
    loaded_trace_free(&trace);
}

static void people_follow_the_trace(void **state)
{
    run_ok("\"$ROOT/configs/personality/city.ini\" --set crowd.agents=8 --set run.duration=10 -o "
           "t.h5");
    Asset asset = export_of("t.h5");
    assert_true(asset.origin[0] == 0 && asset.origin[1] == 0);
    assert_follows_trace(&asset, 0, 100);
    asset_free(&asset);
    asset = export_of("t.h5 --frames 35:60 --only people");
    assert_follows_trace(&asset, 35, 60);
    assert_near(asset.clips[0].seconds, 2.5, 1e-3);
    asset_free(&asset);
}

static void a_far_recording_has_an_origin_and_hides_the_absent(void **state)
{
    write_file("r.csv", "id,frame,x,y\n7,0,500000.123,4000000\n7,1,500001,4000000.5\n"
                        "9,1,500003,4000001\n9,2,500003,4000002\n9,3,500004,4000002.456\n"
                        "4,2,500002,4000002\n");
    assert_int_equal(shell("crowdrun import r.csv --fps 2 --unit m -o t.h5")->status, 0);
    Asset asset = export_of("t.h5");
    assert_near(asset.origin[0], 500002, 10);
    assert_follows_trace(&asset, 0, 3);
    asset_free(&asset);
}

// The viewer's own figure is the reference. The mesh's top is that of the hair.
static void skeletons_stand_as_in_the_viewer(void **state)
{
    static const struct {
        const char *name;
        Bone bone;
    } JOINTS[] = {{"Head", BONE_HEAD}, {"LeftForeArm", BONE_FOREARM}, {"RightFoot", BONE_FOOT + 1}};
    write_storeys("t.h5");
    Asset asset = export_of("t.h5");
    Playback playback;
    Text notes = {0};
    Error error;
    assert_true(playback_open(&playback, &(PlaybackSetup){"t.h5", .time = NAN}, &notes, &error));
    assert_near(translation_at(&asset, node_of(&asset, "agent", 0), 0).y, -3, 1e-3);
    assert_near(translation_at(&asset, node_of(&asset, "agent", 2), 0).y, 3.4, 1e-3);
    for (int id = 0; id < 4; id++) {
        for (size_t i = 0; i < COUNT_OF(JOINTS); i++) {
            const Vec3 seen =
                playback_figure(&playback, (uint32_t)id)->bones[JOINTS[i].bone].origin;
            const Vec3 at = asset.nodes[node_of(&asset, JOINTS[i].name, id)].world.origin;
            assert_near(at.x, seen.x + playback.scene.origin.x, 0.002);
            assert_near(at.y, seen.z + playback.scene.ground, 0.002);
            assert_near(-at.z, seen.y + playback.scene.origin.y, 0.002);
        }
    }
    float low = INFINITY;
    float high = -INFINITY;
    for (const AssetPart *part = asset.parts; part < asset.parts + asset.part_count; part++) {
        const AssetMesh *mesh = &asset.meshes[part->mesh];
        for (uint32_t i = 0; part->node == node_of(&asset, "body", 2) && i < mesh->vertex_count;
             i++) {
            assert_near(mesh->vertices[i].weights[0], 1, 0);
            const Axes3 frame = asset_vertex_frame(&asset, *part, &mesh->vertices[i]);
            low = min_float(low, axes_place(&frame, mesh->vertices[i].position).y);
            high = max_float(high, axes_place(&frame, mesh->vertices[i].position).y);
        }
    }
    assert_near(low, 3.4, 0.01);
    assert_near(high - low, BODY_HEIGHT * playback.animator.people[2].look.scale, 0.04);
    text_free(&notes);
    playback_close(&playback);
    asset_free(&asset);
}

static void the_look_seed_alone_changes_the_file(void **state)
{
    write_hillside("t.h5");
    assert_int_equal(
        shell("for n in 0 1; do crowdrun export t.h5 --to gltf --look-seed $n -o $n.glb; done && "
              "crowdrun export t.h5 --to gltf -o out.glb && cmp out.glb 0.glb && test -s 1.glb && "
              "! cmp 0.glb 1.glb")
            ->status,
        0);
}

static void kept_keys_give_every_sample_back(void **state)
{
    enum { SAMPLES = 2000 };
    Random random = random_stream(3, 0, 0);
    KeyTrack track = {0};
    KeyTrack line = {0};
    float values[SAMPLES] = {0};
    float speed = 0;
    for (int i = 0; i < SAMPLES; i++) {
        speed += (float)uniform_between(&random, -0.004, 0.004);
        values[i] = (i > 0 ? values[i - 1] : 0) + speed;
        key_track_add(&track, (TrackKey){(float)i, {0, values[i]}}, 0.01F);
        key_track_add(&line, (TrackKey){(float)i, {0.13F * (float)i}}, 0.01F);
    }
    assert_int_equal(line.keys.count, 2);
    assert_between((double)track.keys.count, 20, SAMPLES / 4.0);
    const TrackKey *key = track.keys.items;
    for (int i = 0; i < SAMPLES; i++) {
        key += key[1].seconds < (float)i;
        const double share = ((double)i - key->seconds) / (key[1].seconds - key->seconds);
        assert_near(key->of[1] + share * (key[1].of[1] - key->of[1]), values[i], 0.0101);
    }
    free(track.keys.items);
    free(line.keys.items);
}

static void directions_match_the_c_library(void **state)
{
    for (int i = -2000; i <= 2000; i++) {
        const float angle = (float)i / 200;
        assert_near(direction_at(angle).x, cos((double)angle), 2e-6);
        assert_near(direction_at(angle).y, sin((double)angle), 2e-6);
    }
}

static void text_stays_json(void **state)
{
    Text out = {0};
    json_add_string(&out, "a\"\\\n\xc3\xa9\xff");
    assert_string_equal(out.bytes, "\"a\\u0022\\u005c\\u000a\xc3\xa9\xef\xbf\xbd\"");
    text_free(&out);
}

static void bad_requests_are_refused(void **state)
{
    write_file("r.csv", "id,frame,x,y\n1,0,0,0\n1,1,1,0\n1,2,2,0\n");
    assert_int_equal(shell("rm -f out.glb; crowdrun import r.csv --fps 1 --unit m -o t.h5")->status,
                     0);
    assert_refused(65, "crowdrun export t.h5 --to gltf --frames 5:9 -o out.glb", "frames 0 to 2");
    assert_refused(64, "crowdrun export t.h5 --to csv --frames 0:1 -o out.csv", "for --to gltf");
    assert_refused(64, "crowdrun export t.h5 --to gltf -o out.gltf", ".glb");
    assert_refused(64, "crowdrun export t.h5 --to glft -o out.glb", "gltf");
    assert_refused(64, "crowdrun export t.h5 --to gltf -o t.h5", "t.h5");
    assert_refused(66, "crowdrun export none.h5 --to gltf -o out.glb", "none.h5");
    assert_int_equal(shell("awk 'BEGIN { print \"id,frame,x,y\"; for (f = 0; f < 50; f++) for (i = "
                           "0; i < 100; i++) "
                           "print i \",\" f \",\" i \",\" f }' >r.csv; crowdrun import r.csv --fps "
                           "0.01 --unit m -o t.h5")
                         ->status,
                     0);
    assert_refused(65, "crowdrun export t.h5 --to gltf -o out.glb", "4000000", "--frames 0:36");
    assert_int_not_equal(shell("test -e out.glb")->status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_follow_the_trace),
        cmocka_unit_test(a_far_recording_has_an_origin_and_hides_the_absent),
        cmocka_unit_test(skeletons_stand_as_in_the_viewer),
        cmocka_unit_test(the_look_seed_alone_changes_the_file),
        cmocka_unit_test(kept_keys_give_every_sample_back),
        cmocka_unit_test(directions_match_the_c_library),
        cmocka_unit_test(text_stays_json),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return RUN_TESTS(tests);
}
