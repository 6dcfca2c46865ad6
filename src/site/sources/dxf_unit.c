#include "site/sources/dxf_unit.h"

#include "base/number.h"

#include <stdio.h>
#include <string.h>

double dxf_stated_unit(const char *path)
{
    // By the value of $INSUNITS.
    static const double METRES[] = {
        [1] = 0.0254, [2] = 0.3048,  [4] = 0.001, [5] = 0.01,          [6] = 1,
        [7] = 1000,   [10] = 0.9144, [14] = 0.1,  [21] = 1200.0 / 3937};
    FILE *file = fopen(path, "r");
    if (file == NULL)
        return 0;
    char word[64];
    uint64_t code = 0;
    // The name is followed by a group code, and then by the value.
    for (int words_to_go = -1; fscanf(file, "%63s", word) == 1; words_to_go--) {
        if (strcmp(word, "$INSUNITS") == 0)
            words_to_go = 2;
        if ((words_to_go == 0 && number_parse_unsigned(word, &code)) || strcmp(word, "ENDSEC") == 0)
            break;
    }
    fclose(file);
    return code < COUNT_OF(METRES) ? METRES[code] : 0;
}
