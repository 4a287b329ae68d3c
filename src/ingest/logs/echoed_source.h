/* Tells a script's own source code, echoed into its log, from what the script printed. */
#pragma once

#include <glib.h>

typedef enum {
    LINE_PRINTED,
    LINE_SOURCE,
    LINE_SOURCE_GOES_ON, /* so every line since `first_line` was source too, however it looked */
} LineOrigin;

/* Starts zeroed, and is zeroed again at each step. */
typedef struct {
    guint first_line; /* 0 until some source is seen */
    gboolean is_open;
} EchoedSource;

LineOrigin echoed_source_next(EchoedSource *source, const char *text, guint line);
