#include "synthesis/detection/decoders.h"

#include "base/maths.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

// Encoders write about ten scans, and each takes a pass over the whole picture.
enum { MAX_MEGAPIXELS = 250, MAX_SCANS = 100 };

typedef struct {
    struct jpeg_decompress_struct stream;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    Error *error;
} JpegDecoder;

static void on_error(j_common_ptr stream)
{
    JpegDecoder *decoder = stream->client_data;
    char message[JMSG_LENGTH_MAX];
    stream->err->format_message(stream, message);
    error_set(decoder->error, FAULT_DATA, "the JPEG is %s (%s); copy or export it again",
              stream->err->msg_code == JWRN_JPEG_EOF ? "cut short" : "damaged or of a rare kind",
              message);
    longjmp(decoder->escape, 1);
}

// libjpeg only warns of these, and makes up the pixels that it lacks.
static void on_message(j_common_ptr stream, int level)
{
    const int code = stream->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        on_error(stream);
}

static void on_progress(j_common_ptr stream)
{
    JpegDecoder *decoder = stream->client_data;
    if (decoder->stream.input_scan_number <= MAX_SCANS)
        return;
    error_set(decoder->error, FAULT_DATA, "the JPEG has more than %d scans; export it again",
              MAX_SCANS);
    longjmp(decoder->escape, 1);
}

// Adobe's programs, and those that mark their files as Adobe's, store the inks inverted.
static void inks_to_rgb(const uint8_t *inks, size_t width, bool is_inverted, uint8_t *rgb)
{
    const int flip = is_inverted ? 0 : 255;
    for (size_t x = 0; x < width; x++) {
        for (size_t c = 0; c < 3; c++)
            rgb[3 * x + c] = (uint8_t)((inks[4 * x + c] ^ flip) * (inks[4 * x + 3] ^ flip) / 255);
    }
}

static void read_rows(struct jpeg_decompress_struct *stream, PhotoPixels *pixels)
{
    const bool has_inks = stream->num_components == 4;
    stream->out_color_space = has_inks ? JCS_CMYK : JCS_RGB;
    jpeg_start_decompress(stream);
    pixels->width = stream->output_width;
    pixels->height = stream->output_height;
    pixels->rgb = NEW(uint8_t, (size_t)pixels->width * pixels->height * 3);
    JSAMPARRAY inks =
        stream->mem->alloc_sarray((j_common_ptr)stream, JPOOL_IMAGE, pixels->width * 4, 1);
    while (stream->output_scanline < pixels->height) {
        JSAMPROW row = pixels->rgb + (size_t)stream->output_scanline * pixels->width * 3;
        jpeg_read_scanlines(stream, has_inks ? inks : &row, 1);
        if (has_inks)
            inks_to_rgb(inks[0], pixels->width, stream->saw_Adobe_marker != 0, row);
    }
}

static bool read_jpeg(JpegDecoder *decoder, const Text *file, uint32_t longest_side,
                      DecodedPicture *picture)
{
    struct jpeg_decompress_struct *stream = &decoder->stream;
    if (setjmp(decoder->escape) != 0)
        return false;
    jpeg_create_decompress(stream);
    stream->progress = &decoder->progress;
    jpeg_mem_src(stream, (const uint8_t *)file->bytes, file->length);
    jpeg_save_markers(stream, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(stream, TRUE);
    if (!picture_size_is_allowed(stream->image_width, stream->image_height, MAX_MEGAPIXELS,
                                 decoder->error))
        return false;
    for (jpeg_saved_marker_ptr mark = stream->marker_list; mark != NULL; mark = mark->next) {
        if (picture->exif.length == 0 && mark->data_length > sizeof EXIF_HEADER &&
            memcmp(mark->data, EXIF_HEADER, sizeof EXIF_HEADER) == 0)
            text_add(&picture->exif, (const char *)mark->data, mark->data_length);
    }
    picture->pixels.full_width = stream->image_width;
    picture->pixels.full_height = stream->image_height;
    const uint32_t side = max_u32(stream->image_width, stream->image_height);
    stream->scale_num = stream->scale_denom = 1;
    while (stream->scale_denom < 8 && side / (2 * stream->scale_denom) >= longest_side)
        stream->scale_denom *= 2;
    read_rows(stream, &picture->pixels);
    return true;
}

bool decode_jpeg(const Text *file, uint32_t longest_side, DecodedPicture *picture, Error *error)
{
    JpegDecoder decoder = {.progress.progress_monitor = on_progress, .error = error};
    decoder.stream.err = jpeg_std_error(&decoder.errors);
    decoder.stream.client_data = &decoder;
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    const bool ok = read_jpeg(&decoder, file, longest_side, picture);
    jpeg_destroy_decompress(&decoder.stream);
    return ok;
}
