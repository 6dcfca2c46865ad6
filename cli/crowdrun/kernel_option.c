#include "crowdrun/commands.h"
#include "engine/locomotion/motion.h"

Kernel parse_kernel(const struct argp_state *state, const char *value)
{
    const Kernel chosen = tool_choose(state, "--kernel", value, KERNEL_NAMES);
    if (!motion_has_kernel(chosen))
        argp_error(state,
                   "--kernel %s needs instructions that this processor lacks; leave the option out "
                   "to get the fastest kernel that it has, with the same result",
                   KERNEL_NAMES[chosen]);
    return chosen;
}
