#include "view/console/page.h"

#include "base/embed.h"

#include <string.h>

#define FOLDER "src/view/console/page/"
#define SCRIPT "text/javascript; charset=utf-8"

EMBED_FILE(console_index_html, FOLDER "index.html");
EMBED_FILE(console_css, FOLDER "console.css");
EMBED_FILE(console_connection_js, FOLDER "connection.js");
EMBED_FILE(console_controls_js, FOLDER "controls.js");
EMBED_FILE(console_crowd_js, FOLDER "crowd.js");
EMBED_FILE(console_dom_js, FOLDER "dom.js");
EMBED_FILE(console_legend_js, FOLDER "legend.js");
EMBED_FILE(console_main_js, FOLDER "main.js");
EMBED_FILE(console_map_js, FOLDER "map.js");
EMBED_FILE(console_map_input_js, FOLDER "map_input.js");
EMBED_FILE(console_pad_js, FOLDER "pad.js");
EMBED_FILE(console_selection_js, FOLDER "selection.js");
EMBED_FILE(console_timeline_js, FOLDER "timeline.js");
EMBED_FILE(console_viewport_js, FOLDER "viewport.js");

static const PageFile FILES[] = {{"/", "text/html; charset=utf-8", console_index_html},
                                 {"/console.css", "text/css; charset=utf-8", console_css},
                                 {"/connection.js", SCRIPT, console_connection_js},
                                 {"/controls.js", SCRIPT, console_controls_js},
                                 {"/crowd.js", SCRIPT, console_crowd_js},
                                 {"/dom.js", SCRIPT, console_dom_js},
                                 {"/legend.js", SCRIPT, console_legend_js},
                                 {"/main.js", SCRIPT, console_main_js},
                                 {"/map.js", SCRIPT, console_map_js},
                                 {"/map_input.js", SCRIPT, console_map_input_js},
                                 {"/pad.js", SCRIPT, console_pad_js},
                                 {"/selection.js", SCRIPT, console_selection_js},
                                 {"/timeline.js", SCRIPT, console_timeline_js},
                                 {"/viewport.js", SCRIPT, console_viewport_js}};

const PageFile *page_file_find(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        if (strcmp(FILES[i].path, path) == 0)
            return &FILES[i];
    }
    return NULL;
}

void page_file_print(const PageFile *file, const char *token, Text *out)
{
    const char *rest = file->text;
    for (const char *link = strstr(rest, "\"./"); link != NULL; link = strstr(rest, "\"./")) {
        const char *end = link + 1 + strcspn(link + 1, "\"");
        text_print(out, "%.*s?token=%s", (int)(end - rest), rest, token);
        rest = end;
    }
    text_print(out, "%s", rest);
}
