// Runs gnuplot. It reads and writes only its standard streams, so no user's file name reaches it.
#include "base/input.h"
#include "base/output.h"
#include "base/process.h"
#include "io/plot/backdrop.h"

#include <string.h>
#include <unistd.h>

bool picture_format(const char *path, PictureFormat *format, Error *error)
{
    static const char *const ENDINGS[] = {
        [PICTURE_SVG] = ".svg", [PICTURE_PNG] = ".png", [PICTURE_PDF] = ".pdf"};
    for (*format = PICTURE_SVG; *format < COUNT_OF(ENDINGS); ++*format) {
        if (path_has_ending(path, ENDINGS[*format]))
            return true;
    }
    return FAIL(error, FAULT_USAGE, "%s: the name of a plot must end in .svg, .png or .pdf", path);
}

// gnuplot exits with 0 even when its output failed half way.
static bool is_whole(const Text *picture, PictureFormat format)
{
    static const struct {
        const char *start, *end;
    } MARKS[] = {[PICTURE_SVG] = {"<?xml", "</svg>"},
                 [PICTURE_PNG] = {"\x89PNG", "IEND\xae\x42\x60\x82"},
                 [PICTURE_PDF] = {"%PDF-", "%%EOF"}};
    const char *start = MARKS[format].start;
    const char *end = MARKS[format].end;
    size_t length = picture->length;
    while (length > 0 && strchr("\r\n", picture->bytes[length - 1]) != NULL)
        length--;
    return length >= strlen(start) + strlen(end) &&
           memcmp(picture->bytes, start, strlen(start)) == 0 &&
           memcmp(picture->bytes + length - strlen(end), end, strlen(end)) == 0;
}

static bool run_gnuplot(const char *script, PictureFormat format, ProcessResult *gnuplot,
                        Error *error)
{
    // gnuplot reads standard input a byte a system call, which takes seconds for a heat map, unless
    // it is named as a file. -d leaves the user's own settings out.
    const char *input = access("/proc/self/fd", X_OK) == 0 ? "/proc/self/fd/0" : NULL;
    if (!process_run((const char *[]){"gnuplot", "-d", input, NULL}, script, gnuplot, error)) {
        if (error->fault == FAULT_UNAVAILABLE)
            error_append(error, "; install it (gnuplot-nox on Debian and Ubuntu)");
        return false;
    }
    const char *said = text_trim_in_place(gnuplot->err.bytes);
    return (gnuplot->succeeded && is_whole(&gnuplot->out, format)) ||
           FAIL(error, FAULT_UNAVAILABLE,
                "gnuplot %s; version 5.2 or later with cairo is needed%s%.500s",
                gnuplot->succeeded ? "gave an incomplete picture" : "could not draw it",
                *said != '\0' ? ". It said: " : "", said);
}

// gnuplot does not report a failed write, so we write the file.
bool script_draw(const char *script, const char *path, Error *error)
{
    PictureFormat format = PICTURE_SVG;
    if (!picture_format(path, &format, error))
        return false;
    ProcessResult gnuplot;
    const bool ok = (run_gnuplot(script, format, &gnuplot, error) || FAIL_AT(error, "%s", path)) &&
                    output_write(path, gnuplot.out.bytes, gnuplot.out.length, error);
    process_free(&gnuplot);
    return ok;
}

bool figure_draw(const Figure *figure, const char *path, Error *error)
{
    return figure_draw_on(figure, NULL, path, error);
}

bool figure_draw_on(const Figure *figure, const Backdrop *backdrops, const char *path, Error *error)
{
    PictureFormat format = PICTURE_SVG;
    if (!picture_format(path, &format, error))
        return false;
    Text script = {0};
    figure_script_on(figure, backdrops, format, &script);
    const bool ok = script_draw(script.bytes, path, error);
    text_free(&script);
    return ok;
}
