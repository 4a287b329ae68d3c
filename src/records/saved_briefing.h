/* A briefing's records as briefing.json keeps them, so that a later quarter can work them out again. */
#pragma once

#include "base/json.h"
#include "records/briefing.h"

#define SAVED_BRIEFING_VERSION 1

/* What a later build needs of an earlier briefing.json. */
typedef struct {
    Briefing *briefing; /* values only, with no places */
    Briefing *carried;  /* its title, request, scenarios and notes, where the file has them */
    Place place;
    int date;
    const char *currency;
    const char *sha256;
    GHashTable *values; /* a figure's id to its Value * */
    GHashTable *names;  /* an entity's key to its interned name */
} SavedBriefing;

/* Writes the members "records" and "carried". */
void saved_briefing_write(JsonWriter *json, const Briefing *briefing);

/* NULL, with a problem, for a file that is not a briefing.json or is from a newer version. */
SavedBriefing *saved_briefing_read(const char *disk_path, const char *name, Problems *problems);
void saved_briefing_free(SavedBriefing *saved);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SavedBriefing, saved_briefing_free)

Value saved_briefing_value(const SavedBriefing *saved, const char *figure);
