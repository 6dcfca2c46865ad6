#include "view/console/address.h"

#include "base/number.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define LOOPBACK "127.0.0.1"

static bool is_loopback(struct in_addr number)
{
    return ntohl(number.s_addr) >> 24 == IN_LOOPBACKNET;
}

static struct in_addr number_at(const struct sockaddr *place)
{
    struct sockaddr_in copy;
    memcpy(&copy, place, sizeof copy);
    return copy.sin_addr;
}

// Nobody can open "every interface", so it gives the first that is connected to a network.
static struct in_addr first_interface(void)
{
    struct in_addr number = {htonl(INADDR_LOOPBACK)};
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0)
        return number;
    for (const struct ifaddrs *one = all; one != NULL && is_loopback(number); one = one->ifa_next) {
        if (one->ifa_addr != NULL && one->ifa_addr->sa_family == AF_INET &&
            (one->ifa_flags & IFF_RUNNING) != 0)
            number = number_at(one->ifa_addr);
    }
    freeifaddrs(all);
    return number;
}

static bool resolve(const char *host, ConsoleAddress *address, Error *error)
{
    const struct addrinfo wish = {.ai_family = AF_INET, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    if (strchr(host, ':') != NULL || getaddrinfo(host, NULL, &wish, &found) != 0)
        return FAIL(error, FAULT_USAGE,
                    "'%.60s' is not an IPv4 host; give this machine's address, or 0.0.0.0 for all",
                    host);
    const struct in_addr number = number_at(found->ai_addr);
    freeaddrinfo(found);
    inet_ntop(AF_INET, &number, address->listening, HOST_SIZE);
    address->is_loopback = is_loopback(number);
    snprintf(address->shown, HOST_SIZE, "%s", host);
    if (number.s_addr == htonl(INADDR_ANY)) {
        const struct in_addr reachable = first_interface();
        inet_ntop(AF_INET, &reachable, address->shown, HOST_SIZE);
    }
    return true;
}

bool console_address_parse(const char *text, ConsoleAddress *address, Error *error)
{
    const char *colon = strrchr(text, ':');
    uint64_t port = 0;
    if (!number_parse_unsigned(colon != NULL ? colon + 1 : text, &port) || port > UINT16_MAX ||
        (colon != NULL && colon - text >= HOST_SIZE))
        return FAIL(error, FAULT_USAGE,
                    "'%.60s' is not PORT or HOST:PORT; write a port up to 65535, such as 8080, or "
                    "0 for a free one",
                    text);
    *address = (ConsoleAddress){.port = (uint16_t)port};
    char host[HOST_SIZE] = LOOPBACK;
    if (colon != NULL && colon > text)
        snprintf(host, sizeof host, "%.*s", (int)(colon - text), text);
    return resolve(host, address, error);
}

bool console_address_is_own(const ConsoleAddress *address, const char *host)
{
    const char *colon = strrchr(host, ':');
    const bool has_port = colon != NULL && colon[1 + strspn(colon + 1, "0123456789")] == '\0';
    const size_t length = has_port ? (size_t)(colon - host) : strlen(host);
    if (length >= HOST_SIZE)
        return false;
    char name[HOST_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)length, host);
    struct in_addr number;
    return (inet_pton(AF_INET, name, &number) == 1 && is_loopback(number)) ||
           strcmp(name, "[::1]") == 0 || strcasecmp(name, "localhost") == 0 ||
           strcasecmp(name, address->shown) == 0;
}
