#include "view/vr/controllers.h"

#include <stdio.h>

static const char *const HANDS[SIDE_COUNT] = {"/user/hand/left", "/user/hand/right"};

static const struct {
    const char *name, *label;
    XrActionType type;
} ACTIONS[CONTROL_COUNT] = {
    [BUTTON_TELEPORT] = {"teleport", "Teleport, or press", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [BUTTON_RIDE] = {"ride", "Ride along", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [BUTTON_PAUSE] = {"pause", "Pause, or open the tutor's panel", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [BUTTON_TURN] = {"turn", "Turn right", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [CONTROL_STICK] = {"stick", "Turn, seek and speed", XR_ACTION_TYPE_VECTOR2F_INPUT},
    [CONTROL_PAD] = {"pad", "Turn, seek and speed by pad", XR_ACTION_TYPE_VECTOR2F_INPUT},
    [CONTROL_PAD_CLICK] = {"pad_click", "Press the pad", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [CONTROL_AIM] = {"aim", "Point", XR_ACTION_TYPE_POSE_INPUT},
    [CONTROL_GRIP] = {"grip", "Hand", XR_ACTION_TYPE_POSE_INPUT},
};

typedef struct {
    const char *name;
    const char *inputs[CONTROL_COUNT][SIDE_COUNT]; // under /input/; NULL where unbound
    ControllerExtension extension;
} Profile;

#define POSES [CONTROL_AIM] = {"aim/pose", "aim/pose"}, [CONTROL_GRIP] = {"grip/pose", "grip/pose"}

// Two triggers, two sticks, and a button on each hand to pause with.
#define WITH_STICKS(trigger, left_pause, right_pause)                                              \
    {                                                                                              \
        [BUTTON_TELEPORT] = {NULL, trigger}, [BUTTON_RIDE] = {trigger, NULL},                      \
        [BUTTON_PAUSE] = {left_pause, right_pause},                                                \
        [CONTROL_STICK] = {"thumbstick", "thumbstick"}, POSES                                      \
    }

static const Profile PROFILES[] = {
    {"/interaction_profiles/khr/simple_controller",
     {[BUTTON_TELEPORT] = {NULL, "select/click"},
      [BUTTON_RIDE] = {"select/click", NULL},
      [BUTTON_PAUSE] = {NULL, "menu/click"},
      [BUTTON_TURN] = {"menu/click", NULL},
      POSES},
     EXTENSION_NONE},
    {"/interaction_profiles/oculus/touch_controller",
     WITH_STICKS("trigger/value", "x/click", "a/click"), EXTENSION_NONE},
    {"/interaction_profiles/valve/index_controller",
     WITH_STICKS("trigger/click", "a/click", "a/click"), EXTENSION_NONE},
    {"/interaction_profiles/htc/vive_controller",
     {[BUTTON_TELEPORT] = {NULL, "trigger/click"},
      [BUTTON_RIDE] = {"trigger/click", NULL},
      [BUTTON_PAUSE] = {"menu/click", "menu/click"},
      [CONTROL_PAD] = {"trackpad", "trackpad"},
      [CONTROL_PAD_CLICK] = {"trackpad/click", "trackpad/click"},
      POSES},
     EXTENSION_NONE},
    {"/interaction_profiles/microsoft/motion_controller",
     WITH_STICKS("trigger/value", "menu/click", "menu/click"), EXTENSION_NONE},
    {"/interaction_profiles/samsung/odyssey_controller",
     WITH_STICKS("trigger/value", "menu/click", "menu/click"), EXTENSION_ODYSSEY},
    {"/interaction_profiles/hp/mixed_reality_controller",
     WITH_STICKS("trigger/value", "x/click", "a/click"), EXTENSION_HP},
    {"/interaction_profiles/htc/vive_focus3_controller",
     WITH_STICKS("trigger/click", "x/click", "a/click"), EXTENSION_FOCUS_3},
};

static bool to_path(XrInstance instance, const char *name, XrPath *path, Error *error)
{
    return runtime_did(xrStringToPath(instance, name, path), "take a controller's path", error);
}

static bool create_actions(Controllers *controllers, XrInstance instance, Error *error)
{
    static const XrActionSetCreateInfo SET = {XR_TYPE_ACTION_SET_CREATE_INFO, NULL, "replay",
                                              "Replay", 0};
    bool ok =
        to_path(instance, HANDS[SIDE_LEFT], &controllers->hands[SIDE_LEFT], error) &&
        to_path(instance, HANDS[SIDE_RIGHT], &controllers->hands[SIDE_RIGHT], error) &&
        runtime_did(xrCreateActionSet(instance, &SET, &controllers->set), "make actions", error);
    for (size_t i = 0; ok && i < CONTROL_COUNT; i++) {
        XrActionCreateInfo info = {.type = XR_TYPE_ACTION_CREATE_INFO,
                                   .actionType = ACTIONS[i].type,
                                   .countSubactionPaths = SIDE_COUNT,
                                   .subactionPaths = controllers->hands};
        snprintf(info.actionName, sizeof info.actionName, "%s", ACTIONS[i].name);
        snprintf(info.localizedActionName, sizeof info.localizedActionName, "%s", ACTIONS[i].label);
        ok = runtime_did(xrCreateAction(controllers->set, &info, &controllers->actions[i]),
                         "make an action", error);
    }
    return ok;
}

static bool suggest(const Controllers *controllers, XrInstance instance, const Profile *profile,
                    Text *notes, Error *error)
{
    XrActionSuggestedBinding bindings[CONTROL_COUNT * SIDE_COUNT];
    XrInteractionProfileSuggestedBinding suggestion = {
        .type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, .suggestedBindings = bindings};
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        const char *input = profile->inputs[i / SIDE_COUNT][i % SIDE_COUNT];
        if (input == NULL)
            continue;
        char path[XR_MAX_PATH_LENGTH];
        snprintf(path, sizeof path, "%s/input/%s", HANDS[i % SIDE_COUNT], input);
        XrActionSuggestedBinding *binding = &bindings[suggestion.countSuggestedBindings++];
        binding->action = controllers->actions[i / SIDE_COUNT];
        if (!to_path(instance, path, &binding->binding, error))
            return false;
    }
    if (!to_path(instance, profile->name, &suggestion.interactionProfile, error))
        return false;
    const XrResult result = xrSuggestInteractionProfileBindings(instance, &suggestion);
    if (result != XR_ERROR_PATH_UNSUPPORTED)
        return runtime_did(result, "bind a controller", error);
    // The controllers in use may well be of another kind.
    text_print(notes, "the runtime refuses the bindings for %s\n", profile->name);
    return true;
}

static bool create_space(const Controllers *controllers, XrSession session, Control control,
                         Side side, XrSpace *space, Error *error)
{
    const XrActionSpaceCreateInfo info = {.type = XR_TYPE_ACTION_SPACE_CREATE_INFO,
                                          .action = controllers->actions[control],
                                          .subactionPath = controllers->hands[side],
                                          .poseInActionSpace.orientation.w = 1};
    return runtime_did(xrCreateActionSpace(session, &info, space), "track a hand", error);
}

bool controllers_attach(Controllers *controllers, const VrSession *session, Text *notes,
                        Error *error)
{
    XrInstance instance = session->runtime->instance;
    XrSession handle = session->handle;
    bool ok = create_actions(controllers, instance, error);
    for (size_t i = 0; ok && i < COUNT_OF(PROFILES); i++)
        ok = !session->runtime->has[PROFILES[i].extension] ||
             suggest(controllers, instance, &PROFILES[i], notes, error);
    for (Side side = 0; ok && side < SIDE_COUNT; side++)
        ok =
            create_space(controllers, handle, CONTROL_AIM, side, &controllers->aims[side], error) &&
            create_space(controllers, handle, CONTROL_GRIP, side, &controllers->grips[side], error);
    const XrSessionActionSetsAttachInfo info = {XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, NULL, 1,
                                                &controllers->set};
    return ok && runtime_did(xrAttachSessionActionSets(handle, &info), "take the actions", error);
}

// With XR_NULL_PATH, on either hand.
static bool read_button(XrSession session, XrAction action, XrPath hand, bool *is_down,
                        Error *error)
{
    const XrActionStateGetInfo info = {XR_TYPE_ACTION_STATE_GET_INFO, NULL, action, hand};
    XrActionStateBoolean state = {.type = XR_TYPE_ACTION_STATE_BOOLEAN};
    const XrResult result = xrGetActionStateBoolean(session, &info, &state);
    *is_down = state.isActive && state.currentState;
    return runtime_did(result, "read a button", error);
}

static bool read_stick(const Controllers *controllers, XrSession session, XrPath hand, Vec2 *stick,
                       Error *error)
{
    bool is_pad = false;
    if (!read_button(session, controllers->actions[CONTROL_PAD_CLICK], hand, &is_pad, error))
        return false;
    const XrActionStateGetInfo info = {XR_TYPE_ACTION_STATE_GET_INFO, NULL,
                                       controllers->actions[is_pad ? CONTROL_PAD : CONTROL_STICK],
                                       hand};
    XrActionStateVector2f state = {.type = XR_TYPE_ACTION_STATE_VECTOR2F};
    const XrResult result = xrGetActionStateVector2f(session, &info, &state);
    if (state.isActive)
        *stick = (Vec2){state.currentState.x, state.currentState.y};
    return runtime_did(result, "read a stick", error);
}

bool controllers_read(const Controllers *controllers, const VrSession *session, XrTime time,
                      Tracking *tracking, Error *error)
{
    if (session->state != XR_SESSION_STATE_FOCUSED)
        return true;
    const XrActiveActionSet active = {controllers->set, XR_NULL_PATH};
    const XrActionsSyncInfo info = {XR_TYPE_ACTIONS_SYNC_INFO, NULL, 1, &active};
    const XrResult result = xrSyncActions(session->handle, &info);
    tracking->is_focused = result == XR_SUCCESS;
    bool ok = runtime_did(result, "read the controllers", error);
    for (Button button = 0; ok && button < BUTTON_COUNT; button++)
        ok = read_button(session->handle, controllers->actions[button], XR_NULL_PATH,
                         &tracking->is_down[button], error);
    for (Side side = 0; ok && side < SIDE_COUNT; side++)
        ok = read_stick(controllers, session->handle, controllers->hands[side],
                        &tracking->sticks[side], error) &&
             vr_session_locate(session, controllers->aims[side], time, &tracking->aims[side],
                               error) &&
             vr_session_locate(session, controllers->grips[side], time, &tracking->grips[side],
                               error);
    return ok;
}
