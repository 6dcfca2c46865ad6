// The files that users write for commands other than `crowdrun run` and `sweep`. An input's first
// line names the reader. A bundled file that is named after an option holds that option's values.
#include "analysis/linkage_study/dataset.h"
#include "analysis/optimiser_runs/annotate.h"
#include "analysis/statistics/analysis.h"
#include "analysis/statistics/factorial/factorial.h"
#include "analysis/statistics/relations/relations.h"
#include "analysis/statistics/score.h"
#include "experiment/calibration/fitted_keys.h"
#include "experiment/experiment_read.h"
#include "experiment/study/design.h"
#include "experiment/study/protocol_read.h"
#include "experiment/study/study_tables.h"
#include "experiment/validation/criteria.h"
#include "experiment/validation/point_choice.h"
#include "experiment/validation/recording_table.h"
#include "fuzz/support/bundle.h"
#include "fuzz/support/mutate.h"
#include "synthesis/detection/picture.h"
#include "synthesis/photo/mark_table.h"
#include "synthesis/placement/people.h"
#include "synthesis/placement/room.h"
#include "view/animation/poses.h"
#include "view/characters/cast.h"
#include "view/playback/camera_path.h"
#include "view/sound/sound_library.h"

#include <stb/stb_image_write.h>
#include <stdlib.h>
#include <string.h>

static Words option_values(Reading *reading, const char *option)
{
    return bundle_lines(reading->bundle, option, &reading->pool);
}

// NULL if it is not given.
static const char *option_value(Reading *reading, const char *option)
{
    const Words values = option_values(reading, option);
    return values.count > 0 ? values.items[0] : NULL;
}

static bool read_protocol(Reading *reading)
{
    const Words assignments = option_values(reading, "set");
    Protocol protocol;
    protocol_is_in(reading->path);
    const bool ok =
        protocol_read(&protocol, reading->path, &assignments, &reading->notes, &reading->error) &&
        study_check_columns(&protocol, &reading->error);
    if (ok) {
        const TrialSchedule schedule = schedule_for(&protocol, 7);
        EXPECT(schedule.count == protocol.condition_count, "a condition has no trial");
        schedule_order(&schedule, &reading->pool);
        design_print_protocol(&protocol, &reading->notes);
    }
    protocol_free(&protocol);
    return ok;
}

// The row's `where`, against the sweep that it names.
static bool choose_points(const Criteria *criteria, const Criterion *row, Reading *reading)
{
    enum { MOST_POINTS = 1000 };
    Experiment experiment;
    bool is_chosen[MOST_POINTS];
    const bool ok = experiment_read(&experiment, criteria->experiments.items[row->experiment].path,
                                    NULL, 0, LATEST_EDITION, &reading->error) &&
                    (experiment.points > MOST_POINTS ||
                     points_choose(&experiment, row->where, is_chosen, &reading->error));
    experiment_free(&experiment);
    return ok;
}

static bool read_criteria(Reading *reading)
{
    Criteria criteria;
    const bool ok =
        criteria_read(&criteria, reading->path, scratch_path("", &reading->pool), &reading->error);
    for (size_t i = 0; ok && i < criteria.rows.count; i++) {
        const Criterion *row = &criteria.rows.items[i];
        EXPECT(row->experiment < criteria.experiments.count, "%s has no experiment", row->place);
        if (row->curve.count > 0)
            reference_curve_at(&row->curve, 1);
        accepted(choose_points(&criteria, row, reading), &reading->error);
    }
    criteria_free(&criteria);
    return ok;
}

static bool read_recordings(Reading *reading)
{
    RecordingTable recordings;
    const bool ok =
        recording_table_load(&recordings, reading->path, NULL, 0, (Progress){0}, &reading->error);
    recording_table_free(&recordings);
    return ok;
}

