// The program version, as `--version` prints it and traces record it.
#ifndef THRONG_BASE_VERSION_H
#define THRONG_BASE_VERSION_H

#define THRONG_VERSION "0.3.0"

#endif
