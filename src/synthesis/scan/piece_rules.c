#include "synthesis/scan/piece_rules.h"

#include "synthesis/scan/sampling.h"

#include <stdlib.h>

static const float BACK_RISE = 0.2F, HIGHEST_BACK = 0.9F, PILLOW_RISE = 0.035F;
static const float USUAL_SEAT = 0.45F, USUAL_BED = 0.55F;

// The two ends, and then the two long sides.
enum { PIECE_SIDES = 4 };

static Point outward(const PieceFootprint *footprint, size_t side)
{
    return point_step((Point){0}, side < 2 ? footprint->along : point_left(footprint->along),
                      side % 2 == 0 ? 1 : -1);
}

// How far the piece rises above `level` along most of a side, if by less than `most`.
static float rise_along(const ScanSurface *surface, const ScanPiece *piece, size_t side,
                        float level, float most)
{
    enum { MOST_STRIPS = 32 };
    const PieceFootprint *footprint = &piece->footprint;
    const double depth = side < 2 ? footprint->length : footprint->breadth;
    const double width = side < 2 ? footprint->breadth : footprint->length;
    const size_t strips = (size_t)greater(3, lesser(width / (2.5 * surface->spacing), MOST_STRIPS));
    const Point out = outward(footprint, side);
    float rises[MOST_STRIPS] = {0};
    for (size_t i = 0; i < piece->points.count; i++) {
        const uint32_t index = piece->points.items[i];
        const Point offset = point_minus(surface_place(surface, index), footprint->middle);
        const double across = point_dot(offset, point_left(out)) / width + 0.5;
        if (point_dot(offset, out) > depth / 2 - lesser(0.45, 0.3 * depth) && across >= 0 &&
            across < 1 && surface->points[index].at.z < level + most) {
            float *rise = &rises[(size_t)(across * (double)strips)];
            *rise = max_float(*rise, surface->points[index].at.z - level);
        }
    }
    return quantile_of_floats(rises, strips, 0.4);
}

typedef struct {
    float rises[PIECE_SIDES];
    float end, side; // the greater rise of the two ends, and of the two long sides
} PieceRim;

static PieceRim rim_of(const ScanSurface *surface, const ScanPiece *piece, float level)
{
    PieceRim rim;
    for (size_t i = 0; i < PIECE_SIDES; i++)
        rim.rises[i] = rise_along(surface, piece, i, level, HIGHEST_BACK);
    rim.end = max_float(rim.rises[0], rim.rises[1]);
    rim.side = max_float(rim.rises[2], rim.rises[3]);
    return rim;
}

// The side that most exceeds the one opposite, if by at least `least`; in degrees, or else NAN.
static double raised_side(const ScanPiece *piece, PieceRim rim, size_t sides, float least)
{
    double degrees = NAN;
    for (size_t i = 0; i < sides; i++) {
        if (rim.rises[i] - rim.rises[i ^ 1] > least) {
            least = rim.rises[i] - rim.rises[i ^ 1];
            degrees = degrees_of(outward(&piece->footprint, i));
        }
    }
    return degrees;
}

static bool is_counter(const PieceFootprint *footprint, float height)
{
    return height >= 0.85F && height <= 1.15F && footprint->length >= 1.2 &&
           footprint->breadth >= 0.3 && footprint->form != FORM_ROUND;
}

static bool is_tall_shelf(const PieceFootprint *footprint, float height)
{
    return height >= 1.6F && footprint->length >= 0.55 && footprint->breadth >= 0.24 &&
           footprint->form != FORM_ROUND;
}

static bool is_post(const PieceFootprint *footprint, float height)
{
    return height > HEAD_ROOM && footprint->breadth >= 0.1 &&
           footprint->length < lesser(1.2, 2 * footprint->breadth);
}

static bool has_size_of_bed(const PieceFootprint *footprint)
{
    return footprint->length >= 1.7 && footprint->length <= 2.5 && footprint->breadth >= 0.68 &&
           footprint->form == FORM_RECTANGLE;
}

