// Prints how many pixels farther left a patch of the left eye's picture lies in the right eye's.
//   parallax SHOT.png EYE_WIDTH LEFT TOP RIGHT BOTTOM
#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

enum { EYE_WIDTH, LEFT, TOP, RIGHT, BOTTOM, NUMBERS };
enum { WIDEST = 20, STEPS = 20 }; // pixels searched each way, and steps a pixel

static double mismatch(const png_byte *pixels, long width, const long *patch, double shift)
{
    const long whole = lround(floor(shift));
    const double part = shift - floor(shift);
    double sum = 0;
    for (long y = patch[TOP]; y < patch[BOTTOM]; y++) {
        for (long i = 3 * (y * width + patch[LEFT]); i < 3 * (y * width + patch[RIGHT]); i++) {
            const png_byte *other = &pixels[i + 3 * (patch[EYE_WIDTH] - whole)];
            sum += fabs(pixels[i] - (1 - part) * other[0] - part * other[-3]);
        }
    }
    return sum;
}

int main(int argc, char **argv)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (argc != 2 + NUMBERS || !png_image_begin_read_from_file(&image, argv[1]))
        return EXIT_FAILURE;
    long patch[NUMBERS];
    for (int i = 0; i < NUMBERS; i++)
        patch[i] = strtol(argv[2 + i], NULL, 10);
    image.format = PNG_FORMAT_RGB;
    png_byte *pixels = calloc(image.height, (size_t)3 * image.width);
    const int ok = pixels != NULL && png_image_finish_read(&image, NULL, pixels, 0, NULL) &&
                   patch[LEFT] > WIDEST && patch[RIGHT] + WIDEST <= patch[EYE_WIDTH] &&
                   2 * patch[EYE_WIDTH] <= image.width && patch[TOP] >= 0 &&
                   patch[BOTTOM] <= image.height;
    double best = NAN;
    double least = INFINITY;
    for (int step = -WIDEST * STEPS; ok && step <= WIDEST * STEPS; step++) {
        const double sum = mismatch(pixels, image.width, patch, (double)step / STEPS);
        if (sum < least) {
            least = sum;
            best = (double)step / STEPS;
        }
    }
    free(pixels);
    printf("%.2f\n", best);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
