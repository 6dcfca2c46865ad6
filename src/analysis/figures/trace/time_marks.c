#include "analysis/figures/trace/time_marks.h"

#include "engine/sim/visitor_plan.h"
#include "io/plot/layout.h"

#include <stdlib.h>

enum { TIME, WHO, WHAT, VALUE, SECONDS };
enum { MOST_LIVE_MARKS = 100 }; // of cues, and again of notes

static const char *const COLUMNS[] = {"time", "who", "what", "value", "seconds", NULL};

static const double SAME_STEP = 1e-6; // s

typedef LIST(TimeMark) TimeMarks;

bool live_cues_read(TraceContext *context, Error *error)
{
    const char *text = trace_input(context->header, LIVE_CUES_INPUT);
    const char *rows = text != NULL ? strchr(text, '\n') : NULL;
    return rows == NULL || rows[1] == '\0' ||
           trace_context_table(context, LIVE_CUES_INPUT, COLUMNS, &context->live_cues, error);
}

// `counts` are of the cues and the notes so far.
static TimeMark next_live_mark(TraceContext *context, size_t counts[2])
{
    const size_t row = counts[false] + counts[true];
    const bool is_note = text_same_name(context->live_cues.cells[WHAT][row], "note");
    return (TimeMark){input_table_number(&context->live_cues, TIME, row),
                      pool_print(&context->pool, "%c%zu", is_note ? 'N' : 'T', ++counts[is_note]),
                      is_note};
}

void live_cues_add_table(TraceContext *context)
{
    const InputTable *cues = &context->live_cues;
    if (cues->rows == 0)
        return;
    OutputTable table =
        OUTPUT_TABLE_WITH_HEADER("mark", "time_s", "who", "what", "value", "seconds");
    size_t counts[2] = {0};
    for (size_t row = 0; row < cues->rows; row++) {
        const TimeMark mark = next_live_mark(context, counts);
        output_table_add_words(&table, mark.label);
        output_table_add_number(&table, mark.time);
        for (size_t column = WHO; column <= SECONDS; column++)
            output_table_add_words(&table, cues->cells[column][row]);
    }
    figure_set_add_table(context->figure_set, "live-cues",
                         "The cues (T) and notes (N) that the tutor gave in the live session.",
                         &table);
}

static bool has_cue_at(const TimeMarks *marks, double time)
{
    for (size_t i = 0; i < marks->count; i++) {
        if (!marks->items[i].is_note && fabs(marks->items[i].time - time) < SAME_STEP)
            return true;
    }
    return false;
}

// A cue at the time of another has that one's line. Returns whether all were added.
static bool add_live_marks(TraceContext *context, TimeMarks *marks)
{
    size_t counts[2] = {0};
    size_t added[2] = {0};
    bool has_all = true;
    for (size_t row = 0; row < context->live_cues.rows; row++) {
        const TimeMark mark = next_live_mark(context, counts);
        if (!mark.is_note && has_cue_at(marks, mark.time))
            continue;
        if (added[mark.is_note]++ < MOST_LIVE_MARKS)
            LIST_PUSH(*marks, mark);
        else
            has_all = false;
    }
    return has_all;
}

// A line must reach across an axis that would otherwise grow to hold it.
static void fix_y_axes(Figure *figure)
{
    const FigureLayout layout = layout_of(figure, &figure->pool);
    for (size_t i = 0; i < figure->panels.count; i++) {
        Panel *panel = &figure->panels.items[i];
        if (panel->y_span.low >= panel->y_span.high)
            panel->y_span = layout.panels[i].y;
    }
}

static double half_label(const Figure *figure, const TimeMark *mark)
{
    const Panel *top = &figure->panels.items[0];
    const double letter = top->is_wide && figure->is_stack ? 0.012 : 0.024; // a share of the axis
    return letter * (0.5 + (double)strlen(mark->label)) * (top->x_span.high - top->x_span.low) / 2;
}

// Above a stack; other panels have their titles there. Earlier marks of the list keep their places.
static void add_labels(const TimeMarks *marks, Figure *figure)
{
    const double rise = 0.08; // in inches
    Panel *top = &figure->panels.items[0];
    const double height = top->y_span.high - top->y_span.low;
    const double y = top->y_span.high + height * (figure->is_stack ? rise / top->height : -0.04);
    top->has_small_captions = true;
    top->has_backed_captions = !figure->is_stack;
    if (figure->is_stack)
        top->title = ""; // makes room
    bool *is_labelled = POOL_NEW(&figure->pool, bool, marks->count);
    for (size_t i = 0; i < marks->count; i++) {
        const TimeMark *mark = &marks->items[i];
        is_labelled[i] = mark->time <= top->x_span.high;
        for (size_t k = 0; k < i; k++)
            is_labelled[i] &= !is_labelled[k] ||
                              fabs(mark->time - marks->items[k].time) >=
                                  half_label(figure, mark) + half_label(figure, &marks->items[k]);
        if (is_labelled[i])
            figure_add_caption(figure, top, (Caption){mark->time, y, mark->label});
    }
}

static void add_lines(const TimeMarks *marks, bool of_notes, Figure *figure)
{
    const Mark line = of_notes ? MARK_LINES : MARK_DASHES;
    bool has_any = false;
    for (const TimeMark *mark = marks->items; mark < marks->items + marks->count; mark++) {
        for (size_t i = 0; mark->is_note == of_notes && i < figure->panels.count; i++) {
            Panel *panel = &figure->panels.items[i];
            panel_add(
                panel, line, COLOUR_INK,
                (MarkPosition){mark->time, panel->y_span.low, mark->time, panel->y_span.high});
            has_any = true;
        }
    }
    if (has_any)
        figure_add_legend(figure, line, COLOUR_INK, of_notes ? "Note" : "Cue");
}

const char *time_marks_draw(TraceContext *context, const TimeMark *own, size_t own_count,
                            Figure *figure, const char *caption)
{
    TimeMarks marks = {0};
    for (size_t i = 0; i < own_count; i++)
        LIST_PUSH(marks, own[i]);
    const bool has_all = add_live_marks(context, &marks);
    if (marks.count == 0)
        return caption;
    fix_y_axes(figure);
    add_lines(&marks, false, figure);
    add_lines(&marks, true, figure);
    add_labels(&marks, figure);
    const bool has_live = marks.count > own_count;
    free(marks.items);
    return !has_live
               ? caption
               : pool_print(&context->pool,
                            "%s Lines marked T and N are %sthe tutor's cues and notes, as in the "
                            "table of the live session.",
                            caption, has_all ? "" : "the first of ");
}
