#include "crowdview/console_address.h"

#include "common/tool.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool streams_are_one(void)
{
    struct stat out;
    struct stat err;
    return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
           out.st_dev == err.st_dev && out.st_ino == err.st_ino;
}

void announce_console(const Console *console)
{
    if (console == NULL)
        return;
    Pool pool = {0};
    tool_note(streams_are_one()
                  ? "open the tutor's console at this address:"
                  : pool_print(&pool, "the tutor's console is at %s", console_url(console)));
    pool_free(&pool);
    printf("%s\n", console_url(console));
    fflush(stdout);
}
