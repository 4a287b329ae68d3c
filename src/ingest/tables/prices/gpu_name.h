/* The GPUs that clouds let, as their lists name them: "8x NVIDIA H100 SXM", "gpu_4x_a6000", "A100:80GB:8". These
 * include the consumer cards and old models that ingest/tables/devices.h must not look for in a quotation's parts. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;    /* with its form and memory: "H100 SXM"; NULL if the text names none. Interned */
    const char *family;  /* in lower case, with no spaces: "h100", "rtx4090". Interned */
    guint count;         /* 0 if unsaid */
    guint start, end;    /* of the name, in the text */
    gboolean leads;      /* only a count or a maker comes before the name */
    gboolean is_part;    /* a slice of one GPU: "1/8 A100", "MIG" */
    gboolean is_several; /* the text names other families too */
} GpuName;

/* Remembers its answers, since a list names few GPUs many times. For one thread. */
typedef struct GpuNames GpuNames;

GpuNames *gpu_names_new(void);
void gpu_names_free(GpuNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpuNames, gpu_names_free)

GpuName gpu_names_find(GpuNames *names, const char *text);
