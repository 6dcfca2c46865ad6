// Figures as data: a grid of panels, each with a few kinds of mark, in one style.
#ifndef THRONG_IO_PLOT_FIGURE_H
#define THRONG_IO_PLOT_FIGURE_H

#include "base/memory.h"
#include "base/text.h"

// The first colours are Okabe and Ito's, which people with any common colour blindness can tell
// apart.
enum { PALETTE_SIZE = 6, COLOUR_INK = PALETTE_SIZE, COLOUR_GREY };

typedef enum {
    MARK_DOTS,       // small and see-through, for data
    MARK_BOLD_DOTS,  // for estimates
    MARK_THIN_LINES, // each of these joins a spot's (x, y) to its (x2, y2)
    MARK_LINES,
    MARK_BOLD_LINES,
    MARK_DASHES,
    MARK_BOXES, // with those two as opposite corners
    MARK_BARS,  // the same, solid and with no border
    // The rest join them too, and a spot that starts where the last one ended continues its path.
    MARK_THIN_PATHS,
    MARK_PATHS,
    MARK_BOLD_PATHS,
    MARK_DASHED_PATHS,
    MARK_REGIONS, // closed paths, filled; those that run against the first are holes
} Mark;

typedef struct {
    double x, y, x2, y2;
} MarkPosition;

typedef struct {
    Mark mark;
    size_t colour;
    LIST(MarkPosition) spots;
} Layer;

typedef struct {
    double low, high;
} Span;

// Values on a grid, with a colour bar. Colours run from white at 0, unless it `has_bottom`.
typedef struct {
    const double *values; // row by row, from the lowest y; NULL for no heat map
    size_t columns, rows; // at least two of each
    Span x, y;
    double top; // the value at the colour bar's top
    const char *label;
    bool has_bottom; // white then means NAN
    double bottom;
} HeatMap;

// Words on a panel, centred on their place.
typedef struct {
    double x, y;
    const char *words;
} Caption;

// Named places on an axis, in place of even steps: for rows of a chart, or a scale that is not
// linear.
typedef struct {
    double at;
    const char *words;
} Tic;

typedef struct {
    const Tic *items;
    size_t count;
} Tics;

typedef enum { AXES_BOTH, AXES_Y, AXES_NONE } Axes;

typedef struct {
    const char *title, *x_label, *y_label; // each may be NULL
    const char *const *categories;         // name the places 1, 2, 3 and so on of the x axis
    size_t category_count;
    bool counts_on_y;    // the y axis starts at 0, and has whole numbers
    size_t y_group;      // panels with the same one, if not 0, have the same y axis
    Span x_span, y_span; // each fixes its axis, unless it is empty
    bool is_map;         // both axes have one scale
    HeatMap heat;        // lies under the layers
    Axes axes;           // that are drawn
    bool is_wide;        // it takes the room of two; if it is alone, all of a column
    Tics x_tics, y_tics;
    double height; // in inches; 0 for the usual. For a map, the most that its axes take
    bool has_small_captions;
    bool has_backed_captions; // on white, for where they may fall on dark colours
    LIST(Layer) layers;
    LIST(Caption) captions;
} Panel;

typedef struct {
    Mark mark;
    size_t colour;
    const char *words;
} LegendEntry;

// Starts zeroed.
typedef struct {
    LIST(Panel) panels;
    size_t panels_together; // the grid's width is a multiple of this, if it is not 0
    size_t most_columns;    // if it is not 0
    double panel_width;     // in inches; 0 for the usual
    bool is_stack; // one column of aligned axes, each `height` high; only the last numbers its x
    LIST(LegendEntry) legend;
    const char *footnote; // a credit or a warning, under all else; or NULL. It is not copied
    Pool pool;
} Figure;

// Copies the panel's words and heat map. The pointer lasts until the next panel is added.
Panel *figure_add_panel(Figure *figure, Panel panel);

// Marks of one kind and colour share a layer, and layers are drawn in order of first use.
// A spot that is not finite is left out.
void panel_add(Panel *panel, Mark mark, size_t colour, MarkPosition spot);

// The four sides, as a closed path that runs anticlockwise if (x, y) is the lower left corner.
void panel_add_rectangle(Panel *panel, Mark mark, size_t colour, MarkPosition corners);

// Copies the words.
void figure_add_caption(Figure *figure, Panel *panel, Caption caption);

// The legend serves all panels, and stands below them, where it hides nothing. Copies the words.
void figure_add_legend(Figure *figure, Mark mark, size_t colour, const char *words);

// Gives the panels from `first` on one y axis.
void figure_share_y(Figure *figure, size_t first);

void figure_free(Figure *figure);

typedef enum { PICTURE_SVG, PICTURE_PNG, PICTURE_PDF } PictureFormat;

// By the file name's ending.
MUST_USE bool picture_format(const char *path, PictureFormat *format, Error *error);

// Adds a gnuplot script that holds its data, and draws to standard output.
void figure_script(const Figure *figure, PictureFormat format, Text *script);

// Runs gnuplot on such a script, and writes what it draws, if that is whole.
MUST_USE bool script_draw(const char *script, const char *path, Error *error);

// Both steps.
MUST_USE bool figure_draw(const Figure *figure, const char *path, Error *error);

#endif
