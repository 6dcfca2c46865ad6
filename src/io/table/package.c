#include "io/table/package.h"

#include <optional_libraries.h>

#if HAS_XLSX

#include "base/input.h"
#include "base/maths.h"
#include "base/shared_library.h"
#include "io/table/table.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

#define LIBZIP_FUNCTIONS(EACH)                                                                     \
    EACH(zip_discard)                                                                              \
    EACH(zip_error_fini)                                                                           \
    EACH(zip_error_init)                                                                           \
    EACH(zip_error_strerror)                                                                       \
    EACH(zip_fclose)                                                                               \
    EACH(zip_file_strerror)                                                                        \
    EACH(zip_fopen_index)                                                                          \
    EACH(zip_fread)                                                                                \
    EACH(zip_name_locate)                                                                          \
    EACH(zip_open_from_source)                                                                     \
    EACH(zip_source_buffer_create)                                                                 \
    EACH(zip_source_free)                                                                          \
    EACH(zip_stat)                                                                                 \
    EACH(zip_strerror)
SHARED_LIBRARY(libzip, LIBZIP_FUNCTIONS, ZIP_LIBRARY, "libzip-dev");

#define EXPAT_FUNCTIONS(EACH)                                                                      \
    EACH(XML_ErrorString)                                                                          \
    EACH(XML_GetErrorCode)                                                                         \
    EACH(XML_Parse)                                                                                \
    EACH(XML_ParserCreateNS)                                                                       \
    EACH(XML_ParserFree)                                                                           \
    EACH(XML_SetCharacterDataHandler)                                                              \
    EACH(XML_SetElementHandler)                                                                    \
    EACH(XML_SetStartDoctypeDeclHandler)                                                           \
    EACH(XML_SetUserData)                                                                          \
    EACH(XML_StopParser)
SHARED_LIBRARY(expat, EXPAT_FUNCTIONS, EXPAT_LIBRARY, "libexpat1-dev");

// Sheets unpack to some 10 or 30 times their size. A small file may unpack to LEAST_MEBIBYTES.
enum { MOST_GROWTH = 200, LEAST_MEBIBYTES = 32, MAX_DEPTH = 64, NAME_SIZE = 32 };

static const char NAMESPACE_END = '|';

bool package_damaged(const char *cause, Error *error)
{
    return FAIL(error, FAULT_DATA,
                "the workbook is damaged or cut short (%s); copy or save it again", cause);
}

bool package_open(Package *package, const Text *bytes, Error *error)
{
    const size_t in_proportion =
        max_size(MOST_GROWTH * bytes->length, (size_t)LEAST_MEBIBYTES * MEBIBYTE);
    *package = (Package){.limit = min_size(in_proportion, (size_t)MAX_TABLE_MEBIBYTES * MEBIBYTE)};
    if (!shared_library_load(&libzip_library, "reading a workbook", error) ||
        !shared_library_load(&expat_library, "reading a workbook", error))
        return false;
    zip_error_t cause;
    libzip.zip_error_init(&cause);
    zip_source_t *source = libzip.zip_source_buffer_create(bytes->bytes, bytes->length, 0, &cause);
    package->archive =
        source != NULL ? libzip.zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL;
    if (package->archive == NULL) {
        libzip.zip_source_free(source);
        package_damaged(libzip.zip_error_strerror(&cause), error);
    }
    libzip.zip_error_fini(&cause);
    return package->archive != NULL;
}

void package_close(Package *package)
{
    if (package->archive != NULL)
        libzip.zip_discard(package->archive);
}

bool package_has(const Package *package, const char *part)
{
    return libzip.zip_name_locate(package->archive, part, ZIP_FL_NOCASE) >= 0;
}

typedef struct {
    XML_Parser parser;
    ElementHandlers handlers;
    void *context;
    char open[MAX_DEPTH + 1][NAME_SIZE]; // the names of the open elements, after an empty one
    size_t depth;
    Text content;
    bool is_stopped;
    const char *fault; // why, if no handler stopped it
} PartReader;

static const char *local_name(const char *name)
{
    const char *end = strrchr(name, NAMESPACE_END);
    return end != NULL ? end + 1 : name;
}

static void stop(PartReader *reader, const char *fault)
{
    reader->is_stopped = true;
    reader->fault = fault;
    expat.XML_StopParser(reader->parser, XML_FALSE);
}

static void start_element(void *user, const char *name, const char **attributes)
{
    PartReader *reader = user;
    if (reader->is_stopped)
        return;
    if (reader->depth == MAX_DEPTH) {
        stop(reader, "its XML is nested too deeply");
        return;
    }
    const Element element = {local_name(name), reader->open[reader->depth++], attributes};
    *(char *)mempcpy(reader->open[reader->depth], element.name,
                     strnlen(element.name, NAME_SIZE - 1)) = '\0';
    reader->content.length = 0;
    if (!reader->handlers.start(reader->context, &element))
        stop(reader, NULL);
}

static void end_element(void *user, const char *name)
{
    PartReader *reader = user;
    if (reader->is_stopped)
        return;
    const Element element = {local_name(name), reader->open[--reader->depth], NULL};
    const char *content = reader->content.length > 0 ? reader->content.bytes : "";
    if (reader->handlers.end != NULL && !reader->handlers.end(reader->context, &element, content))
        stop(reader, NULL);
    reader->content.length = 0;
}

