// Stands in for a study, which needs a display to keep real time. Each line of its input names a
// scenario to show in place of the last, or is empty for none.
#include "view/console/console.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>

enum { NAP_MILLISECONDS = 20 };

static bool show_each(Console *console, LiveSession **shown, Text *notes, Error *error)
{
    char line[512];
    for (struct pollfd input = {.fd = fileno(stdin), .events = POLLIN};;) {
        if (*shown != NULL)
            live_advance(*shown, NAP_MILLISECONDS / 1000.0);
        if (poll(&input, 1, NAP_MILLISECONDS) == 0)
            continue;
        if (fgets(line, sizeof line, stdin) == NULL)
            return true;
        line[strcspn(line, "\n")] = '\0';
        LiveSession *next = NULL;
        if (line[0] != '\0')
            next = live_open(&(LiveSetup){.scenario = line}, notes, error);
        if (line[0] != '\0' && next == NULL)
            return false;
        console_show(console, next, next != NULL ? "<b>a trial</b>" : "between trials");
        live_close(*shown);
        *shown = next;
    }
}

int main(void)
{
    Text notes = {0};
    Error error = {0};
    LiveSession *shown = NULL;
    setvbuf(stdin, NULL, _IONBF, 0);
    Console *console = console_open("0", &notes, &error);
    const bool ok = console != NULL && puts(console_url(console)) >= 0 && fflush(stdout) == 0 &&
                    show_each(console, &shown, &notes, &error);
    console_close(console);
    live_close(shown);
    text_free(&notes);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    return ok ? 0 : 1;
}
