/* From records to entities and their input figures. */
#pragma once

#include "model/state.h"

/* Whether the key gives an input figure. A few numbers that no formula may read are only attributes. */
gboolean inputs_is_number(const Key *key);
/* The key that a figure comes from, or NULL. */
const Key *inputs_key(const Figure *figure);
/* "Capital cost per unit, server" for the column "capex.server" of that key. */
const char *inputs_label(const Key *key, const char *column);
/* An entity with the record's numbers as inputs and the rest as attributes. */
Entity *inputs_add_entity(Model *model, Section section, const Record *record);
void inputs_fill(Model *model, Entity *entity, Section section, const Record *record);
/* Gives each of these keys (space-separated) that is absent, and that suits the entity, its default, as an input. */
void inputs_default(Entity *entity, const char *keys);
/* An input that is no key of a briefing: as set, else `fact`. */
Figure *inputs_add_own(const Model *model, Entity *entity, const Key *key, const Fact *fact);
const Record *model_record(const Model *model, const Entity *entity);
Place model_place(const Model *model, const Entity *entity, const char *key);
/* The entity of this kind that `fact` names. NULL if `fact` is, and with a problem if there is none. */
Entity *model_refer(Model *model, const char *kind, const Fact *fact);
/* Those that a list names, without repeats. */
GPtrArray *model_refer_all(Model *model, const char *kind, const Entity *entity, const char *key);
/* Links to the entity of this kind whose id the figure in `column` comes to, if there is one. */
void entity_link_chosen(Entity *entity, const char *link, const char *kind, const char *column);
const Entity *model_as_stated(const Model *model, const Entity *entity);
gboolean entity_is(const Entity *entity, const char *name, const char *text);