static bool is_low_bed(const ScanPiece *piece, PieceRim rim)
{
    const PieceFootprint *footprint = &piece->footprint;
    if (!has_size_of_bed(footprint))
        return false;
    if (footprint->breadth > 1.2)
        return true;
    const bool has_head = fabsf(rim.rises[0] - rim.rises[1]) > PILLOW_RISE;
    // A bare box is a sofa if it has a sofa's depth and height, or a length that beds have not.
    const bool is_like_sofa =
        (footprint->breadth < 0.96 && piece->level >= 0.42F && piece->level <= 0.49F) ||
        footprint->length < 1.75 || footprint->length > 2.3;
    return rim.side <= BACK_RISE && (has_head || !is_like_sofa);
}

static const char *backless_kind(const ScanPiece *piece)
{
    const PieceFootprint *footprint = &piece->footprint;
    if (footprint->length < 0.7)
        return "chair";
    if (footprint->breadth < 0.68)
        return footprint->length > 2.4 * footprint->breadth ? "bench" : "table";
    const bool is_sofa =
        footprint->length > 1.35 && footprint->form != FORM_ROUND && piece->has_solid_sides;
    return is_sofa ? "sofa" : "table";
}

static const char *low_kind(const ScanPiece *piece, PieceRim rim)
{
    const PieceFootprint *footprint = &piece->footprint;
    const float level = piece->level;
    const bool has_back = rim.side > BACK_RISE;
    const bool is_sitting_height = level >= 0.33F && level <= 0.62F;
    if (footprint->form == FORM_BENT && footprint->thickness < 1.3 && footprint->length > 1.4 &&
        is_sitting_height)
        return footprint->thickness < 0.6 ? "bench" : "sofa";
    if (is_low_bed(piece, rim))
        return "bed";
    if (footprint->breadth > 1.3 && (level < 0.4F || footprint->area > 4) &&
        footprint->form != FORM_ROUND)
        return "stage";
    if (level < 0.3F)
        return footprint->breadth > 0.7 ? "stage" : "obstacle";
    if (footprint->length < 1.15 && level <= 0.62F &&
        (has_back || (rim.end > BACK_RISE && footprint->length < 1.45 * footprint->breadth)))
        return "chair";
    if (has_back)
        return footprint->breadth < 0.68 ? "bench" : "sofa";
    return is_sitting_height ? backless_kind(piece) : "table";
}

static const char *tall_kind(const PieceFootprint *footprint, float height, bool has_top)
{
    if (is_post(footprint, height))
        return "post";
    if (is_tall_shelf(footprint, height) &&
        (has_top || footprint->length > 1.3 * footprint->breadth))
        return "shelf";
    if (footprint->breadth < 0.24 && footprint->length > 0.8 && height > 1)
        return "board";
    if (has_top && is_counter(footprint, height))
        return "counter";
    return has_top && footprint->form != FORM_ROUND && footprint->length > 0.75 ? "cabinet"
                                                                                : "obstacle";
}

static const char *kind_by_shape(const PieceSearch *search, ScanPiece *piece)
{
    const ScanSurface *surface = search->surface;
    const PieceFootprint *footprint = &piece->footprint;
    if (isnan(piece->level))
        return tall_kind(footprint, piece->top, false);
    const PieceRim rim = rim_of(surface, piece, piece->level);
    // A shelf whose top was too high to be seen.
    const float rise = max_float(rise_along(surface, piece, 2, piece->level, INFINITY),
                                 rise_along(surface, piece, 3, piece->level, INFINITY));
    if (footprint->breadth < 0.7 && rise > (piece->level < 1.1F ? 0.75F : 0.15F) &&
        piece_filled_share(search, footprint, piece->level, piece->level + rise) > 0.9)
        piece->level += rise;
    const bool has_headboard = rim.end > BACK_RISE && rim.side < BACK_RISE;
    if (piece->level <= HIGHEST_SEAT_LEVEL)
        return low_kind(piece, rim);
    if (piece->level < 0.85F)
        return piece_is_high_bed(piece) ||
                       (has_size_of_bed(footprint) && has_headboard && piece->has_solid_sides)
                   ? "bed"
                   : "table";
    return tall_kind(footprint, piece->level, true);
}

