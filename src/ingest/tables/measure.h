/* The words of a heading or a cell, and what they say of a number: its unit, its currency and what it is for. */
#pragma once

#include "base/unit.h"

#define MOST_WORDS 32

typedef struct {
    char text[24]; /* in lower case, with no accents; "/" is "per" and "#" is "number" */
    guint bracket; /* which pair of brackets it is in, from 1; 0 outside any */
} Word;

typedef struct {
    Word at[MOST_WORDS];
    guint count;
    gboolean cut; /* there were more */
} Words;

/* Footnote marks and punctuation are dropped. */
void words_split(const char *text, Words *words);
/* The first word of `text` that is among the space-separated `wanted`, interned; or NULL. */
const char *words_find(const char *text, const char *wanted);
/* A bit for each of the words that is among them. */
guint32 words_mask(const Words *words, const char *wanted);

typedef enum { DIMENSION_NONE, DIMENSION_TIME, DIMENSION_BYTES, DIMENSION_POWER, DIMENSION_FLOPS } Dimension;
typedef enum { SCOPE_UNSAID, SCOPE_GPU, SCOPE_UNIT, SCOPE_FLEET } Scope;
typedef enum { COUNTED_UNSAID, COUNTED_TOKENS, COUNTED_SAMPLES, COUNTED_OTHER } Counted;

#define SECONDS_IN_HOUR 3600.0
#define SECONDS_IN_MONTH (730 * SECONDS_IN_HOUR)

typedef struct {
    Dimension dimension;
    double factor;   /* the unit in seconds, gigabytes, watts or TFLOPS */
    gboolean binary; /* GiB, not GB */
    double period_s; /* 3600 for "per hour"; 0 if unsaid */
    double scale;    /* 1000 for "in thousands"; 0 if unsaid */
    Scope scope;
    Counted counted;
    const char *currency; /* an ISO code, "$" or "¥" */
    gboolean percent;
    gboolean total;
    gboolean per_item; /* per step, per token */
    gboolean per_kw;
    guint32 unknown;  /* a bit for each word that was not understood */
    gboolean divided; /* it is per something that was not understood, so the number is not what it seems */
} Measure;

/* Reads the words, but for those whose bit is set in `skipped`. */
Measure measure_read(const Words *words, guint32 skipped);
Measure measure_of(const char *text);
/* What `own` says, and what `general` says where that is silent. */
Measure measure_over(Measure own, Measure general);

/* Whether a number so described can be brought to `unit`. */
gboolean measure_suits(const Measure *measure, Unit unit);
/* What to multiply such a number by. A price keeps its period. */
double measure_factor(const Measure *measure, Unit unit);

/* The first currency that `text` names, or NULL. */
const char *measure_find_currency(const char *text);
