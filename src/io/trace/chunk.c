#include "io/trace/chunk.h"

#include <stdint.h>
#include <string.h>

enum { CHUNK_BYTES = 1 << 18 };

// The checksum adds this many 16-bit words side by side, for as many rounds as 32 bits can hold.
enum { SUM_LANES = 16, SUM_ROUNDS = 256, SUM_BLOCK_BYTES = 2 * SUM_LANES * SUM_ROUNDS };

// HDF5's own Fletcher-32 takes a word at a time, and would double the cost of tracing. This gives
// the same value, in a form that compilers vectorise.
static uint32_t fletcher32(const unsigned char *bytes, size_t size)
{
    uint64_t sum = 0;
    uint64_t sum_of_sums = 0;
    for (; size >= SUM_BLOCK_BYTES; size -= SUM_BLOCK_BYTES) {
        uint32_t sums[SUM_LANES] = {0};
        uint32_t sums_of_sums[SUM_LANES] = {0};
        for (int round = 0; round < SUM_ROUNDS; round++) {
            uint16_t words[SUM_LANES];
            memcpy(words, bytes, sizeof words);
            bytes += sizeof words;
#pragma omp simd
            for (int lane = 0; lane < SUM_LANES; lane++) {
                sums[lane] += words[lane];
                sums_of_sums[lane] += sums[lane];
            }
        }
        sum_of_sums += sum * SUM_LANES * SUM_ROUNDS;
        for (uint64_t lane = 0; lane < SUM_LANES; lane++) {
            sum_of_sums += (uint64_t)sums_of_sums[lane] * SUM_LANES - lane * sums[lane];
            sum += sums[lane];
        }
    }
    for (size_t at = 0; at < size; at += 2) {
        const unsigned char pair[] = {bytes[at], at + 1 < size ? bytes[at + 1] : 0};
        uint16_t word = 0;
        memcpy(&word, pair, sizeof word);
        sum += word;
        sum_of_sums += sum;
    }
    if (sum == 0)
        return 0;
    // HDF5 reads big-endian words, and swapping bytes multiplies by 256 modulo 65535. It writes a
    // remainder of 0 as 65535.
    const uint64_t swap = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 256 : 1;
    return (uint32_t)(((sum_of_sums * swap - 1) % 65535 + 1) << 16 |
                      ((sum * swap - 1) % 65535 + 1));
}

// A power of two, so that a chunk of short rows is a whole number of the checksum's blocks.
size_t chunk_rows_for(size_t row_size)
{
    size_t rows = 1;
    while (2 * rows * row_size <= CHUNK_BYTES)
        rows *= 2;
    return rows;
}

void chunk_add_checksum(unsigned char *chunk, size_t size)
{
    const uint32_t checksum = fletcher32(chunk, size);
    for (size_t i = 0; i < CHECKSUM_BYTES; i++)
        chunk[size + i] = (unsigned char)(checksum >> 8 * i);
}

bool chunk_is_sound(const unsigned char *chunk, size_t size)
{
    uint32_t stored = 0;
    for (size_t i = 0; i < CHECKSUM_BYTES; i++)
        stored |= (uint32_t)chunk[size + i] << 8 * i;
    return stored == fletcher32(chunk, size);
}
