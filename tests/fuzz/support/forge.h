// Makes traces whose HDF5 and checksums are sound, and whose contents need not be. A zero byte
// always chooses what a good trace would hold.
#ifndef THRONG_TESTS_FUZZ_SUPPORT_FORGE_H
#define THRONG_TESTS_FUZZ_SUPPORT_FORGE_H

#include "fuzz/support/harness.h"

// The byte that asks for an odd value, which the next byte then picks.
enum { FORGE_ODD = 7 };

// Gives our own writer wrong values. False if it refuses them.
bool forge_write(const char *path, Bytes *bytes);

// Removes a dataset or an attribute, or gives it another type, shape, home or values.
void forge_tamper(const char *path, Bytes *bytes);

#endif
