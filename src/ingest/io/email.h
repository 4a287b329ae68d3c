/* A saved e-mail (.eml), through GMime. Nothing that it refers to is fetched. */
#pragma once

#include <glib.h>

/* Whether it has so many parts, header fields and addresses that parsing it would take too much memory. */
gboolean email_is_too_large(const char *bytes, gsize length);

/* Its body as a document of its own, under its From, Subject and Date: plain text, or HTML where only that holds a
 * table or there is nothing else. A body that is not encoded keeps the numbers of its lines. NULL if it is no e-mail.
 */
GString *email_body(const char *bytes, gsize length);

/* Visits each attached file and forwarded message, but not the pictures within the text. `name` is the sender's. */
void email_each_attachment(const char *bytes, gsize length,
                           void (*visit)(const char *name, const char *bytes, gsize length, void *data), void *data);
