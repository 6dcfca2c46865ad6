#include "analysis/optimiser_runs/scanned_room.h"

#include "analysis/optimiser_runs/scanned_room_plan.h"
#include "base/output.h"
#include "synthesis/scan/room_finder.h"

static double rounded_to(double value, double steps_in_one)
{
    return round(value * steps_in_one) / steps_in_one + 0.0; // the sum makes -0 into 0
}

static void add_supports(OutputTable *table, const bool *supports)
{
    Text words = {0};
    for (size_t posture = 0; posture < POSTURE_COUNT; posture++) {
        if (supports[posture])
            text_print(&words, "%s%s", words.length > 0 ? " " : "", POSTURE_NAMES[posture]);
    }
    output_table_add_words(table, text_string(&words));
    text_free(&words);
}

static void print_rows(const FoundRoom *found, Text *csv)
{
    bool has_headings = false;
    for (size_t i = 0; i < found->count; i++)
        has_headings |= !isnan(found->pieces[i].head);
    static const char *const COLUMNS[] = {"name", "wkt", "height", "supports", "heading"};
    OutputTable table = output_table_with_header(COLUMNS, COUNT_OF(COLUMNS) - !has_headings);
    for (const FoundPiece *piece = found->pieces; piece < found->pieces + found->count; piece++) {
        output_table_add_words(&table, piece->name);
        output_table_add_words(&table, piece->wkt);
        output_table_add_number(&table, rounded_to(piece->height, 1000));
        add_supports(&table, piece->supports);
        if (!isnan(piece->head))
            output_table_add_number(&table, rounded_to(piece->head, 10));
        else if (has_headings)
            output_table_add_words(&table, "");
    }
    output_table_print(&table, FORMAT_CSV, csv);
    output_table_free(&table);
}

static void add_word_quantity(OutputTable *table, const char *name, const char *words)
{
    output_table_add_words(table, name);
    output_table_add_figures(table, words);
}

static void print_summary(const Room *room, const FoundRoom *found, const ScanTransform *transform,
                          Report *report)
{
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    output_table_add_quantity(&table, "floor_area", room_floor(room)->footprint.area);
    output_table_add_quantity(&table, "wall_share", found->wall_share);
    add_word_quantity(&table, "up", SCAN_UP_NAMES[transform->up - 1]);
    add_word_quantity(&table, "unit", scan_unit_name(transform->unit));
    output_table_add_quantity(&table, "tilt", rounded_to(transform->tilt, 100));
    output_table_add_quantity(&table, "pieces", (double)(room->count - 1));
    output_table_print(&table, report->format, &report->out);
    output_table_free(&table);
}

static void print_pieces(const Room *room, Report *report)
{
    OutputTable table =
        OUTPUT_TABLE_WITH_HEADER("piece", "x", "y", "length", "width", "height", "supports");
    for (const Furniture *piece = room->pieces + 1; piece < room->pieces + room->count; piece++) {
        const Footprint *footprint = &piece->footprint;
        const double metres[] = {room->origin.x + footprint->middle.x,
                                 room->origin.y + footprint->middle.y, footprint->length,
                                 footprint->breadth, piece->height};
        output_table_add_words(&table, piece->name);
        for (size_t i = 0; i < COUNT_OF(metres); i++)
            output_table_add_figures(&table,
                                     pool_print(&table.pool, "%.2f", rounded_to(metres[i], 100)));
        add_supports(&table, piece->supports);
    }
    text_print(&report->out, "\n");
    output_table_print(&table, report->format, &report->out);
    output_table_free(&table);
}

static bool check_outputs(const ScannedRoomRequest *request, Error *error)
{
    const char *const paths[] = {request->scan_path, request->output, request->plot_path};
    PictureFormat format;
    return output_check_names(paths, 1, COUNT_OF(paths), error) &&
           (request->plot_path == NULL || picture_format(request->plot_path, &format, error));
}

bool scanned_room_run(const ScannedRoomRequest *request, Report *report, Error *error)
{
    Scan scan;
    ScanTransform transform;
    if (!check_outputs(request, error) ||
        !scan_read(request->scan_path, request->options, &scan, &transform, &report->notes, error))
        return false;
    FoundRoom found;
    Room room;
    Text csv = {0};
    bool ok = room_find(&scan, &found, &report->pool, &report->notes, error) ||
              FAIL_AT(error, "%s", request->scan_path);
    if (ok)
        print_rows(&found, &csv);
    // Reading the table back makes sure that `affectopt place` will take it.
    ok = ok &&
         (room_parse(&room, "the room found", csv.bytes, &report->pool, &report->notes, error) ||
          FAIL_AT(error, "%s", request->scan_path)) &&
         output_write(request->output, csv.bytes, csv.length, error);
    if (ok)
        print_summary(&room, &found, &transform, report);
    if (ok && report->format != FORMAT_CSV && room.count > 1)
        print_pieces(&room, report);
    if (ok && request->plot_path != NULL)
        scanned_room_draw(&scan, &room, &report->figure);
    text_free(&csv);
    scan_free(&scan);
    return ok;
}
