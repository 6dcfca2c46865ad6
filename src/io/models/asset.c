// assimp can crash, hang or exhaust memory on a damaged file, so a child process runs it.
#include "io/models/asset.h"

#include "base/input.h"
#include "io/models/import.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

bool asset_has_extension(const char *path)
{
    static const char *const EXTENSIONS[] = {".glb", ".gltf", ".fbx", ".obj",
                                             ".ply", ".dae",  ".stl"};
    return path_has_any_ending(path, EXTENSIONS, COUNT_OF(EXTENSIONS));
}

static _Noreturn void read_in_child(AssetImport *import, AssetUp up)
{
    static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGXCPU, SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        (void)signal(SIGNALS[i], SIG_DFL);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere >= 0) {
        (void)dup2(nowhere, STDOUT_FILENO);
        (void)dup2(nowhere, STDERR_FILENO);
    }
    import_with_assimp(import, up);
    import->is_read = true;
    _exit(0);
}

static bool run_child(AssetImport *import, AssetUp up, Error *error)
{
    const pid_t child = fork();
    if (child < 0)
        return FAIL(error, FAULT_UNAVAILABLE, "cannot start its reader: %s", strerror(errno));
    if (child == 0)
        read_in_child(import, up);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (import->is_read)
        return true;
    if (import->error.fault != FAULT_NONE) {
        *error = import->error;
        return false;
    }
    return FAIL(error, FAULT_DATA, "the model is damaged, and %s; export it again",
                WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU
                    ? "reading it takes far too long for its size"
                    : "assimp crashes on it");
}

static bool read_real_path(const char *path, AssetUp up, Asset *asset, Text *notes, Error *error)
{
    AssetImport *import = mmap(NULL, IMPORT_BYTES, PROT_READ | PROT_WRITE,
                               MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (import == MAP_FAILED)
        return FAIL(error, FAULT_UNAVAILABLE, "no memory to read it in: %s", strerror(errno));
    asset->memory = import;
    import->used = sizeof *import;
    import->path = path;
    memcpy(import->folder, path, (size_t)(path_name(path) - path));
    if (!run_child(import, up, error))
        return false;
    *asset = import->asset;
    asset->memory = import;
    text_print(notes, "%s", import->notes);
    return true;
}

bool asset_read(const char *path, AssetUp up, Asset *asset, Text *notes, Error *error)
{
    *asset = (Asset){0};
    char real[PATH_MAX];
    struct stat file;
    if (realpath(path, real) == NULL || stat(real, &file) != 0 || access(real, R_OK) != 0)
        return FAIL(error, FAULT_MISSING, "%s: %s", path, strerror(errno));
    if (!S_ISREG(file.st_mode) || !asset_has_extension(path))
        return FAIL(error, FAULT_DATA,
                    "%s is not a model; give a .glb, .gltf, .fbx, .obj, .ply, .dae or .stl file",
                    path);
    if (read_real_path(real, up, asset, notes, error))
        return true;
    asset_free(asset);
    return FAIL_AT(error, "%s", path);
}

void asset_free(Asset *asset)
{
    if (asset->memory != NULL)
        (void)munmap(asset->memory, IMPORT_BYTES);
    *asset = (Asset){0};
}

Axes3 asset_vertex_frame(const Asset *asset, AssetPart part, const AssetVertex *vertex)
{
    if (vertex->weights[0] == 0)
        return asset->nodes[part.node].world;
    Axes3 sum = {0};
    for (size_t i = 0; i < JOINTS_PER_VERTEX && vertex->weights[i] > 0; i++) {
        const AssetJoint *joint = &asset->meshes[part.mesh].joints[vertex->joints[i]];
        const Axes3 frame = axes_nest(&asset->nodes[joint->node].world, &joint->inverse_bind);
        const float weight = vertex->weights[i];
        sum =
            (Axes3){vec3_step(sum.x, frame.x, weight), vec3_step(sum.y, frame.y, weight),
                    vec3_step(sum.z, frame.z, weight), vec3_step(sum.origin, frame.origin, weight)};
    }
    return sum;
}
