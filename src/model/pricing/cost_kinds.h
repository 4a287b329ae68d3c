/* The kinds of cost by which quotes are compared, whatever each vendor calls its lines. */
#pragma once

#include "model/state.h"

typedef enum {
    COST_SERVERS,
    COST_NETWORK,
    COST_STORAGE,
    COST_SUPPORT,
    COST_INSTALLATION,
    COST_FREIGHT,
    COST_HOSTING,
    COST_OTHER,
    COST_KIND_COUNT
} CostKind;

/* A key of an offer that holds costs. */
typedef struct {
    const char *name;
    const char *words;    /* in a sentence */
    gboolean is_for_unit; /* else it is for the whole fleet */
    CostKind kind;        /* of a lump sum */
} CostKey;

/* Ended by a row with no name. */
extern const CostKey cost_keys[];

/* What an offer says under one key, in its own currency. */
typedef struct {
    const Figure *total; /* NULL where the key does not apply to it */
    gboolean is_quoted;
    gboolean is_itemised;
    gboolean has[COST_KIND_COUNT];
    gboolean is_priced[COST_KIND_COUNT]; /* and not just "included" */
    double amounts[COST_KIND_COUNT];
} CostLines;

CostLines cost_lines_of(const Entity *offer, const CostKey *key);
/* Whether it has a line of this kind under any key. */
gboolean cost_kind_is_stated(const Entity *offer, CostKind kind);
const char *cost_kind_name(CostKind kind);
