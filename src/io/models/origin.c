// Finds scenes[0].extras.origin in a glTF file, since assimp 5.2 drops a scene's extras.
#include "io/models/import.h"

#include "base/json.h"

#include <string.h>

void import_origin(AssetImport *import, const uint8_t *bytes, size_t size)
{
    enum { GLB_HEADER = 20, LONGEST_LEAD = 16 };
    const char *text = (const char *)bytes;
    // A byte-order mark may come before the brace.
    const char *start = size > GLB_HEADER && memcmp(bytes, "glTF", 4) == 0
                            ? text + GLB_HEADER
                            : memchr(text, '{', size < LONGEST_LEAD ? size : LONGEST_LEAD);
    if (start == NULL)
        return;
    const Json root = json_value((Slice){start, size - (size_t)(start - text)});
    const Json scene = json_first(json_member(root, "scenes"));
    const Json origin = json_member(json_member(scene, "extras"), "origin");
    if (!json_is_list(origin))
        return;
    const Json x = json_first(origin);
    import->asset.origin[0] = json_number(x);
    import->asset.origin[1] = json_number(json_next(origin, x));
    if (isnan(import->asset.origin[0]) || isnan(import->asset.origin[1]))
        import_fail(import, FAULT_DATA, "the origin in its scene's extras must be [x, y]");
}
