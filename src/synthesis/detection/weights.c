#include "synthesis/detection/weights.h"

#include "base/input.h"
#include "synthesis/detection/tflite.h"

#include <stdlib.h>
#include <zlib.h>

// A changed weight would give wrong poses and no other sign. packaging/models.sh has checked the
// files' SHA-256; a CRC is quick enough to check at every start.
static const struct {
    const char *file;
    uint32_t crc;
} FILES[WEIGHTS_COUNT] = {
    [WEIGHTS_DETECTOR] = {"pose_detection.tflite", 0x7E578DEFU},
    [WEIGHTS_FULL] = {"pose_landmark_full.tflite", 0xFECD3A27U},
    [WEIGHTS_HEAVY] = {"pose_landmark_heavy.tflite", 0x2D145610U},
};

static const char *find_file(const char *file, Pool *pool, Error *error)
{
    // From PREFIX/bin, from build/bin, and from a build folder within build.
    static const char *const FOLDERS[] = {"../share/throng/models", "../models", "../../models"};
    const char *named = getenv("THRONG_MODELS");
    if (named != NULL && named[0] != '\0') {
        const char *path = pool_print(pool, "%s/%s", named, file);
        if (path_exists(path))
            return path;
        error_set(error, FAULT_UNAVAILABLE,
                  "the model %s is not in %s, which THRONG_MODELS names; run `make models`, and "
                  "copy build/models there",
                  file, named);
        return NULL;
    }
    const char *program = pool_adopt(pool, realpath("/proc/self/exe", NULL));
    for (size_t i = 0; program != NULL && i < COUNT_OF(FOLDERS); i++) {
        const char *path =
            pool_adopt(pool, path_beside(program, pool_print(pool, "%s/%s", FOLDERS[i], file)));
        if (path_exists(path))
            return path;
    }
    error_set(error, FAULT_UNAVAILABLE,
              "the model %s is not installed; run `make models` in Throng's sources (before `make "
              "install`, if you install), or set THRONG_MODELS to the folder that holds it",
              file);
    return NULL;
}

bool weights_read(WeightsName name, NetGraph *graph, Error *error)
{
    Pool pool = {0};
    Text text = {0};
    *graph = (NetGraph){0};
    const char *path = find_file(FILES[name].file, &pool, error);
    bool ok = path != NULL && input_read_bytes(path, (size_t)64 * MEBIBYTE, &text, error);
    if (ok) {
        const uint8_t *bytes = (const uint8_t *)text_string(&text);
        ok = crc32_z(0, bytes, text.length) == FILES[name].crc
                 ? tflite_read(bytes, text.length, graph, error) || FAIL_AT(error, "%s", path)
                 : FAIL(error, FAULT_UNAVAILABLE,
                        "%s: the model is damaged, or is not the one that Throng was made for; run "
                        "`make models` again",
                        path);
    }
    text_free(&text);
    pool_free(&pool);
    return ok;
}