static void take_content(void *user, const char *bytes, int length)
{
    PartReader *reader = user;
    text_add(&reader->content, bytes, (size_t)length);
}

// No workbook has one, and its entities could grow without bound.
static void refuse_doctype(void *user, const char *name, const char *system_id,
                           const char *public_id, int has_subset)
{
    (void)name;
    (void)system_id;
    (void)public_id;
    (void)has_subset;
    stop(user, "its XML declares a document type");
}

static bool check_room(const Package *package, uint64_t size, Error *error)
{
    return size <= package->limit - package->unpacked ||
           FAIL(error, FAULT_DATA,
                "the workbook unpacks to over %zu MiB, the limit for a file of its size; save the "
                "sheet as CSV",
                (size_t)(package->limit / MEBIBYTE));
}

static bool feed(Package *package, zip_file_t *file, PartReader *reader, Error *error)
{
    for (;;) {
        char block[1 << 16];
        const zip_int64_t size = libzip.zip_fread(file, block, sizeof block);
        if (size < 0)
            return package_damaged(libzip.zip_file_strerror(file), error);
        if (!check_room(package, (uint64_t)size, error))
            return false;
        package->unpacked += (uint64_t)size;
        const bool is_sound =
            expat.XML_Parse(reader->parser, block, (int)size, size == 0) == XML_STATUS_OK;
        if (reader->is_stopped)
            return reader->fault == NULL || package_damaged(reader->fault, error);
        if (!is_sound)
            return package_damaged(expat.XML_ErrorString(expat.XML_GetErrorCode(reader->parser)),
                                   error);
        if (size == 0)
            return true;
    }
}

bool package_read(Package *package, const char *part, ElementHandlers handlers, void *context,
                  Error *error)
{
    zip_stat_t status;
    if (libzip.zip_stat(package->archive, part, ZIP_FL_NOCASE, &status) != 0) {
        char cause[128];
        snprintf(cause, sizeof cause, "it lacks %.100s", part);
        return package_damaged(cause, error);
    }
    if (!check_room(package, status.size, error))
        return false;
    zip_file_t *file = libzip.zip_fopen_index(package->archive, status.index, 0);
    if (file == NULL)
        return package_damaged(libzip.zip_strerror(package->archive), error);
    PartReader reader = {expat.XML_ParserCreateNS(NULL, NAMESPACE_END), handlers,
                         .context = context};
    expat.XML_SetUserData(reader.parser, &reader);
    expat.XML_SetElementHandler(reader.parser, start_element, end_element);
    expat.XML_SetCharacterDataHandler(reader.parser, take_content);
    expat.XML_SetStartDoctypeDeclHandler(reader.parser, refuse_doctype);
    const bool ok = feed(package, file, &reader, error);
    expat.XML_ParserFree(reader.parser);
    text_free(&reader.content);
    libzip.zip_fclose(file);
    return ok;
}

bool element_is(const Element *element, const char *parent, const char *name)
{
    return strcmp(element->name, name) == 0 && strcmp(element->parent, parent) == 0;
}

const char *element_attribute(const Element *element, const char *name)
{
    for (const char **pair = element->attributes; *pair != NULL; pair += 2) {
        if (strcmp(local_name(pair[0]), name) == 0)
            return pair[1];
    }
    return "";
}

bool element_flag(const Element *element, const char *name)
{
    const char *value = element_attribute(element, name);
    return strcmp(value, "1") == 0 || strcmp(value, "true") == 0;
}

// The UTF-16 unit that is escaped at `at`, or -1.
static long escaped_unit(const char *at)
{
    const bool is_escape = at[0] == '_' && at[1] == 'x' &&
                           strspn(at + 2, "0123456789ABCDEFabcdef") == 4 && at[6] == '_';
    return is_escape ? strtol(at + 2, NULL, 16) : -1;
}

static void add_character(uint32_t code, Text *string)
{
    static const uint8_t LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    const unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    char bytes[4] = {(char)(LEADS[more] | code >> 6 * more)};
    for (unsigned i = 1; i <= more; i++)
        bytes[i] = (char)(0x80 | (code >> 6 * (more - i) & 0x3f));
    text_add(string, bytes, more + 1);
}

void package_unescape(const char *content, Text *string)
{
    enum { ESCAPE_SIZE = 7 };
    for (const char *at = content; *at != '\0';) {
        long code = escaped_unit(at);
        if (code < 0) {
            const size_t plain = 1 + strcspn(at + 1, "_");
            text_add(string, at, plain);
            at += plain;
            continue;
        }
        at += ESCAPE_SIZE;
        const long low = escaped_unit(at);
        if (code >= 0xd800 && code < 0xdc00 && low >= 0xdc00 && low < 0xe000) {
            code = 0x10000 + (code - 0xd800) * 0x400 + (low - 0xdc00);
            at += ESCAPE_SIZE;
        }
        add_character(code == 0 ? ' ' : (uint32_t)code, string);
    }
}

void element_add_string(const Element *element, const char *content, Text *string)
{
    if (strcmp(element->name, "t") == 0 && strcmp(element->parent, "rPh") != 0)
        package_unescape(content, string);
}

#endif
