/* What the headings of tables can be called. Each key's own name and label are understood without being listed. */
#pragma once

#include "records/schema.h"

typedef enum { TOPIC_RUNS, TOPIC_OFFERS, TOPIC_SPECS, TOPIC_COUNT } Topic;

/* Synonyms are parted by |. Their spaces need not be typed, and parts joined by + may come in any order. */
typedef struct {
    const char *key;
    const char *synonyms;
    const char *implies; /* what the heading says besides, for the topic's reader: "on-demand", "loose" */
} Term;

typedef struct {
    Section section;
    const Term *terms;       /* ended by a row with no key */
    const Key *extra_keys;   /* that only tables have; ended by a row with no name */
    const char *never;       /* keys of the section that a table cannot give. These are space-separated */
    const char *fillers;     /* words that change nothing */
    const char *spoilers;    /* words that make a heading something else, even in brackets */
    const char *scoped_keys; /* keys that may be given per GPU, per unit or in total */
} Vocabulary;

const Vocabulary *vocabulary_of(Topic topic);
const Key *vocabulary_key(Topic topic, const char *name);

/* The cost that a word names in a quote sheet: "capex" for "network", "opex_per_month" for "support". Or NULL. */
const char *vocabulary_cost_line(const char *word);
