// Finds scenes[0].extras.origin in a glTF file, since assimp 5.2 drops a scene's extras.
#include "io/models/import.h"

#include "base/number.h"

#include <string.h>

// Where the string that starts at `at` has its closing quote.
static const char *string_end(const char *at, const char *end)
{
    for (at++; at < end && *at != '"'; at++)
        at += *at == '\\' && at + 1 < end;
    return at;
}

// What follows the name of a member of the first object in `json`. Empty if it has none.
static Slice member(Slice json, const char *name)
{
    const char *end = json.start + json.length;
    int depth = 0;
    for (const char *at = json.start; at < end; at++) {
        depth += (*at == '{') - (*at == '}');
        if (*at == '}' && depth <= 0)
            break;
        if (*at != '"')
            continue;
        const char *word = at + 1;
        at = string_end(at, end);
        if (at == end)
            break;
        if (depth != 1 || (size_t)(at - word) != strlen(name) ||
            memcmp(word, name, strlen(name)) != 0)
            continue;
        const Slice rest = text_trimmed(at + 1, (size_t)(end - at - 1));
        if (rest.length > 0 && rest.start[0] == ':')
            return text_trimmed(rest.start + 1, rest.length - 1);
    }
    return (Slice){end, 0};
}

void import_origin(AssetImport *import, const uint8_t *bytes, size_t size)
{
    enum { GLB_HEADER = 20 };
    Slice json = {(const char *)bytes, size};
    if (size > GLB_HEADER && memcmp(bytes, "glTF", 4) == 0)
        json = (Slice){json.start + GLB_HEADER, size - GLB_HEADER};
    else if (memchr(bytes, '{', size < 16 ? size : 16) == NULL)
        return;
    const Slice origin = member(member(member(json, "scenes"), "extras"), "origin");
    if (origin.length == 0 || origin.start[0] != '[')
        return;
    char list[128] = "";
    memcpy(list, origin.start + 1,
           origin.length < sizeof list ? origin.length - 1 : sizeof list - 1);
    char *rest = list;
    for (size_t i = 0; i < 2; i++) {
        char *word = strsep(&rest, ",]");
        if (word == NULL || !number_parse(text_trim_in_place(word), &import->asset.origin[i]) ||
            !isfinite(import->asset.origin[i]))
            import_fail(import, FAULT_DATA, "the origin in its scene's extras must be [x, y]");
    }
}
