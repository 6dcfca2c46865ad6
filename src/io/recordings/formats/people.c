// A table for crowd.people: each person's first time and place, and last place.
#include "base/number.h"
#include "io/recordings/format.h"
#include "io/recordings/formats/csv.h"

static void add_level(Exporter *exporter, uint8_t level, char after)
{
    const Building *building = &exporter->recording->building;
    const char *name = level < building->level_count ? building->levels[level].name : "";
    text_print(&exporter->line, "%s%c", csv_format_cell(name, &exporter->pool), after);
}

static void write_people(Exporter *exporter)
{
    const Recording *recording = exporter->recording;
    Text *line = &exporter->line;
    const bool has_levels = exporter->level != NULL;
    fprintf(exporter->file, "id,start_time,x,y,goal_x,goal_y%s\n",
            has_levels ? ",level,goal_level" : "");
    for (uint32_t person = 0; person < recording->people; person++) {
        const Journey *journey = &exporter->journeys[person];
        if (!journey->is_seen)
            continue;
        const double values[] = {journey->first_frame / recording->fps, journey->first.x,
                                 journey->first.y, journey->last.x, journey->last.y};
        line->length = 0;
        number_add_whole(line, recording->ids[person], ',');
        for (size_t i = 0; i < COUNT_OF(values); i++)
            number_add_double(line, values[i], has_levels || i + 1 < COUNT_OF(values) ? ',' : '\n');
        if (has_levels) {
            add_level(exporter, journey->first_level, ',');
            add_level(exporter, journey->last_level, '\n');
        }
        fputs(line->bytes, exporter->file);
    }
}

const RecordingFormat PEOPLE_FORMAT = {
    .name = "people", .write_end = write_people, .keeps_levels = true, .omits_visitor = true};
