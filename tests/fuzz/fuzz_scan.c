// The bytes of a PLY or OBJ file, which is read and then set upright.
#include "fuzz/support/harness.h"
#include "fuzz/support/mutate.h"
#include "synthesis/scan/reading.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_text(data, size, room, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const bool is_obj = size > 0 && data[0] == 'v';
    Pool pool = {0};
    Text notes = {0};
    Scan scan;
    ScanTransform transform;
    Error error = {0};
    const char *path = scratch_write(is_obj ? "scan.obj" : "scan.ply", (Bytes){data, size}, &pool);
    if (accepted(scan_read(path, (ScanOptions){0}, &scan, &transform, &notes, &error), &error)) {
        EXPECT(scan.count <= MOST_SCAN_POINTS && scan.spacing > 0, "%zu points", scan.count);
        EXPECT(isfinite(scan.origin[0] + scan.origin[1] + transform.tilt), "it has no place");
        for (size_t i = 0; i < scan.count; i++) {
            EXPECT(isfinite(vec3_length(scan.points[i])), "point %zu is not finite", i);
            EXPECT(scan.objects == NULL || scan.objects[i] == SCAN_NO_OBJECT ||
                       scan.objects[i] < scan.name_count,
                   "point %zu has no such object", i);
        }
        scan_free(&scan);
    }
    text_free(&notes);
    pool_free(&pool);
    return 0;
}
