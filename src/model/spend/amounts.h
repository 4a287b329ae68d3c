/* Inputs from a history or from last quarter's figures, and totals over chosen entities. */
#pragma once

#include "model/state.h"

/* An input of the registry that no key of the briefing stands behind. */
Figure *amounts_input(Entity *entity, const char *column, double number, Place place, const char *note);

/* A figure of last quarter's as an input, if it has one with that id. */
Figure *amounts_take(Entity *entity, const char *column, const SavedBriefing *previous, const char *id, ...)
    G_GNUC_PRINTF(4, 5);

/* The total of these Sum *, as an input; NULL if there are none. Money in other currencies is an input for each, and
 * the column converts and adds them. */
Figure *amounts_add(Model *model, Entity *entity, const char *column, const GPtrArray *sums);

/* Makes a table from an interned key to an array, and adds to it. */
GHashTable *amounts_groups_new(void);
void amounts_group(GHashTable *groups, const char *key, void *item);

/* The sum of `column` over those of `entities` that have it, as a formula in brackets. NULL where none has. */
const char *amounts_total(const GPtrArray *entities, const char *column);
/* Derives that sum as `name`, if there is one. */
Figure *amounts_derive(Entity *entity, const char *name, const GPtrArray *entities, const char *column);
/* "a + b", of those of the space-separated `columns` that the entity has. NULL where it has none. */
const char *amounts_own(const Entity *entity, const char *columns);

/* Those of `entities` that link to `to`, or whose attribute is `text`. */
GPtrArray *amounts_linked(const GPtrArray *entities, const char *link, const Entity *to);
GPtrArray *amounts_where(const GPtrArray *entities, const char *attribute, const char *text);

/* "2026-10", from its first day. Interned. */
const char *amounts_month_id(int month);