static bool read_fit(Reading *reading)
{
    FittedKeys keys = {0};
    const bool ok =
        fitted_keys_parse(reading->bundle.files[0].text, &keys, &reading->pool, &reading->error);
    for (size_t i = 0; ok && i < keys.count; i++) {
        const FittedKey *key = &keys.items[i];
        const double value = fitted_key_value(key, 0.37);
        EXPECT(value >= key->low && value <= key->high, "%s is given %g", key->name, value);
    }
    free(keys.items);
    return ok;
}

static bool read_camera(Reading *reading)
{
    CameraPath path = {0};
    const bool ok = camera_path_read(&path, reading->path, &reading->notes, &reading->error);
    for (size_t i = 1; ok && i < path.count; i++) {
        const double time = (path.items[i - 1].time + path.items[i].time) / 2;
        const CameraPlace place = camera_path_at(&path, time);
        for (CameraValue value = 0; value < PLACE_VALUE_COUNT; value++)
            EXPECT(isfinite(place.of[value]), "the camera is nowhere at %g s", time);
    }
    free(path.items);
    return ok;
}

static bool read_sounds(Reading *reading)
{
    SoundLibrary library;
    const bool ok = sound_library_read(&library, reading->path, &reading->notes, &reading->error);
    if (ok)
        sound_library_note_unknown(&library, (const char *[]){"hoe", NULL}, &reading->notes);
    sound_library_free(&library);
    return ok;
}

static bool read_poses(Reading *reading)
{
    PoseLibrary library = {0};
    const bool ok = poses_read(&library, reading->path, reading->bundle.files[0].text,
                               &reading->notes, &reading->error);
    for (size_t i = 0; ok && i < library.poses.count; i++) {
        Joints joints = {0};
        pose_add(&library.poses.items[i], 3.7, 1, 1, &joints);
        for (Joint joint = 0; joint < JOINT_COUNT; joint++)
            EXPECT(isfinite(joints.of[joint]), "joint %d is not finite", joint);
    }
    poses_free(&library);
    return ok;
}

static bool read_cast(Reading *reading)
{
    CharacterCast cast;
    const bool ok = character_cast_read(&cast, reading->path, (const char *[]){"cheer", NULL},
                                        &reading->notes, &reading->error);
    character_cast_free(&cast);
    return ok;
}

static bool read_marks(Reading *reading)
{
    MarkTable marks;
    LiftingOptions options = {0};
    return mark_table_read(reading->path, &marks, &reading->pool, &reading->notes,
                           &reading->error) &&
           mark_table_choose(&marks, "day/a.jpg", true, &options, &reading->pool, &reading->error);
}

static void add_bytes(void *text, void *bytes, int size)
{
    text_add(text, bytes, (size_t)size);
}

// The file is the EXIF block of a small, sound JPEG: its pixels are libjpeg's business.
static bool read_exif(Reading *reading)
{
    enum { WIDTH = 11, HEIGHT = 7, LONGEST_SIDE = 5, START = 2, HEADER = 8 };
    const size_t length = min_size(reading->bytes.left, UINT16_MAX - HEADER);
    Text plain = {0};
    stbi_write_jpg_to_func(add_bytes, &plain, WIDTH, HEIGHT, 1, (uint8_t[WIDTH * HEIGHT]){0}, 50);
    Text photo = {0};
    text_print(&photo, "\xFF\xD8\xFF\xE1%c%cExif%c%c", (int)((length + HEADER) / 256),
               (int)((length + HEADER) % 256), 0, 0);
    text_add(&photo, (const char *)reading->bytes.at, length);
    text_add(&photo, plain.bytes + START, plain.length - START);
    const char *path =
        scratch_write("a.jpg", (Bytes){(uint8_t *)photo.bytes, photo.length}, &reading->pool);
    PhotoPixels pixels;
    double focal_length = 0;
    EXPECT(picture_read(path, LONGEST_SIDE, &pixels, &focal_length, &reading->error), "%s",
           reading->error.message);
    EXPECT(pixels.full_width * pixels.full_height == WIDTH * HEIGHT && isfinite(focal_length),
           "the picture has changed its size, or has no focal length");
    free(pixels.rgb);
    text_free(&photo);
    text_free(&plain);
    return true;
}

