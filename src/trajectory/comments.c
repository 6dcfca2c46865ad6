#include "trajectory/comments.h"

#include "base/number.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

// A unit in a column's name, as in x/cm, counts for more than one in a sentence.
typedef struct {
    LengthUnit of_column, in_sentence;
    uint32_t disputed_line; // where a sentence names a second unit, or 0
} Units;

// The first number on a line that speaks of the frame rate, or NAN. This cuts `line` up.
static double take_rate(char *line)
{
    if (strcasestr(line, "framerate") == NULL && strcasestr(line, "frame rate") == NULL)
        return NAN;
    for (char *rest = line; rest != NULL;) {
        char *word = strsep(&rest, " \t#:=;\"");
        char *end = word + strspn(word, "+-0123456789.,");
        if (strcasecmp(end, "fps") == 0 || strcasecmp(end, "hz") == 0)
            *end = '\0';
        // Spreadsheets pad a line with commas; one between digits is a decimal mark.
        for (char *comma = strchr(word, ','); comma != NULL; comma = strchr(comma + 1, ','))
            *comma = isdigit((unsigned char)comma[1]) ? '.' : '\0';
        double rate = 0;
        if (number_parse(word, &rate))
            return rate;
    }
    return NAN;
}

static Slice word_at(const char *at)
{
    size_t length = 0;
    while (isalpha((unsigned char)at[length]))
        length++;
    return (Slice){at, length};
}

// PedPy takes "in m" anywhere for metres. Whole words keep "in mm" and "in March" from that.
static LengthUnit unit_after(const char *line, const char *lead)
{
    for (const char *at = strcasestr(line, lead); at != NULL; at = strcasestr(at + 1, lead)) {
        const Slice word = word_at(at + strlen(lead));
        if ((at == line || !isalpha((unsigned char)at[-1])) && word.start[word.length] != '/' &&
            unit_named(word) != UNIT_UNSTATED)
            return unit_named(word);
    }
    return UNIT_UNSTATED;
}

static bool is_word(Slice word, const char *name)
{
    return slice_same_name(word, (Slice){name, strlen(name)});
}

static ColumnOrder order_named(const char *line)
{
    const Slice first = word_at(line + strspn(line, "# \t"));
    const char *gap = first.start + first.length;
    const Slice second = word_at(gap + strspn(gap, " \t\""));
    const char *after = second.start + second.length;
    if (!is_word(word_at(after + strspn(after, " \t\"")), "x"))
        return ORDER_UNSTATED;
    if (is_word(second, "frame") || is_word(second, "fr"))
        return ORDER_ID_FIRST;
    return is_word(first, "frame") || is_word(first, "fr") ? ORDER_FRAME_FIRST : ORDER_UNSTATED;
}

static bool is_table_header(const char *line)
{
    size_t names = 1;
    for (const char *at = strpbrk(line, ",;"); at != NULL; at = strpbrk(at + 1, ",;"))
        names += word_at(at + 1 + strspn(at + 1, " \"")).length > 0;
    return names >= 4;
}

static bool take_comment(Comments *comments, Units *units, char *line, uint32_t number,
                         Error *error)
{
    const LengthUnit of_column = unit_after(line, "x/");
    const LengthUnit in_sentence = unit_after(line, "in ");
    if (of_column != UNIT_UNSTATED && units->of_column != UNIT_UNSTATED &&
        of_column != units->of_column)
        return FAIL(error, FAULT_DATA, "the unit changes from %s to %s; split the file here",
                    UNIT_NAMES[units->of_column], UNIT_NAMES[of_column]);
    if (of_column != UNIT_UNSTATED)
        units->of_column = of_column;
    if (units->in_sentence == UNIT_UNSTATED)
        units->in_sentence = in_sentence;
    else if (in_sentence != UNIT_UNSTATED && in_sentence != units->in_sentence)
        units->disputed_line = number;
    if (comments->order == ORDER_UNSTATED)
        comments->order = order_named(line);
    const double fps = take_rate(line);
    if (!isnan(fps) && !isnan(comments->fps) && fps != comments->fps)
        return FAIL(error, FAULT_DATA, "the frame rate changes from %g to %g; split the file here",
                    comments->fps, fps);
    if (!isnan(fps))
        comments->fps = fps;
    return true;
}

bool comments_read(Comments *comments, const char *path, const char *text, Error *error)
{
    *comments = (Comments){.fps = NAN};
    Units units = {0};
    Text line = {0};
    bool ok = true;
    for (uint32_t number = 1; ok && *text != '\0'; number++) {
        text += strspn(text, " \t\"");
        const char *end = strchrnul(text, '\n');
        if (*text == '#') {
            line.length = 0;
            text_add(&line, text, (size_t)(end - text));
            if (comments->first_row == NULL)
                comments->ends_in_table_header = is_table_header(line.bytes);
            ok = take_comment(comments, &units, line.bytes, number, error) ||
                 FAIL_AT(error, "%s:%u", path, number);
        } else if (end > text && comments->first_row == NULL) {
            comments->first_row = text;
        }
        text = end + (*end == '\n');
    }
    text_free(&line);
    comments->unit = units.of_column != UNIT_UNSTATED ? units.of_column : units.in_sentence;
    if (ok && units.of_column == UNIT_UNSTATED && units.disputed_line != 0)
        return FAIL(error, FAULT_DATA,
                    "%s:%u: the comments name two units; settle it with a line such as "
                    "'# id frame x/m y/m'",
                    path, units.disputed_line);
    return ok;
}
