// Whole numbers as exponential Golomb codes, in bytes that fill from their lowest bit. A code of
// order k takes k + 1 bits for a number below 2^k, and two more for each doubling.
#ifndef THRONG_IO_TRACE_BIT_STREAM_H
#define THRONG_IO_TRACE_BIT_STREAM_H

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Both ends move 8 bytes at a time, of which up to 7 bits are already used.
enum { MOST_BITS_AT_ONCE = 56 };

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
    const uint64_t word = htole64(writer->pending);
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
    const unsigned zeros = length - order;
    const uint64_t rest = raised ^ UINT64_C(1) << length;
    if (zeros + 1 + length <= MOST_BITS_AT_ONCE) {
        bits_put(writer, (2 * rest + 1) << zeros, zeros + 1 + length);
    } else {
        bits_put(writer, UINT64_C(1) << zeros, zeros + 1);
        bits_put(writer, rest, length);
    }
}

// The 8 bytes after `size` must be readable.
typedef struct {
    const unsigned char *bytes;
    uint64_t size, bits_read;
    bool is_bad;
} BitReader;

static inline uint64_t bits_peek(const BitReader *reader)
{
    const uint64_t at = reader->bits_read / 8;
    uint64_t word = 0;
    memcpy(&word, reader->bytes + (at < reader->size ? at : reader->size), sizeof word);
    return le64toh(word) >> reader->bits_read % 8;
}

// Below 2^MOST_BITS_AT_ONCE, whatever the bytes are.
static inline uint64_t bits_get_number(BitReader *reader, unsigned order)
{
    const uint64_t word = bits_peek(reader);
    const unsigned zeros = (unsigned)__builtin_ctzll(word | UINT64_C(1) << MOST_BITS_AT_ONCE);
    const unsigned length = zeros + order;
    uint64_t rest = word >> (zeros + 1);
    reader->bits_read += zeros + 1;
    if (zeros + 1 + length > MOST_BITS_AT_ONCE) {
        if (length >= MOST_BITS_AT_ONCE) {
            reader->is_bad = true;
            return 0;
        }
        rest = bits_peek(reader);
    }
    reader->bits_read += length;
    const uint64_t top = UINT64_C(1) << length;
    return top + (rest & (top - 1)) - (UINT64_C(1) << order);
}

// Whether every code was sound, and the last one ended in the last byte.
static inline bool bits_ended_well(const BitReader *reader)
{
    return !reader->is_bad && (reader->bits_read + 7) / 8 == reader->size;
}

#endif