static bool read_room(Reading *reading)
{
    Room room;
    const bool ok = room_parse(&room, reading->path, reading->bundle.files[0].text, &reading->pool,
                               &reading->notes, &reading->error);
    if (ok)
        room_top(&room, (Point){1, 1});
    return ok;
}

static bool read_people(Reading *reading)
{
    PersonList people;
    return person_list_parse(&people, reading->path, reading->bundle.files[0].text, &reading->pool,
                             &reading->notes, &reading->error);
}

static TableRequest table_request(Reading *reading)
{
    return (TableRequest){.command = "fuzz",
                          .file = reading->path,
                          .where = option_values(reading, "where"),
                          .recode = option_values(reading, "recode"),
                          .columns = option_values(reading, "columns"),
                          .id = option_value(reading, "id"),
                          .range = option_value(reading, "range")};
}

static bool read_answers(Reading *reading)
{
    TableRequest request = table_request(reading);
    const char *key = scratch_path("key.csv", &reading->pool);
    request.keys = (Words){.items = &key, .count = 1};
    Report report = {0};
    const bool ok = score_run(&request, &report, &reading->error);
    report_free(&report);
    return ok;
}

// The options that name a table's columns and levels. Those that are given choose the analysis.
static bool read_design(Reading *reading)
{
    TableRequest request = table_request(reading);
    request.measures = option_values(reading, "measure");
    request.between = option_values(reading, "between");
    request.within = option_values(reading, "within");
    request.predictors = option_value(reading, "predictors");
    request.by = option_value(reading, "by");
    request.levels = option_value(reading, "levels");
    Report report = {0};
    Error *error = &reading->error;
    const bool ok =
        request.between.count + request.within.count > 0 ? factorial_run(&request, &report, error)
        : request.predictors != NULL
            ? regress_run(&request, &report, error)
            : request.by == NULL || analysis_run(&ANOVA_ANALYSIS, &request, &report, error);
    report_free(&report);
    return ok;
}

static bool read_ratings(Reading *reading)
{
    AnnotateRequest request = {table_request(reading), 1, 100};
    request.table.output = scratch_path("table.csv", &reading->pool);
    Report report = {.format = FORMAT_CSV};
    const bool ok = annotate_run(&request, &report, &reading->error);
    report_free(&report);
    return ok || reading->error.fault == FAULT_WRITE; // a folder of the input may have that name
}

static bool read_cluster_rows(Reading *reading)
{
    const char *input = option_value(reading, "input");
    const DataRequest request = {table_request(reading),
                                 input != NULL ? (uint8_t)*input % (INPUT_SIMILARITIES + 1) : 0,
                                 .standardises = option_value(reading, "standardise") != NULL,
                                 .truth = option_value(reading, "truth")};
    Dataset data;
    Report report = {0};
    const bool ok = dataset_load(&data, &request, &report, &reading->error);
    dataset_free(&data);
    report_free(&report);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const NamedReader READERS[] = {{"protocol", "protocol.ini", read_protocol},
                                          {"criteria", "criteria.csv", read_criteria},
                                          {"recordings", "recordings.csv", read_recordings},
                                          {"fit", "fit", read_fit},
                                          {"camera", "camera.csv", read_camera},
                                          {"sounds", "sounds.csv", read_sounds},
                                          {"poses", "poses.csv", read_poses},
                                          {"cast", "cast.csv", read_cast},
                                          {"marks", "marks.csv", read_marks},
                                          {"exif", "exif", read_exif},
                                          {"room", "room.csv", read_room},
                                          {"people", "people.csv", read_people},
                                          {"answers", "answers.csv", read_answers},
                                          {"design", "table.csv", read_design},
                                          {"ratings", "ratings.csv", read_ratings},
                                          {"cluster", "rows.csv", read_cluster_rows}};
    bundle_read((Bytes){data, size}, READERS, COUNT_OF(READERS));
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_text(data, size, room, seed);
}
