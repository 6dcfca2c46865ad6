// Measures how well rooms come back from synthetic scans of them.
//   accuracy FOLDER WAY TABLE...    exports each table in that way, and reads the file back
//   accuracy FOLDER WAY FIRST:LAST  does so for the random rooms of those seeds
//   accuracy FOLDER given TABLE...  reads FOLDER/1.glb, FOLDER/2.glb and so on instead

#include "base/input.h"
#include "scan/synthetic_room.h"
#include "synthesis/scan/reading.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
    RoomScore sum;
    size_t rooms, perfect_rooms;
    double worst_area, slowest;
    Text misses;
} WayScore;

// A way is words such as "named,legs,mesh". Two rooms in three have walls, and one a ceiling.
static RoomStyle style_of(const char *way, uint64_t seed)
{
    const bool is_lived_in = strstr(way, "cluttered") != NULL;
    const bool is_sparse = strstr(way, "sparse") != NULL;
    const bool is_mesh = strstr(way, "mesh") != NULL;
    return (RoomStyle){.is_named = strstr(way, "named") != NULL,
                       .is_detailed = strstr(way, "legs") != NULL,
                       .has_walls = is_lived_in || seed % 3 != 0,
                       .has_ceiling = is_lived_in || seed % 3 == 1,
                       .is_lived_in = is_lived_in,
                       .is_seen_only = strstr(way, "seen") != NULL,
                       .degrees = (double)(seed * 37 % 360),
                       .points = is_mesh     ? 0
                                 : is_sparse ? 50000
                                             : 400000,
                       .noise = is_mesh                      ? 0
                                : strstr(way, "2cm") != NULL ? 0.02
                                                             : 0.01,
                       .seed = seed};
}

// With y up, as modelling programs write it.
static void write_obj(const RoomModel *model, FILE *file)
{
    uint32_t object = SCAN_NO_OBJECT;
    for (const RoomSolid *solid = model->solids.items;
         solid < model->solids.items + model->solids.count; solid++) {
        if (solid->object != object)
            fprintf(file, "o %s\n", model->names.items[object = solid->object]);
        for (size_t i = solid->first; i < solid->end; i++) {
            for (size_t k = 0; k < 3; k++) {
                const Vec3 at = model->triangles.items[i].corners[k];
                const Point place = room_turned((Point){at.x, at.y}, model->style.degrees);
                fprintf(file, "v %.4f %.4f %.4f\n", place.x, at.z, -place.y);
            }
            fprintf(file, "f %zu %zu %zu\n", 3 * i + 1, 3 * i + 2, 3 * i + 3);
        }
    }
}

static void write_ply(const RoomModel *model, FILE *file)
{
    Scan scan = room_model_cloud(model);
    fprintf(file,
            "ply\nformat binary_little_endian 1.0\nelement vertex %zu\nproperty float x\n"
            "property float y\nproperty float z\nend_header\n",
            scan.count);
    fwrite(scan.points, sizeof *scan.points, scan.count, file);
    scan_free(&scan);
}

static bool write_scan(const Room *room, RoomStyle style, const char *path, Error *error)
{
    FILE *file = fopen(path, "wb");
    if (file == NULL)
        return FAIL(error, FAULT_WRITE, "cannot write %s", path);
    RoomModel model = room_model_of(room, style);
    (style.points > 0 ? write_ply : write_obj)(&model, file);
    room_model_free(&model);
    return fclose(file) == 0 || FAIL(error, FAULT_WRITE, "cannot write %s", path);
}

static void add_score(WayScore *all, RoomScore one)
{
    all->perfect_rooms += one.right == one.pieces;
    all->worst_area = fmax(all->worst_area, fabs(one.area_error));
    all->sum.found += one.found;
    all->sum.right += one.right;
    all->sum.extra += one.extra;
    all->sum.right_postures += one.right_postures;
    all->sum.overlap += one.overlap;
    all->sum.height_error += one.height_error;
}

