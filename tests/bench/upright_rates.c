// How often the up axis and the unit of a synthetic cloud are found, asked for, or wrong.
// Run it from the top of the source tree.
#include "support/posed_clouds.h"

enum { CLOUDS = 200, FIRST_SEED = 1000 };

static CloudRecipe recipe_of(uint32_t index)
{
    static const char *const ROOMS[] = {"home/old",   "home/new",   "cafe/old", "cafe/new",
                                        "office/old", "office/new", "ward/old", "ward/new",
                                        "park/old",   "park/new"};
    Random random = random_stream(FIRST_SEED + index, 1, 1);
    CloudRecipe recipe = {ROOMS[index % COUNT_OF(ROOMS)], .shift = {3, -2, -1.4}, .seed = index};
    const uint32_t enclosure = recipe.room[0] == 'p' ? 0 : random_below(&random, 3);
    recipe.walls = enclosure > 0 ? uniform_between(&random, 2.4, 3.2) : 0;
    recipe.has_ceiling = enclosure == 2;
    recipe.points = (size_t)10000 << random_below(&random, 4);
    recipe.noise = 0.01 * random_below(&random, 4);
    recipe.strays = 0.025 * random_below(&random, 3);
    recipe.reflected = 0.05 * random_below(&random, 2);
    recipe.bearing = random_below(&random, 2) ? uniform_between(&random, 0, 360) : 0;
    recipe.tilt = random_below(&random, 2) ? uniform_between(&random, 0, 6) : 0;
    recipe.up = random_below(&random, 2) ? SCAN_UP_Y : SCAN_UP_Z;
    recipe.unit = SCAN_UNIT_METRES[random_below(&random, SCAN_UNIT_COUNT)];
    return recipe;
}

int main(void)
{
    if (enter_scratch(NULL) != 0)
        return FAULT_WRITE;
    int right = 0;
    int refused = 0;
    double worst = 0;
    for (uint32_t i = 0; i < CLOUDS; i++) {
        const CloudRecipe recipe = recipe_of(i);
        write_recipe("scan.ply", &recipe);
        Scan scan;
        ScanTransform transform;
        Text notes = {0};
        Error error;
        if (!scan_read("scan.ply", (ScanOptions){0}, &scan, &transform, &notes, &error)) {
            printf("  %s in %s: %s\n", recipe.room, scan_unit_name(recipe.unit), error.message);
            refused++;
        } else if (transform.up == recipe.up && transform.unit == recipe.unit) {
            const CloudPoint corner = recipe_place(&recipe, (CloudPoint){0, 0, 0});
            const double *z = transform.matrix[2];
            worst = fmax(worst, fabs(z[0] * corner.x + z[1] * corner.y + z[2] * corner.z + z[3]));
            right++;
        }
        scan_free(&scan);
        text_free(&notes);
    }
    printf("up axis and unit of %d clouds: %d right, %d refused, %d wrong; where right, the floor "
           "is at most %.1f mm off at its corner\n",
           CLOUDS, right, refused, CLOUDS - right - refused, 1000 * worst);
    return leave_scratch(NULL);
}
