// The files of the console's page, which are built into the program from the folder `page`.
#ifndef THRONG_VIEW_CONSOLE_PAGE_H
#define THRONG_VIEW_CONSOLE_PAGE_H

#include "base/text.h"

typedef struct {
    const char *path, *type, *text;
} PageFile;

// NULL if there is none.
const PageFile *page_file_find(const char *path);

// Every request needs the token, so it is added wherever the file names another as "./NAME".
void page_file_print(const PageFile *file, const char *token, Text *out);

#endif
