/* What a log of someone's own design shows of how its job was launched. */
#pragma once

#include "records/record.h"

typedef struct LaunchSigns LaunchSigns;

LaunchSigns *launch_signs_new(void);
void launch_signs_free(LaunchSigns *signs);

/* Sets `gpus_per_node` and `nodes` from a launcher's command or a list of GPUs. Returns whether a count of GPUs in this
 * line would be something else: one process's share, or the first number of a list. */
gboolean launch_signs_take(LaunchSigns *signs, const char *text, Place place, Record *settings);

/* Whether this line, or the settings so far, show that there are several processes. */
gboolean launch_shows_several(const char *text, const Record *settings);
