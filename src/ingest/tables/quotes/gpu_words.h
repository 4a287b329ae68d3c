/* What one line of a quotation says about GPUs. */
#pragma once

#include "ingest/tables/quotes/paper.h"

typedef struct {
    const char *name;   /* interned, with the form and memory that the line gives; NULL if it names none */
    const char *family; /* interned, in lower case: "h100" */
    double count;       /* NaN if unsaid */
    const char *why;    /* where the count follows from a system's name; else NULL */
} GpuWords;

/* "Up to 8 GPUs" and "supports the H100" say what would fit, so they give nothing. */
GpuWords gpu_words_read(Paper *paper, const char *text);

/* How many computers with GPUs the line starts by counting, as in "2x DGX H100"; or NaN. */
double gpu_words_count_machines(Paper *paper, const char *text);

/* The name of a GPU, with the form that it has in such a system: an HGX or a DGX holds SXM modules. */
const char *gpu_words_in_system(Paper *paper, const char *name, const char *system);

/* Whether the line is about a whole computer. */
gboolean gpu_words_name_machine(Paper *paper, const char *text);
/* Whether it is about something that only goes with GPUs, such as their cables, licences or support. */
gboolean gpu_words_name_accessory(Paper *paper, const char *text);
/* Whether it is about equipment beside the computers, such as switches and storage. */
gboolean gpu_words_name_equipment(Paper *paper, const char *text);
