#include "view/console/page.h"

#include "base/embed.h"

#include <string.h>

EMBED_FILE(console_index_html, "src/view/console/page/index.html");

static const PageFile FILES[] = {{"/", "text/html; charset=utf-8", console_index_html}};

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
