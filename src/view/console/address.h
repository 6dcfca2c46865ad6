// Where the console listens, and what a browser calls that place.
#ifndef THRONG_VIEW_CONSOLE_ADDRESS_H
#define THRONG_VIEW_CONSOLE_ADDRESS_H

#include "base/text.h"

enum { HOST_SIZE = 256 };

typedef struct {
    char listening[HOST_SIZE]; // in numbers
    char shown[HOST_SIZE];     // for the address that the tutor opens
    uint16_t port;
    bool is_loopback;
} ConsoleAddress;

// `text` is PORT or HOST:PORT.
MUST_USE bool console_address_parse(const char *text, ConsoleAddress *address, Error *error);

// Whether a Host header names this machine to itself. Any port will do, since a tunnel changes it.
bool console_address_is_own(const ConsoleAddress *address, const char *host);

#endif
