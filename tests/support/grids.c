#include "support/grids.h"

void write_grid(const char *path, HeightFormula *height, Point high, double cell)
{
    const int columns = (int)ceil(high.x / cell);
    const int rows = (int)ceil(high.y / cell);
    Text text = {0};
    text_print(&text, "ncols %d\nnrows %d\nxllcorner 0\nyllcorner 0\ncellsize %g\n", columns, rows,
               cell);
    text_print(&text, "NODATA_value -9999\n");
    for (int row = rows - 1; row >= 0; row--) {
        for (int column = 0; column < columns; column++) {
            const double z = height((Point){(column + 0.5) * cell, (row + 0.5) * cell});
            text_print(&text, "%.4f%c", isnan(z) ? -9999 : z, column + 1 < columns ? ' ' : '\n');
        }
    }
    write_bytes(path, text.bytes, text.length);
    text_free(&text);
}

static double kilometres_an_hour(double slope)
{
    return 6 * exp(-3.5 * fabs(slope + 0.05));
}

double tobler_share(double slope)
{
    return kilometres_an_hour(slope) / kilometres_an_hour(0);
}

double tobler_time(HeightFormula *height, Point from, Point to)
{
    const double length = hypot(to.x - from.x, to.y - from.y);
    const int steps = (int)ceil(length / 0.25);
    double time = 0;
    double last = height(from);
    for (int i = 1; i <= steps; i++) {
        const double z = height(
            (Point){from.x + (to.x - from.x) * i / steps, from.y + (to.y - from.y) * i / steps});
        time += length / steps / tobler_share((z - last) / (length / steps));
        last = z;
    }
    return time;
}
