#include "plot/quote.h"

#include <ctype.h>
#include <string.h>

// Every mark but the plainest is written as an octal escape, so that nothing in a label is ever run
// or expanded. Tic labels are formats, where a percent sign must be doubled.
static void add_character(char c, bool is_format, Text *script)
{
    if (c < 0 || isalnum(c) || strchr(" _.,:()-/=+", c) != NULL)
        text_add(script, &c, 1);
    else if (c == '%' && is_format)
        text_print(script, "%%%%");
    else
        text_print(script, "\\0%03o", c < ' ' ? ' ' : c);
}

int add_quoted(const char *words, size_t width, int most_lines, bool is_format, Text *script)
{
    int lines = 1;
    size_t used = 0;
    text_print(script, "\"");
    for (const char *c = words != NULL ? words : ""; *c != '\0'; c++) {
        const bool starts_character = (*c & 0xc0) != 0x80;
        if (starts_character && (used >= width || (*c == ' ' && used > width / 3 &&
                                                   used + 1 + strcspn(c + 1, " ") > width))) {
            text_print(script, lines == most_lines ? "..." : "\\n");
            if (lines == most_lines)
                break;
            lines++;
            used = 0;
            if (*c == ' ')
                continue;
        }
        add_character(*c, is_format, script);
        used += starts_character;
    }
    text_print(script, "\"");
    return lines;
}
