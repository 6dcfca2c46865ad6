#include "base/shared_library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static bool find_functions(const SharedLibrary *library)
{
    void *handle = dlopen(library->file, RTLD_NOW | RTLD_LOCAL);
    if (handle == NULL)
        return false;
    char *member = library->functions;
    for (const char *name = library->names; *name != '\0'; name += strlen(name) + 1) {
        void *function = dlsym(handle, name);
        if (function == NULL)
            return false;
        member = mempcpy(member, (const void *)&function, sizeof function);
    }
    return true;
}

bool shared_library_load(SharedLibrary *library, const char *purpose, Error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const bool is_loaded = library->is_loaded || find_functions(library);
    library->is_loaded = is_loaded;
    pthread_mutex_unlock(&lock);
    return is_loaded ||
           FAIL(error, FAULT_UNAVAILABLE,
                "%s needs a library that cannot be loaded (%s); install the package %s", purpose,
                dlerror(), library->package);
}
