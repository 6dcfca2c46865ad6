// Whole numbers as exponential Golomb codes, in bytes that fill from their lowest bit. A code of
// order k takes k + 1 bits for a number below 2^k, and two more for each doubling.
#ifndef THRONG_IO_TRACE_BIT_STREAM_H
#define THRONG_IO_TRACE_BIT_STREAM_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Both ends move 8 bytes at a time, of which up to 7 bits are already used.
enum { MOST_BITS_AT_ONCE = 56 };

// Either way between the machine's order of bytes and the file's.
static inline uint64_t lowest_byte_first(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

static inline unsigned bit_length(uint64_t value)
{
    return 63 - (unsigned)__builtin_clzll(2 * value + 1);
}

// 0, -1, 1, -2 and so on become 0, 1, 2, 3.
static inline uint64_t fold_sign(int64_t value)
{
    return (uint64_t)value << 1 ^ (0 - ((uint64_t)value >> 63));
}

static inline int64_t unfold_sign(uint64_t folded)
{
    return (int64_t)(folded >> 1 ^ (0 - (folded & 1)));
}

// Needs room for 8 bytes beyond those that it fills.
typedef struct {
    unsigned char *at; // the byte being filled
    uint64_t pending;  // its bits so far
    unsigned used;
} BitWriter;

static inline void bits_put(BitWriter *writer, uint64_t bits, unsigned count)
{
    writer->pending |= bits << writer->used;
    writer->used += count;
    const uint64_t word = lowest_byte_first(writer->pending);
    memcpy(writer->at, &word, sizeof word);
    writer->at += writer->used / 8;
    writer->pending >>= writer->used & ~7U;
    writer->used %= 8;
}

// `number` + 2^`order` must be below 2^MOST_BITS_AT_ONCE.
static inline void bits_put_number(BitWriter *writer, uint64_t number, unsigned order)
{
    const uint64_t raised = number + (UINT64_C(1) << order);
    const unsigned length = 63 - (unsigned)__builtin_clzll(raised);
    bits_put(writer, UINT64_C(1) << (length - order), length - order + 1);
    bits_put(writer, raised ^ UINT64_C(1) << length, length);
}

// The code of a number below 2^15, to keep in a table.
typedef struct {
    uint32_t bits, count;
} ShortCode;

static inline ShortCode short_code(uint32_t number, unsigned order)
{
    const uint32_t raised = number + (1U << order);
    const unsigned length = 31 - (unsigned)__builtin_clz(raised);
    return (ShortCode){(2 * (raised ^ 1U << length) + 1) << (length - order),
                       2 * length - order + 1};
}

// The 8 bytes after `size` must be readable.
typedef struct {
    const unsigned char *bytes;
    uint64_t size;
    uint64_t bits_loaded; // into `word`, including those that were read
    uint64_t word;
    unsigned held; // the bits of `word` that are still to be read
    bool is_bad;
} BitReader;

static inline void bits_load(BitReader *reader)
{
    const uint64_t bits_read = reader->bits_loaded - reader->held;
    const uint64_t at = bits_read / 8 < reader->size ? bits_read / 8 : reader->size;
    uint64_t word = 0;
    memcpy(&word, reader->bytes + at, sizeof word);
    reader->word = lowest_byte_first(word) >> bits_read % 8;
    reader->held = MOST_BITS_AT_ONCE;
    reader->bits_loaded = bits_read + MOST_BITS_AT_ONCE;
}

static inline unsigned bits_count_zeros(const BitReader *reader)
{
    return (unsigned)__builtin_ctzll(reader->word | UINT64_C(1) << MOST_BITS_AT_ONCE);
}

static inline void bits_drop(BitReader *reader, unsigned count)
{
    reader->word >>= count;
    reader->held -= count;
}

// Below 2^MOST_BITS_AT_ONCE, whatever the bytes are.
static inline uint64_t bits_get_number(BitReader *reader, unsigned order)
{
    unsigned zeros = bits_count_zeros(reader);
    if (__builtin_expect(2 * zeros + order < reader->held, true)) {
        bits_drop(reader, zeros + 1);
    } else {
        bits_load(reader);
        zeros = bits_count_zeros(reader);
        if (zeros + order >= MOST_BITS_AT_ONCE) {
            reader->is_bad = true;
            return 0;
        }
        bits_drop(reader, zeros + 1);
        bits_load(reader);
    }
    const uint64_t top = UINT64_C(1) << (zeros + order);
    const uint64_t rest = reader->word & (top - 1);
    bits_drop(reader, zeros + order);
    return top + rest - (UINT64_C(1) << order);
}

// Whether every code was sound, and the last one ended in the last byte.
static inline bool bits_ended_well(const BitReader *reader)
{
    return !reader->is_bad && (reader->bits_loaded - reader->held + 7) / 8 == reader->size;
}

#endif
