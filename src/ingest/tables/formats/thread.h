/* An e-mail may quote earlier ones, whose prices no longer hold, or forward one, whose prices do. */
#pragma once

#include <glib.h>

#define THREAD_DEEPEST 12

/* Whether the text, plain or HTML, starts as an e-mail does. */
gboolean thread_is_mail(const char *text);
/* Whether its subject says that it passes on another's message. */
gboolean thread_is_forwarded(const char *text);

/* The text with what it quotes more than `depth` times over left out, and each line where it was. A forwarded
 * message is given its own sender and date. `is_whole` is set where nothing was left out. */
char *thread_to_depth(const char *text, guint depth, gboolean *is_whole);
