// Finds the files that come with Throng.
#ifndef THRONG_BASE_SHIPPED_H
#define THRONG_BASE_SHIPPED_H

#include "base/error.h"
#include "base/memory.h"

// The path of `relative` in the installed configs folder, or in that of the source tree that this
// program was built in. The caller frees it. NULL if there is none.
MUST_USE char *shipped_path(const char *relative, Error *error);

// Where no file is called `typed` but a shipped one is, with or without "configs/" before it, gives
// that one's path, and otherwise NULL. Fails, with "did you mean", if `typed` only just misses a
// shipped file that has this `ending`.
MUST_USE bool shipped_stand_in(const char *typed, const char *ending, const char **path, Pool *pool,
                               Error *error);

#endif
