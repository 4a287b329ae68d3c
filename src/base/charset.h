/* Turns bytes into text: ICU names the character set, and iconv converts from it. Names are iconv's. */
#pragma once

#include <glib.h>

#define CHARSET_UTF8 "UTF-8"

/* The character set of these bytes, which may be only the start of a file. Interned. */
const char *charset_detect(const char *bytes, gsize length);
gboolean charset_is_known(const char *charset);
/* Whether it is a code page such as windows-1252, which a short text cannot prove, and not a form of Unicode. */
gboolean charset_is_legacy(const char *charset);

/* Whether the bytes are no text in UTF-8 or a code page. Runs of NULs prove nothing: a crash leaves them in a log. */
gboolean charset_is_binary(const char *bytes, gsize length);

/* Makes UTF-8 of a text that comes in pieces. The byte-order mark is dropped, and a broken character becomes U+FFFD. */
typedef struct Decoder Decoder;

Decoder *decoder_new(const char *charset);
void decoder_append(Decoder *decoder, const char *bytes, gsize length, GString *text);
void decoder_free(Decoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decoder, decoder_free)

/* A whole text as UTF-8, without the NULs that pad some exports; NULL where the bytes are not text. A NULL `charset`
 * is detected. */
char *charset_decode(const char *bytes, gsize length, const char *charset);
