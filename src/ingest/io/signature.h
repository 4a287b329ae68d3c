/* What the first bytes of a file show it to be, before any reader sees it. */
#pragma once

#include <glib.h>

typedef enum {
    SIGNATURE_NONE, /* text, or an unknown binary file */
    SIGNATURE_PDF,
    SIGNATURE_ZIP, /* an archive, or an office document */
    SIGNATURE_OLD_OFFICE,
    SIGNATURE_TAR,
    SIGNATURE_EMAIL,
    SIGNATURE_PARQUET,
    SIGNATURE_CHECKPOINT,
    SIGNATURE_OTHER_ARCHIVE,
} Signature;

/* Enough for the headers that mail servers put before an e-mail's own. */
enum { SIGNATURE_BYTES = 32 * 1024 };

Signature signature_of(const char *bytes, gsize length);

/* Why no reader can take such a file, and what to give instead; or NULL. */
const char *signature_refusal(Signature signature);

/* Whether a file starts as JSON lines of training text. */
gboolean signature_is_data_shard(const char *text);
