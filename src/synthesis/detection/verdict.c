#include "synthesis/detection/verdict.h"

#include "base/maths.h"

// The models' own presence score is near 1 for pots, horses and shadows too, so the sharpness of
// their heat maps decides, with some help from the detector. We chose these values by eye, on some
// 60 public photographs and rendered rooms.
static const float LEAST_PRESENCE = 0.5F;
static const float LEAST_EVIDENCE = 0.66F;
static const float SURE_SHARPNESS = 0.7F;
static const double LEAST_JOINTS_IN_VIEW = 1.5;

static float evidence(float sharpness, const DetectedHead *head)
{
    return sharpness + 0.1F * head->score + 0.02F * min_float(head->support, 5);
}

bool body_has_head(const FittedBody *body, const DetectedHead *head)
{
    return picture_distance(body_point(body, KEYPOINT_NOSE), head->centre) < 0.7F * head->size;
}

bool body_deserves_another_pass(const FittedBody *body, const DetectedHead *head)
{
    return body->presence >= 0.15F && evidence(body->sharpness, head) >= LEAST_EVIDENCE - 0.17F &&
           crop_side(body->better_crop) >= 1;
}

bool body_deserves_heavy_model(const FittedBody *body, const DetectedHead *head)
{
    return body->presence >= LEAST_PRESENCE &&
           evidence(body->sharpness, head) >= LEAST_EVIDENCE - 0.08F;
}

// The models readily imagine a body in the black beyond the picture's edge. We believe it of
// someone upright, as in a portrait.
static bool is_mostly_imagined(const FittedBody *body, const PhotoPixels *picture)
{
    double in_view = 0;
    for (size_t k = KEYPOINT_LEFT_SHOULDER; k < COCO_KEYPOINT_COUNT; k++)
        in_view += body->person.points[k].confidence;
    const PictureCrop crop = body->better_crop;
    const PicturePoint thighs = crop_point(crop, 0.5F, 0.6F);
    const bool is_upright = crop.across.x > fabsf(crop.across.y);
    return in_view < LEAST_JOINTS_IN_VIEW || !(is_upright || picture_holds(picture, thighs));
}

const FittedBody *body_accepted(const FittedBody *full, const FittedBody *heavy,
                                const DetectedHead *head, const PhotoPixels *picture)
{
    const FittedBody *best =
        heavy->presence >= LEAST_PRESENCE && heavy->sharpness >= full->sharpness ? heavy : full;
    // A model may turn to a neighbour, who counts if the fit is beyond doubt.
    const float sharpness = (full->sharpness + heavy->sharpness) / 2;
    const bool is_person = body_has_head(best, head) ? evidence(sharpness, head) >= LEAST_EVIDENCE
                                                     : sharpness >= SURE_SHARPNESS;
    return is_person && !is_mostly_imagined(best, picture) ? best : NULL;
}

bool body_repeats(const FittedBody *body, const FittedBody *earlier)
{
    const float side = min_float(crop_side(body->crop), crop_side(earlier->crop));
    double all = 0;
    double covered = 0;
    double matched = 0;
    for (KeypointName k = KEYPOINT_LEFT_EAR; k < COCO_KEYPOINT_COUNT; k++) {
        // Left and right come in pairs, and the fits may disagree on which is which.
        const KeypointName other = k % 2 == 1 ? k + 1 : k - 1;
        const PicturePoint point = body_point(body, k);
        const double weight = body->person.points[k].confidence;
        const float gap = min_float(picture_distance(point, body_point(earlier, k)),
                                    picture_distance(point, body_point(earlier, other)));
        all += weight;
        covered += body_covers(earlier, point) ? weight : 0;
        matched += gap < 0.04F * side ? weight : 0;
    }
    // An outline often spills over someone who stands close by.
    const bool has_own_head = picture_distance(body_point(body, KEYPOINT_NOSE),
                                               body_point(earlier, KEYPOINT_NOSE)) > 0.05F * side;
    return matched > (has_own_head ? 0.6 : 0.25) * all ||
           (covered > 0.6 * all && !(has_own_head && body->sharpness >= SURE_SHARPNESS));
}
