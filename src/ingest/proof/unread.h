/* A file that is skipped must not take prices or GPU figures with it in silence. */
#pragma once

#include "ingest/reader.h"
#include "ingest/tables/table_file.h"

/* For Reading.seems_to_hold, where a fault hides what the file holds. */
#define UNREAD_ANYTHING "prices or GPU figures"

/* What the text of a file that could not be read seems to hold: "prices" or "GPU figures"; or NULL. */
const char *unread_seems_to_hold(const char *text);
/* Sets Reading.seems_to_hold from the prose and cells of a document. */
void unread_look_at_tables(Reading *reading, const TableFile *file);

/* Gives a skipped file an `unread` warning, if its content or its name suggests that it matters. */
void unread_warn(Reading *reading);
