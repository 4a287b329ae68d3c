/* Accelerators that are named inside other text: a heading, a title or the description of a server. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;        /* interned, with its form and memory: "H100 SXM 80GB"; NULL if there is none */
    guint count;             /* from "8x", "8-GPU" or "NVL72"; 0 if unsaid */
    const char *start, *end; /* in the text, with any count that stands before the name */
    gboolean is_alone;       /* the text names no other family of accelerator */
} Mention;

/* The first mention that has a count, else the first. */
Mention devices_find(const char *text);

/* Whether `text` could be the name of a device, known or not: a few words with a model number, and no amount, file,
 * disk or number format. */
gboolean devices_is_name(const char *text);

/* The precision that `text` names, as a run's `precision`; or NULL. */
const char *devices_precision(const char *text);
