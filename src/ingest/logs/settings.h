/* A job's settings, however it dumps them: "name ..... 1", "name: 1", "name=1", "--name 1" or as JSON. They are held
 * in a record under a reader's own keys, with true and false as "yes" and "no". */
#pragma once

#include "ingest/io/input.h"
#include "records/record.h"

/* A table of these ends with a row that has no name. */
typedef struct {
    const char *name; /* as the file has it */
    const char *key;  /* as it is kept; NULL for the name itself */
} Setting;

Record *settings_new(void);

/* Takes each setting in `text`. A later value replaces an earlier one, except that one from a dotted dump, which is the
 * framework's last word, yields only to another. Comments and references to other settings are passed over. */
void settings_take(Record *settings, const Setting *table, const char *text, Place place);

/* Takes the members of a JSON object whose pointer is `pointer`. Earlier rows of the table win. */
void settings_take_json(Record *settings, const Setting *table, json_object *object, Input *input, const char *pointer);

/* Whether it is from a dotted dump. */
gboolean settings_is_final(const Record *settings, const char *key);

/* Whether it is set, and not to no, 0 or nothing. */
gboolean settings_is_on(const Record *settings, const char *key);

/* Copies each of the space-separated `keys` that is a number over 0, or a text, that `to` lacks. */
void settings_copy_numbers(const Record *settings, Record *to, const char *keys);
void settings_copy_texts(const Record *settings, Record *to, const char *keys);

/* Unless `to` has `key`, gives it the first of the space-separated `names` that is a number over 0. */
void settings_copy_first(const Record *settings, const char *names, Record *to, const char *key);

/* Removes the settings that were read from line `first` to line `last`, but for the space-separated `kept`. */
void settings_forget(Record *settings, guint first, guint last, const char *kept);

/* The run precision that a data type's or a recipe's name means ("torch.bfloat16", "mxfp8", "16-mixed"), or NULL. */
const char *settings_precision(const char *name);