// A room that cannot be read counts as having nothing right.
static void measure(const char *folder, const char *way, const char *name, const char *table,
                    uint64_t seed, WayScore *all)
{
    Pool pool = {0};
    Text notes = {0};
    Text misses = {0};
    Error error;
    Room room = {.count = 1};
    Scan scan = {0};
    ScanTransform transform;
    FoundRoom found;
    RoomScore score = {.area_error = 1, .pieces = 1};
    const bool is_given = strcmp(way, "given") == 0;
    const RoomStyle style = style_of(way, seed);
    const char *path = pool_print(&pool, "%s/%lu.%s", folder, (unsigned long)seed,
                                  is_given           ? "glb"
                                  : style.points > 0 ? "ply"
                                                     : "obj");
    bool ok = room_parse(&room, name, table, &pool, &notes, &error) &&
              (is_given || write_scan(&room, style, path, &error)) &&
              scan_read(path, (ScanOptions){0}, &scan, &transform, &notes, &error);
    const clock_t start = clock();
    ok = ok && room_find(&scan, &found, &pool, &notes, &error);
    all->slowest = fmax(all->slowest, (double)(clock() - start) / CLOCKS_PER_SEC);
    if (!ok || !room_score(&room, is_given ? room.origin : (Point){0, 0},
                           is_given ? 0 : style.degrees, &found, &score, &misses, &error))
        text_print(&misses, "  %s\n", error.message);
    if (fabs(score.area_error) > 0.02)
        text_print(&misses, "  the floor's area is out by %.1f%%\n", 100 * score.area_error);
    if (misses.length > 0)
        text_print(&all->misses, " %s\n%s", name, misses.bytes);
    all->rooms++;
    all->sum.pieces += room.count - 1;
    add_score(all, score);
    scan_free(&scan);
    text_free(&misses);
    text_free(&notes);
    pool_free(&pool);
}

static void report(const char *way, const WayScore *all)
{
    const RoomScore *sum = &all->sum;
    printf("%-28s area within %.1f%%; of %zu pieces, %zu found and %zu right (%.1f%% by posture), "
           "%zu extra; %zu of %zu rooms all right; overlap %.2f; height within %.0f mm; at most "
           "%.1f processor seconds\n%s",
           way, 100 * all->worst_area, sum->pieces, sum->found, sum->right,
           25 * ratio((double)sum->right_postures, (double)sum->pieces), sum->extra,
           all->perfect_rooms, all->rooms, ratio(sum->overlap, (double)sum->found),
           1000 * ratio(sum->height_error, (double)sum->found), all->slowest,
           text_string(&all->misses));
}

int main(int count, char **arguments)
{
    if (count < 4) {
        fputs("usage: accuracy FOLDER WAY TABLE... | FIRST:LAST\n", stderr);
        return FAULT_USAGE;
    }
    const char *way = arguments[2];
    WayScore all = {0};
    Pool pool = {0};
    char *rest;
    uint64_t seed = strtoull(arguments[3], &rest, 10);
    const uint64_t last = *rest == ':' ? strtoull(rest + 1, NULL, 10) : 0;
    for (; last > 0 && seed <= last; seed++)
        measure(arguments[1], way, pool_print(&pool, "seed %lu", (unsigned long)seed),
                random_room_table(seed, strstr(way, "legs") != NULL, &pool), seed, &all);
    for (int i = 3; last == 0 && i < count; i++) {
        Text table = {0};
        Error error;
        if (!input_read_text(arguments[i], MEBIBYTE, &table, &error)) {
            fprintf(stderr, "%s\n", error.message);
            return FAULT_MISSING;
        }
        measure(arguments[1], way, arguments[i], table.bytes, (uint64_t)i - 2, &all);
        text_free(&table);
    }
    report(way, &all);
    text_free(&all.misses);
    pool_free(&pool);
    return 0;
}