// Something of a chair's size with no back, close beside a bed.
static bool is_nightstand(const PieceSearch *search, const ScanPiece *piece)
{
    if (piece->is_named || piece->kind->use != USE_SEAT || piece->footprint.length > 0.7 ||
        isnan(piece->level))
        return false;
    const PieceRim rim = rim_of(search->surface, piece, piece->level);
    for (size_t i = 0; i < search->pieces.count; i++) {
        const ScanPiece *bed = &search->pieces.items[i];
        if (!bed->is_dropped && bed->kind->use == USE_BED &&
            max_float(rim.end, rim.side) < BACK_RISE &&
            geometry_distance(search->store, bed->footprint.polygon, piece->footprint.polygon) <
                0.25)
            return true;
    }
    return false;
}

void pieces_classify(PieceSearch *search)
{
    ScanPiece *pieces = search->pieces.items;
    for (size_t i = 0; i < search->pieces.count; i++) {
        if (pieces[i].kind == NULL)
            pieces[i].kind = object_kind_named(kind_by_shape(search, &pieces[i]));
    }
    for (size_t i = 0; i < search->pieces.count; i++) {
        // Bags and boxes on the floor are not furniture.
        if (!pieces[i].is_named && pieces[i].top < 0.33F && pieces[i].footprint.length < 0.4)
            pieces[i].is_dropped = true;
        if (is_nightstand(search, &pieces[i]))
            pieces[i].kind = object_kind_named("nightstand");
    }
}

static void find_supports(const ScanPiece *piece, float height, bool supports[POSTURE_COUNT])
{
    const PieceFootprint *footprint = &piece->footprint;
    const PieceUse use = piece->kind->use;
    // A little under 2 m, so that noise does not decide for a sofa of that common length.
    const bool holds_a_sleeper =
        footprint->form != FORM_BENT && footprint->length >= 1.95 && footprint->breadth >= 0.7;
    supports[POSTURE_STAND] = use == USE_PLATFORM;
    supports[POSTURE_SIT] = use == USE_SEAT || use == USE_SOFA || use == USE_BLANKET;
    supports[POSTURE_LIE] =
        use == USE_BED || use == USE_BLANKET || (use == USE_SOFA && holds_a_sleeper);
    supports[POSTURE_LEAN] =
        use == USE_LEANING || (use == USE_LEANING_IF_FIRM &&
                               (is_tall_shelf(footprint, height) || is_post(footprint, height) ||
                                (piece->is_named && is_counter(footprint, height))));
}

FoundPiece piece_describe(const ScanSurface *surface, const ScanPiece *piece, bool *is_assumed)
{
    const PieceUse use = piece->kind->use;
    const bool is_seat = use == USE_SEAT || use == USE_SOFA;
    float height = isnan(piece->level) ? max_float(piece->top, 0) : piece->level;
    *is_assumed = isnan(piece->level) && (is_seat || use == USE_BED) && height > 0.62F;
    if (*is_assumed)
        height = is_seat ? USUAL_SEAT : USUAL_BED;
    FoundPiece found = {
        .name = piece->kind->name, .height = round(100 * (double)height) / 100, .head = NAN};
    find_supports(piece, height, found.supports);
    if (piece->footprint.form == FORM_BENT || (!is_seat && use != USE_BED))
        return found;
    const PieceRim rim = rim_of(surface, piece, height);
    const double degrees =
        is_seat ? raised_side(piece, rim, PIECE_SIDES, BACK_RISE) + 180
                : raised_side(piece, rim, piece->footprint.breadth > 1.75 ? PIECE_SIDES : 2,
                              PILLOW_RISE + surface->noise / 2);
    found.head = isnan(degrees) ? NAN : degrees_wrapped(round(degrees));
    return found;
}
