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

static bool is_loopback_number(const char *host)
{
    struct in_addr number;
    return strcmp(host, "[::1]") == 0 ||
           (inet_pton(AF_INET, host, &number) == 1 && ntohl(number.s_addr) >> 24 == IN_LOOPBACKNET);
}

static bool print_number(const struct sockaddr *place, char host[HOST_SIZE])
{
    const bool is_v6 = place->sa_family == AF_INET6;
    char number[INET6_ADDRSTRLEN];
    if (getnameinfo(place, is_v6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in), number,
                    sizeof number, NULL, 0, NI_NUMERICHOST) != 0)
        return false;
    snprintf(host, HOST_SIZE, is_v6 ? "[%s]" : "%s", number);
    return true;
}

// Nobody can open "every interface", so it takes the first that is connected to a network.
static void show_an_interface(int family, ConsoleAddress *address)
{
    snprintf(address->shown, HOST_SIZE, "%s", family == AF_INET ? LOOPBACK : "[::1]");
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0)
        return;
    char host[HOST_SIZE];
    for (const struct ifaddrs *one = all; one != NULL; one = one->ifa_next) {
        // A browser cannot open an address that needs the name of its link, after a %.
        if (one->ifa_addr != NULL && one->ifa_addr->sa_family == family &&
            (one->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING &&
            print_number(one->ifa_addr, host) && strchr(host, '%') == NULL) {
            memcpy(address->shown, host, HOST_SIZE);
            break;
        }
    }
    freeifaddrs(all);
}

static bool resolve(const char *host, ConsoleAddress *address, Error *error)
{
    const size_t length = strlen(host);
    const bool has_brackets = length > 2 && host[0] == '[' && host[length - 1] == ']';
    if (!has_brackets && strchr(host, ':') != NULL)
        return FAIL(error, FAULT_USAGE,
                    "'%.60s' is not a host; write a name, or an address such as 0.0.0.0 or [::1]",
                    host);
    char name[HOST_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)length - (has_brackets ? 2 : 0), host + has_brackets);
    const struct addrinfo wish = {.ai_family = has_brackets ? AF_INET6 : AF_INET,
                                  .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    const bool ok = getaddrinfo(name, NULL, &wish, &found) == 0 &&
                    print_number(found->ai_addr, address->listening);
    if (found != NULL)
        freeaddrinfo(found);
    if (!ok)
        return FAIL(error, FAULT_USAGE,
                    "there is no host '%.60s'; give an address of this machine, or 0.0.0.0 for all",
                    host);
    address->is_loopback = is_loopback_number(address->listening);
    if (strcmp(address->listening, "0.0.0.0") == 0 || strcmp(address->listening, "[::]") == 0)
        show_an_interface(wish.ai_family, address);
    else
        snprintf(address->shown, HOST_SIZE, "%s", host);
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
    return is_loopback_number(name) || strcasecmp(name, "localhost") == 0 ||
           strcasecmp(name, address->shown) == 0;
}
