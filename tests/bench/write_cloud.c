// Writes a synthetic cloud for scans.sh, with normals and colours: write_cloud POINTS ascii|binary
// Run it from the top of the source tree.
#include "support/posed_clouds.h"

int main(int argc, char **argv)
{
    if (argc != 3 || enter_scratch(NULL) != 0)
        return FAULT_USAGE;
    const size_t count = strtoul(argv[1], NULL, 10);
    const bool is_text = strcmp(argv[2], "ascii") == 0;
    Cloud cloud = recipe_cloud(&(CloudRecipe){"home/new", count + count / 5, 2.6, true,
                                              .noise = 0.005, .strays = 0.001, .bearing = 20,
                                              .tilt = 1, .shift = {-3, 2, -1.4}, .up = SCAN_UP_Y});
    printf("ply\nformat %s 1.0\nelement vertex %zu\n", is_text ? "ascii" : "binary_little_endian",
           count);
    printf("property float x\nproperty float y\nproperty float z\n"
           "property float nx\nproperty float ny\nproperty float nz\n"
           "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n");
    Random random = random_stream(1, 0, 0);
    for (size_t i = 0; i < count; i++) {
        // In no order, which is the hardest for the processor's caches.
        CloudPoint *drawn =
            &cloud.points.items[random_below(&random, (uint32_t)cloud.points.count)];
        const float values[] = {(float)drawn->x, (float)drawn->y, (float)drawn->z, 0, 0, 0};
        *drawn = cloud.points.items[--cloud.points.count];
        if (is_text) {
            printf("%f %f %f 0.000000 0.000000 0.000000 200 190 180\n", values[0], values[1],
                   values[2]);
        } else {
            fwrite(values, sizeof values, 1, stdout);
            fwrite("\xc8\xbe\xb4", 3, 1, stdout);
        }
    }
    cloud_free(&cloud);
    return leave_scratch(NULL);
}
