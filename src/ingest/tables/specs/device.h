/* A device of a spec sheet while its figures are read. */
#pragma once

#include "ingest/tables/entry.h"
#include "ingest/tables/specs/footnote.h"
#include "ingest/tables/specs/spec_cell.h"

/* More than any one GPU has, and less than any system of four or more. */
#define MOST_GPU_GB 300

typedef struct {
    Record *record;
    guint gpus;              /* that the figures are for */
    gboolean unmarked_total; /* a figure that does not say what it is for is for all of them */
    Sparsity general;
    double memory_gb;      /* as printed, unless it is said to be per GPU; else 0 */
    gboolean skips_totals; /* the sheet gives one GPU's figures as well as the system's */
} Device;

/* Notes that the field's cell is not used. `why` is a clause. */
void device_leave_out(const Entry *entry, const Device *device, const Field *field, const char *why);
/* One amount of several: the one per GPU, or the top of a range. NULL where they are alternatives. */
const Amount *device_choose(const Amount *amounts, guint count, const char *key);
/* Brings an amount to one GPU, and records it under `key` with what `fact` already says. */
void device_put(const Entry *entry, const Device *device, const Field *field, const char *key, const Amount *amount,
                Fact fact);

/* device_sizes.c: a memory, a bandwidth or a power, from a field that may have another key than `key`. */
void device_read_size(const Entry *entry, const Device *device, const Field *field, const char *key);

/* device_peaks.c. Dense figures are read in a first turn, and sparse ones in a second where none was dense. */
void device_read_peak(const Entry *entry, const Device *device, const Field *field, gboolean sparse_turn);
