/* A file that is skipped must not take prices or GPU figures with it in silence. */
#pragma once

#include "ingest/reader.h"

/* What the text of a file that could not be read seems to hold: "prices" or "GPU figures"; or NULL. */
const char *unread_seems_to_hold(const char *text);

/* Gives a skipped file an `unread` warning, if its content or its name suggests that it matters. */
void unread_warn(Reading *reading);
