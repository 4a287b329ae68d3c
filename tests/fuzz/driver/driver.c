/* libFuzzer's way in. FUZZ_TARGET names the target; without it, each is listed with its folders of seeds. */
#include "../targets.h"

#include <stdio.h>
#include <stdlib.h>

/* libFuzzer passes no state to its callbacks. */
static const Target *target;
static Rig *rig;

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t length);

static void finish(void) {
    rig_free(rig);
}

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv) {
    for (target = fuzz_targets; target->name && g_strcmp0(target->name, g_getenv("FUZZ_TARGET")) != 0;)
        target++;
    if (!target->name) {
        for (target = fuzz_targets; target->name; target++) {
            g_autofree char *seeds = target_seeds(target);
            printf("%s %s\n", target->name, seeds);
        }
        exit(0);
    }
    rig = rig_new();
    return atexit(finish);
}

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t length) {
    target_run(target, rig, (const char *)bytes, length);
    return 0;
}
