/* The values of a briefing file, read together because its numbers and dates show together how it spells them. */
#pragma once

#include "briefing/loader.h"
#include "briefing/yaml_tree.h"

typedef struct {
    Section section;
    Record *record;
    const Key *key;
    const char *name; /* of the fact: "capex.server" */
    const Node *node; /* a text */
} TypedValue;

/* Gives each TypedValue's record its fact, or adds a problem. */
void values_read(Loader *loader, const GArray *values);
