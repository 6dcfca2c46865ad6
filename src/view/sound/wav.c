#include "view/sound/wav.h"

#include "base/input.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WAV_INTEGERS = 1, WAV_FLOATS = 3, WAV_EXTENSIBLE = 0xFFFE };
enum { LOWEST_RATE = 1000, HIGHEST_RATE = 768000, MOST_CHANNELS = 64 };
enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, PLAIN_FORMAT = 16, SUBFORMAT_AT = 24 };

static const double LOUDEST_FLOAT = 1000; // times full scale
static const char MEND[] = "export it as WAV with 16-bit PCM";

typedef struct {
    const uint8_t *bytes; // NULL if the file has no such chunk
    size_t size;
    bool is_cut_short;
} WavChunk;

typedef struct {
    uint32_t encoding, channels, rate;
    uint32_t width; // of one channel's sample, in bytes
} WavFormat;

static uint64_t little_endian(const uint8_t *bytes, uint32_t width)
{
    uint64_t value = 0;
    for (uint32_t i = 0; i < width; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static bool is_chunk_name(const uint8_t *bytes, size_t left)
{
    bool is_name = left >= CHUNK_HEADER;
    for (size_t i = 0; is_name && i < 4; i++)
        is_name = bytes[i] >= ' ' && bytes[i] <= '~';
    return is_name;
}

// The size of the whole in the file's header is often wrong, and is not used.
static WavChunk find_chunk(const uint8_t *file, size_t size, const char *name)
{
    for (size_t at = RIFF_HEADER; at + CHUNK_HEADER <= size;) {
        const uint8_t *body = file + at + CHUNK_HEADER;
        const size_t left = size - at - CHUNK_HEADER;
        const size_t stated = (size_t)little_endian(file + at + 4, 4);
        if (memcmp(file + at, name, 4) == 0) {
            // A program that writes to a pipe cannot know the size, and states 0 or about 2 or 4
            // GB.
            const bool is_unknown =
                stated >= 0x7FFF0000 || (stated == 0 && !is_chunk_name(body, left));
            return (WavChunk){body, is_unknown || stated > left ? left : stated,
                              !is_unknown && stated > left};
        }
        if (stated >= left)
            break;
        // A chunk of odd size is followed by a spare byte, which some programs leave out.
        const bool is_padded =
            stated % 2 == 1 && (body[stated] == 0 || !is_chunk_name(body + stated, left - stated));
        at += CHUNK_HEADER + stated + is_padded;
    }
    return (WavChunk){0};
}

static bool read_format(WavChunk chunk, WavFormat *format, Error *error)
{
    if (chunk.bytes == NULL || chunk.size < PLAIN_FORMAT)
        return FAIL(error, FAULT_DATA, "it does not say what format its sound has; %s", MEND);
    const uint32_t bits = (uint32_t)little_endian(chunk.bytes + 14, 2);
    const uint32_t block = (uint32_t)little_endian(chunk.bytes + 12, 2);
    *format = (WavFormat){.encoding = (uint32_t)little_endian(chunk.bytes, 2),
                          .channels = (uint32_t)little_endian(chunk.bytes + 2, 2),
                          .rate = (uint32_t)little_endian(chunk.bytes + 4, 4),
                          .width = (bits + 7) / 8};
    if (format->encoding == WAV_EXTENSIBLE && chunk.size >= SUBFORMAT_AT + 2)
        format->encoding = (uint32_t)little_endian(chunk.bytes + SUBFORMAT_AT, 2);
    if (format->encoding != WAV_INTEGERS && format->encoding != WAV_FLOATS)
        return FAIL(error, FAULT_DATA, "its sound is compressed (format %u); %s", format->encoding,
                    MEND);
    if (format->channels == 0 || format->channels > MOST_CHANNELS)
        return FAIL(error, FAULT_DATA, "it has %u channels, and may have from 1 to %d; %s",
                    format->channels, MOST_CHANNELS, MEND);
    if (format->rate < LOWEST_RATE || format->rate > HIGHEST_RATE)
        return FAIL(error, FAULT_DATA, "its rate is %u Hz; resample it to between %d and %d Hz",
                    format->rate, LOWEST_RATE, HIGHEST_RATE);
    const bool is_known =
        format->encoding == WAV_FLOATS ? bits == 32 || bits == 64 : bits >= 8 && bits <= 32;
    return (is_known && block == format->width * format->channels) ||
           FAIL(error, FAULT_DATA,
                "its samples of %u bits in blocks of %u bytes cannot be read; %s", bits, block,
                MEND);
}

static double sample_at(const uint8_t *bytes, const WavFormat *format)
{
    const uint64_t bits = little_endian(bytes, format->width);
    if (format->encoding == WAV_INTEGERS) {
        const double share = (double)bits / (double)((uint64_t)1 << (8 * format->width - 1));
        // Only samples of one byte have no sign.
        return format->width == 1 ? share - 1 : share - (share >= 1 ? 2 : 0);
    }
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return format->width == sizeof narrow ? narrow.value : wide.value;
}

static bool read_samples(WavChunk data, const WavFormat *format, Waveform *waveform, Error *error)
{
    const size_t block = (size_t)format->width * format->channels;
    if (data.bytes == NULL || data.size < block)
        return FAIL(error, FAULT_DATA, "it holds no sound; export it again");
    const uint32_t count = (uint32_t)(data.size / block);
    float *samples = NEW(float, count);
    for (uint32_t i = 0; i < count; i++) {
        double sum = 0;
        for (size_t channel = 0; channel < format->channels; channel++)
            sum += sample_at(data.bytes + i * block + channel * format->width, format);
        const double mean = sum / format->channels;
        if (!(fabs(mean) <= LOUDEST_FLOAT)) {
            free(samples);
            return FAIL(error, FAULT_DATA, "its sample at %.3f s is %g, and full scale is 1; %s",
                        (double)i / format->rate, mean, MEND);
        }
        samples[i] = (float)mean;
    }
    *waveform = (Waveform){samples, count, format->rate};
    return true;
}

static bool check_kind(const uint8_t *file, size_t size, Error *error)
{
    static const char *const OTHERS[][2] = {
        {"ID3", "MP3"}, {"\xFF\xFB", "MP3"}, {"OggS", "Ogg"}, {"fLaC", "FLAC"}, {"FORM", "AIFF"}};
    if (size >= RIFF_HEADER && memcmp(file + 8, "WAVE", 4) == 0 &&
        (memcmp(file, "RIFF", 4) == 0 || memcmp(file, "RF64", 4) == 0))
        return true;
    for (size_t i = 0; size >= RIFF_HEADER && i < COUNT_OF(OTHERS); i++) {
        if (memcmp(file, OTHERS[i][0], strlen(OTHERS[i][0])) == 0)
            return FAIL(error, FAULT_DATA, "it is %s, not WAV; %s", OTHERS[i][1], MEND);
    }
    return FAIL(error, FAULT_DATA, "it is not a WAV file; %s", MEND);
}

// RF64 keeps the size of its sound in a chunk of its own.
static WavChunk find_data(const uint8_t *file, size_t size)
{
    WavChunk data = find_chunk(file, size, "data");
    const WavChunk sizes = find_chunk(file, size, "ds64");
    const uint64_t stated = sizes.size >= 16 ? little_endian(sizes.bytes + 8, 8) : 0;
    if (stated > 0 && stated < data.size)
        data.size = (size_t)stated;
    return data;
}

bool wav_read(const char *path, Waveform *waveform, Text *notes, Error *error)
{
    *waveform = (Waveform){0};
    Text text;
    if (!input_read_bytes(path, (size_t)MAX_WAV_MEBIBYTES * MEBIBYTE, &text, error))
        return false;
    const uint8_t *file = (const uint8_t *)text_string(&text);
    const WavChunk data = find_data(file, text.length);
    WavFormat format;
    const bool ok = check_kind(file, text.length, error) &&
                    read_format(find_chunk(file, text.length, "fmt "), &format, error) &&
                    read_samples(data, &format, waveform, error);
    if (ok && data.is_cut_short)
        text_print(notes, "%s is cut short, so only its first %.2f s are played\n", path,
                   waveform_seconds(waveform));
    text_free(&text);
    return ok || FAIL_AT(error, "%s", path);
}
