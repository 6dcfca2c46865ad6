// Compares a room that was found with the table that its scan was made from.
#include "scan/synthetic_room.h"

static const char *supports_text(const bool supports[POSTURE_COUNT], Pool *pool)
{
    const char *text = "";
    for (size_t i = 0; i < POSTURE_COUNT; i++)
        text = supports[i] ? pool_print(pool, "%s %s", text, POSTURE_NAMES[i]) : text;
    return text + (*text == ' ');
}

static void score_piece(const Furniture *piece, const Furniture *match, RoomScore *score,
                        Text *misses, Pool *pool)
{
    size_t right = 0;
    for (size_t i = 0; i < POSTURE_COUNT; i++)
        right += piece->supports[i] == match->supports[i];
    score->found++;
    score->right += right == POSTURE_COUNT;
    score->right_postures += right;
    score->height_error += fabs(piece->height - match->height);
    if (fabs(piece->height - match->height) > 0.08)
        text_print(misses, "  %s, %.2f m high, came back %.2f m high\n", piece->name, piece->height,
                   match->height);
    if (right < POSTURE_COUNT)
        text_print(misses, "  %s (%s), %.2f by %.2f by %.2f m, came back as %s (%s)\n", piece->name,
                   supports_text(piece->supports, pool), piece->footprint.length,
                   piece->footprint.breadth, piece->height, match->name,
                   supports_text(match->supports, pool));
}

static RoomScore compare(const Room *truth, Point origin, double degrees, const Room *result,
                         Text *misses, Pool *pool)
{
    GeometryStore *store = geometry_store_create();
    RoomScore score = {
        .area_error = room_floor(result)->footprint.area / room_floor(truth)->footprint.area - 1,
        .pieces = truth->count - 1};
    bool *is_matched = POOL_NEW(pool, bool, result->count);
    for (const Furniture *piece = truth->pieces + 1; piece < truth->pieces + truth->count;
         piece++) {
        const Geometry *area = room_polygon(store, &piece->footprint, origin, degrees);
        size_t match = 0;
        double best = 0.4;
        for (size_t i = 1; i < result->count; i++) {
            const Footprint *other = &result->pieces[i].footprint;
            const double shared = geometry_area(
                store, geometry_within(store, area, room_polygon(store, other, result->origin, 0)));
            const double overlap = shared / (piece->footprint.area + other->area - shared);
            match = overlap > best && !is_matched[i] ? i : match;
            best = match == i ? overlap : best;
        }
        is_matched[match] = true;
        score.overlap += match > 0 ? best : 0;
        if (match > 0)
            score_piece(piece, &result->pieces[match], &score, misses, pool);
        else
            text_print(misses, "  %s was not found\n", piece->name);
    }
    for (size_t i = 1; i < result->count; i++) {
        const Furniture *piece = &result->pieces[i];
        score.extra += !is_matched[i];
        if (!is_matched[i])
            text_print(misses, "  an extra %s, %.2f by %.2f by %.2f m\n", piece->name,
                       piece->footprint.length, piece->footprint.breadth, piece->height);
    }
    geometry_store_free(store);
    return score;
}

bool room_score(const Room *truth, Point origin, double degrees, const FoundRoom *found,
                RoomScore *score, Text *misses, Error *error)
{
    Pool pool = {0};
    Text table = {0};
    text_print(&table, "name,wkt,height,supports\n");
    for (const FoundPiece *piece = found->pieces; piece < found->pieces + found->count; piece++)
        text_print(&table, "%s,\"%s\",%g,%s\n", piece->name, piece->wkt, piece->height,
                   supports_text(piece->supports, &pool));
    Room result;
    const bool ok = room_parse(&result, "the result", table.bytes, &pool, misses, error);
    if (ok)
        *score = compare(truth, origin, degrees, &result, misses, &pool);
    text_free(&table);
    pool_free(&pool);
    return ok;
}
