// The tables of people and of keypoints, rounded so that they are easy to correct.
#include "analysis/optimiser_runs/people_found.h"

#include "synthesis/placement/body_pose.h"
#include "synthesis/placement/plane.h"

#include <string.h>

static void add_with_decimals(OutputTable *table, double value, int decimals)
{
    const char *figures = pool_print(&table->pool, "%.*f", decimals, value);
    const bool is_zero = figures[strspn(figures, "-0.")] == '\0';
    output_table_add_figures(table, figures + (is_zero && figures[0] == '-'));
}

// Adds a column to a table that has only its header.
static void add_header_cell(OutputTable *table, const char *name)
{
    table->columns++;
    output_table_add_words(table, name);
}

OutputTable people_tabulate(const FoundPeople *found, PeopleTableKind kind)
{
    OutputTable table =
        OUTPUT_TABLE_WITH_HEADER("id", "x", "y", "heading", "posture", "height", "width");
    const bool has_several = found->pictures.count > 1;
    if (has_several)
        add_header_cell(&table, "photo");
    add_header_cell(&table, "check");
    if (kind == PEOPLE_TO_PLACE)
        add_header_cell(&table, "pose");
    for (size_t i = 0; i < found->people.count; i++) {
        const FoundPerson *own = &found->people.items[i];
        const Person *person = &own->lifted.person;
        if (!found_is_listed(own))
            continue;
        output_table_add_words(&table, person->id);
        add_with_decimals(&table, person->stance.at.x, 2);
        add_with_decimals(&table, person->stance.at.y, 2);
        add_with_decimals(&table, degrees_wrapped(round(person->stance.heading)), 0);
        output_table_add_words(&table, POSTURE_NAMES[person->posture]);
        add_with_decimals(&table, person->height, 2);
        add_with_decimals(&table, person->width, 2);
        if (has_several)
            output_table_add_whole(&table, own->picture->keypoints.seen.name);
        output_table_add_words(&table, own->lifted.doubts);
        if (kind != PEOPLE_TO_PLACE)
            continue;
        Text cell = {0};
        if (person->pose != NULL)
            body_pose_print(person->pose, &cell);
        output_table_add_words(&table, text_string(&cell));
        text_free(&cell);
    }
    return table;
}

OutputTable people_tabulate_keypoints(const FoundPeople *found)
{
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("id", "joint", "u", "v", "confidence");
    const bool has_several = found->pictures.count > 1;
    if (has_several)
        add_header_cell(&table, "photo");
    for (size_t i = 0; i < found->people.count; i++) {
        const FoundPerson *person = &found->people.items[i];
        for (size_t k = 0; k < COCO_KEYPOINT_COUNT; k++) {
            const Keypoint point = person->seen->points[k];
            output_table_add_words(&table, person->lifted.person.id);
            output_table_add_words(&table, KEYPOINT_NAMES[k]);
            // A joint that was not found keeps its row, to be filled in.
            const double values[] = {point.u, point.v, point.confidence};
            for (size_t c = 0; c < COUNT_OF(values); c++) {
                if (isnan(point.u))
                    output_table_add_figures(&table, "");
                else
                    add_with_decimals(&table, values[c], c < 2 ? 1 : 2);
            }
            if (has_several)
                output_table_add_words(&table, person->picture->keypoints.seen.name);
        }
    }
    return table;
}
