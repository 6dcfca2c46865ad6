// Runs gnuplot. It reads and writes only its standard streams, so no user's file name reaches it.
#include "base/output.h"
#include "base/process.h"
#include "plot/figure.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

bool picture_format(const char *path, PictureFormat *format, Error *error)
{
    static const char *const ENDINGS[] = {
        [PICTURE_SVG] = ".svg", [PICTURE_PNG] = ".png", [PICTURE_PDF] = ".pdf"};
    const char *ending = strrchr(path, '.');
    for (*format = PICTURE_SVG; ending != NULL && *format < COUNT_OF(ENDINGS); ++*format) {
        if (strcasecmp(ending, ENDINGS[*format]) == 0)
            return true;
    }
    return FAIL(error, FAULT_USAGE, "%s: the name of a plot must end in .svg, .png or .pdf", path);
}

static bool run_gnuplot(const char *script, Finished *gnuplot, Error *error)
{
    // gnuplot reads standard input a byte a system call, which takes seconds for a heat map, unless
    // it is named as a file. -d leaves the user's own settings out.
    const char *input = access("/proc/self/fd", X_OK) == 0 ? "/proc/self/fd/0" : NULL;
    if (!process_run((const char *[]){"gnuplot", "-d", input, NULL}, script, gnuplot, error)) {
        error_append(error, "; install it (gnuplot-nox on Debian and Ubuntu)");
        return false;
    }
    return (gnuplot->succeeded && gnuplot->out.length > 0) ||
           FAIL(error, FAULT_UNAVAILABLE,
                "gnuplot could not draw it; version 5.2 or later with cairo is needed. It said: "
                "%.500s",
                text_trim_in_place(gnuplot->err.bytes));
}

// gnuplot does not report a failed write, so we write the file.
bool script_draw(const char *script, const char *path, Error *error)
{
    Finished gnuplot;
    const bool ok = (run_gnuplot(script, &gnuplot, error) || FAIL_AT(error, "%s", path)) &&
                    output_write(path, gnuplot.out.bytes, gnuplot.out.length, error);
    process_free(&gnuplot);
    return ok;
}

bool figure_draw(const Figure *figure, const char *path, Error *error)
{
    PictureFormat format = PICTURE_SVG;
    if (!picture_format(path, &format, error))
        return false;
    Text script = {0};
    figure_script(figure, format, &script);
    const bool ok = script_draw(script.bytes, path, error);
    text_free(&script);
    return ok;
}
