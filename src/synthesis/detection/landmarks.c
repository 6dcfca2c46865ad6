#include "synthesis/detection/landmarks.h"

#include "base/maths.h"

enum { HEAT_SIDE = 64, HEAT_REACH = 3 };
enum { OUTPUT_LANDMARKS, OUTPUT_PRESENCE, OUTPUT_OUTLINE, OUTPUT_HEAT, OUTPUT_METRES };
enum { LANDMARK_X, LANDMARK_Y, LANDMARK_IS_VISIBLE = 3, LANDMARK_IS_IN_CROP, LANDMARK_VALUES };

// After the body's 33 landmarks come two that say how it should have been cropped.
enum { LANDMARK_HIPS = 33, LANDMARK_TOP, LANDMARK_COUNT = 39 };

static const float LEAST_HEAT = 0.5F;

bool body_covers(const FittedBody *body, PicturePoint point)
{
    const PicturePoint at = crop_shares(body->crop, point);
    return at.x >= 0 && at.x < 1 && at.y >= 0 && at.y < 1 &&
           body->outline[(size_t)(at.y * OUTLINE_SIDE) * OUTLINE_SIDE +
                         (size_t)(at.x * OUTLINE_SIDE)];
}

void body_hide(const FittedBody *body, PictureCrop crop, size_t side, float black, float *rgb)
{
    // No farther apart than this can the corners of the two squares meet.
    if (picture_distance(body->crop.centre, crop.centre) >
        0.71F * (crop_side(body->crop) + crop_side(crop)))
        return;
    const float pixel = 1 / (float)side;
    for (size_t y = 0; y < side; y++) {
        for (size_t x = 0; x < side; x++, rgb += 3) {
            if (body_covers(body,
                            crop_point(crop, ((float)x + 0.5F) * pixel, ((float)y + 0.5F) * pixel)))
                rgb[0] = rgb[1] = rgb[2] = (black + 1) / 2;
        }
    }
}

// Moves a landmark to the centre of the heat around it, where that is clear, and gives the peak.
static float locate(const Network *model, size_t landmark, PictureCrop crop, PicturePoint *point)
{
    const float *values = model->outputs[OUTPUT_LANDMARKS] + landmark * LANDMARK_VALUES;
    const PicturePoint at = {values[LANDMARK_X] / LANDMARK_SIDE,
                             values[LANDMARK_Y] / LANDMARK_SIDE};
    *point = crop_point(crop, at.x, at.y);
    if (!(at.x >= 0 && at.x < 1 && at.y >= 0 && at.y < 1))
        return 0;
    const size_t column = (size_t)(at.x * HEAT_SIDE);
    const size_t row = (size_t)(at.y * HEAT_SIDE);
    PicturePoint sum = {0, 0};
    float total = 0;
    float peak = 0;
    for (size_t y = row - min_size(row, HEAT_REACH); y <= row + HEAT_REACH && y < HEAT_SIDE; y++) {
        for (size_t x = column - min_size(column, HEAT_REACH);
             x <= column + HEAT_REACH && x < HEAT_SIDE; x++) {
            const float heat = chance_of_odds(
                model->outputs[OUTPUT_HEAT][(y * HEAT_SIDE + x) * LANDMARK_COUNT + landmark]);
            sum.x += heat * (float)x;
            sum.y += heat * (float)y;
            total += heat;
            peak = max_float(peak, heat);
        }
    }
    if (peak >= LEAST_HEAT)
        *point = crop_point(crop, sum.x / total / HEAT_SIDE, sum.y / total / HEAT_SIDE);
    return peak;
}

static void read_keypoints(const Network *model, const PhotoPixels *picture, FittedBody *body)
{
    static const size_t LANDMARKS[KEYPOINT_COUNT] = MEDIAPIPE_LANDMARKS;
    const float cosine = body->crop.across.x / crop_side(body->crop);
    const float sine = body->crop.across.y / crop_side(body->crop);
    float heat = 0;
    float weight = 0;
    for (size_t i = 0; i < KEYPOINT_COUNT; i++) {
        const float *values = model->outputs[OUTPUT_LANDMARKS] + LANDMARKS[i] * LANDMARK_VALUES;
        const float *metres = model->outputs[OUTPUT_METRES] + LANDMARKS[i] * 3;
        PicturePoint at;
        const float peak = locate(model, LANDMARKS[i], body->crop, &at);
        const float confidence = picture_holds(picture, at)
                                     ? chance_of_odds(min_float(values[LANDMARK_IS_VISIBLE],
                                                                values[LANDMARK_IS_IN_CROP]))
                                     : 0;
        body->person.points[i] = (Keypoint){.u = at.x,
                                            .v = at.y,
                                            .confidence = confidence,
                                            .x = cosine * metres[0] - sine * metres[1],
                                            .y = sine * metres[0] + cosine * metres[1],
                                            .z = metres[2]};
        heat += confidence * peak;
        weight += confidence;
    }
    body->person.has_depth = true;
    body->sharpness = weight > 0 ? heat / weight : 0;
}

bool landmarks_fit(Network *model, const PhotoPixels *picture, PictureCrop crop, FittedBody *body,
                   Error *error)
{
    if (!network_run(model, error))
        return false;
    body->crop = crop;
    body->presence = model->outputs[OUTPUT_PRESENCE][0];
    read_keypoints(model, picture, body);
    PicturePoint hips;
    PicturePoint top;
    locate(model, LANDMARK_HIPS, crop, &hips);
    locate(model, LANDMARK_TOP, crop, &top);
    body->better_crop = crop_around_body(hips, top);
    const size_t step = LANDMARK_SIDE / OUTLINE_SIDE;
    for (size_t y = 0; y < OUTLINE_SIDE; y++) {
        for (size_t x = 0; x < OUTLINE_SIDE; x++)
            body->outline[y * OUTLINE_SIDE + x] =
                model->outputs[OUTPUT_OUTLINE][(y * LANDMARK_SIDE + x) * step] > 0;
    }
    return true;
}
