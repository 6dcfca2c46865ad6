// The chunks in which a trace's datasets are stored, and their checksums.
#ifndef THRONG_IO_TRACE_CHUNK_H
#define THRONG_IO_TRACE_CHUNK_H

#include <stdbool.h>
#include <stddef.h>

enum { CHECKSUM_BYTES = 4 };

// The rows of a whole chunk.
size_t chunk_rows_for(size_t row_size);

// The checksum follows the chunk's `size` bytes, as HDF5's Fletcher-32 filter stores it.
void chunk_add_checksum(unsigned char *chunk, size_t size);
bool chunk_is_sound(const unsigned char *chunk, size_t size);

#endif
