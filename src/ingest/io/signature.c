#include "ingest/io/signature.h"

#include "base/text.h"

#include <string.h>

#define MAGIC(offset, bytes, signature)                                                                                \
    { offset, bytes, sizeof(bytes) - 1, signature }

enum { ZIP_FIRST_NAME_BYTES = 200 };

static const struct {
    gsize offset;
    const char *bytes;
    gsize length;
    Signature signature;
} magics[] = {
    MAGIC(0, "%PDF-", SIGNATURE_PDF),
    MAGIC(0, "PK\3\4", SIGNATURE_ZIP),
    MAGIC(0, "\xD0\xCF\x11\xE0", SIGNATURE_OLD_OFFICE),
    MAGIC(257, "ustar\0", SIGNATURE_TAR),
    MAGIC(257, "ustar  \0", SIGNATURE_TAR),
    MAGIC(0, "PAR1\x15", SIGNATURE_PARQUET),
    MAGIC(0, "ARROW1\0", SIGNATURE_PARQUET),
    MAGIC(4, "\0\0\0\0{\"", SIGNATURE_CHECKPOINT), /* safetensors: the length of a JSON header, then the header */
    MAGIC(0, "GGUF\3\0", SIGNATURE_CHECKPOINT),
    MAGIC(0, "\x93NUMPY", SIGNATURE_CHECKPOINT),
    MAGIC(0, "7z\xBC\xAF", SIGNATURE_OTHER_ARCHIVE),
    MAGIC(0, "Rar!\x1A\a", SIGNATURE_OTHER_ARCHIVE),
};

/* A block of RFC 5322 header fields that has a sender, and a field that only a mail program writes. */
static gboolean is_email(const char *at, const char *end) {
    gboolean has_sender = FALSE, has_more = FALSE;
    for (gboolean is_first = TRUE; at < end && *at != '\r' && *at != '\n'; is_first = FALSE) {
        const char *line_end = memchr(at, '\n', end - at), *colon = at;
        while (colon < end && *colon != ':' && g_ascii_isgraph(*colon))
            colon++;
        g_autofree char *name = g_ascii_strdown(at, colon - at);
        gboolean is_field = colon > at && colon < end && *colon == ':';
        if (line_end && !is_field && !(is_first ? text_is(name, "from") : *at == ' ' || *at == '\t'))
            return FALSE;
        has_sender |= is_field && text_among(name, "from received");
        has_more |= is_field && text_among(name, "subject message-id mime-version return-path");
        at = line_end ? line_end + 1 : end;
    }
    return has_sender && has_more;
}

Signature signature_of(const char *bytes, gsize length) {
    for (gsize i = 0; i < G_N_ELEMENTS(magics); i++) {
        if (length < magics[i].offset + magics[i].length ||
            memcmp(bytes + magics[i].offset, magics[i].bytes, magics[i].length) != 0)
            continue;
        gboolean is_pytorch = magics[i].signature == SIGNATURE_ZIP &&
                              memmem(bytes, MIN(length, ZIP_FIRST_NAME_BYTES), "/data.pkl", strlen("/data.pkl"));
        return is_pytorch ? SIGNATURE_CHECKPOINT : magics[i].signature;
    }
    gsize mark = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return is_email(bytes + mark, bytes + MIN(length, SIGNATURE_BYTES)) ? SIGNATURE_EMAIL : SIGNATURE_NONE;
}

const char *signature_refusal(Signature signature) {
    switch (signature) {
    case SIGNATURE_PARQUET:
        return "It is a Parquet or Arrow file, which gpubrief does not read. Export it as CSV, which may be "
               "compressed. For a bill, choose gzip and text/csv in AWS's Data Exports, CSV in Azure's Cost "
               "Management, "
               "or bq query --format=json for Google's.";
    case SIGNATURE_CHECKPOINT:
        return "It holds a model's weights or other tensors. For a model's shape, give its config.json.";
    case SIGNATURE_OTHER_ARCHIVE:
        return "It is a 7z or RAR archive. Unpack it and give the folder, or pack it as zip or tar.";
    case SIGNATURE_TAR:
        return "It is a tar archive. Give it under 'inputs', or unpack it and give the folder.";
    default:
        return NULL;
    }
}

gboolean signature_is_data_shard(const char *text) {
    static const char *const keys[] = {
        "\"text\":", "\"messages\":", "\"content\":", "\"input_ids\":", "\"conversations\":", "\"instruction\":"};
    gssize length = (gssize)strcspn(text, "\n");
    if (!g_str_has_prefix(text, "{\"") || !g_str_has_prefix(text + length, "\n{\"") ||
        g_strstr_len(text, length, "\"record\":")) /* which is Loguru's log */
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        if (g_strstr_len(text, length, keys[i]))
            return TRUE;
    return FALSE;
}
