#include "ingest/usage/gres.h"

#include "base/intern.h"

#include <string.h>

static inline gboolean is_resource(const char *name, gsize length, const char *wanted) {
    gsize size = strlen(wanted);
    return length >= size && memcmp(name, wanted, size) == 0 && (length == size || name[size] == ':');
}

void gres_take(Gres *gres, const char *name, gsize length, double count) {
    if (!(count > 0))
        return;
    if (is_resource(name, length, "shard") || is_resource(name, length, "mps")) {
        gres->shards = MAX(gres->shards, count);
    } else if (!is_resource(name, length, "gpu")) {
        return;
    } else if (length == strlen("gpu")) {
        gres->total = count;
    } else if (gres->types == GRES_MOST_TYPES) {
        gres->typed[GRES_MOST_TYPES - 1].name[0] = '\0';
        gres->typed[GRES_MOST_TYPES - 1].count += count;
    } else {
        gsize kept = MIN(length - strlen("gpu:"), GRES_NAME_BYTES - 1);
        memcpy(gres->typed[gres->types].name, name + strlen("gpu:"), kept);
        gres->typed[gres->types].name[kept] = '\0';
        gres->typed[gres->types++].count = count;
    }
}

/* Slurm writes 2,048 as "2K" unless told --noconvert. */
static inline double read_count(const char *text) {
    double count = 0;
    for (; g_ascii_isdigit(*text); text++)
        count = count * 10 + (*text - '0');
    return *text == 'K' ? count * 1024 : count;
}

gboolean gres_read_tres(Gres *gres, const char *text) {
    for (const char *at = text; (at = strchr(at, '/'));) {
        const char *name = ++at;
        if (at - text < 5 || memcmp(at - 5, "gres", 4) != 0)
            continue;
        for (at = name; *at && *at != '=' && *at != ',';)
            at++;
        if (*at != '=')
            return FALSE;
        gres_take(gres, name, at - name, read_count(at + 1));
    }
    return !*text || strchr(text, '=');
}

void gres_read_old(Gres *gres, const char *text) {
    /* Where the controller lacked the plugin, it wrote the number that "gpu" hashes to. */
    static const char hashed[] = "7696487:";
    for (const char *at = text; *at; at += *at == ',') {
        gsize length = strcspn(at, ",");
        const char *colon = g_strrstr_len(at, (gssize)length, ":");
        if (g_str_has_prefix(at, hashed))
            gres->total = read_count(at + strlen(hashed));
        else if (colon)
            gres_take(gres, at, colon - at, read_count(colon + 1));
        at += length;
    }
}

double gres_count(const Gres *gres) {
    double typed = 0;
    for (guint i = 0; i < gres->types; i++)
        typed += gres->typed[i].count;
    return gres->total > 0 ? gres->total : typed;
}

/* Where "2g.20gb" or "2g_20gb" starts, or NULL. */
static const char *find_slice(const char *type) {
    for (const char *at = type; *at; at++) {
        if (*at < '1' || *at > '7' || (at > type && g_ascii_isalnum(at[-1])) || at[1] != 'g' || !at[2] ||
            !strchr("._", at[2]))
            continue;
        gsize digits = strspn(at + 3, G_CSET_DIGITS);
        if (digits && g_str_has_prefix(at + 3 + digits, "gb"))
            return at;
    }
    return NULL;
}

double gres_slice_share(const char *type, const char **board) {
    const char *slice = find_slice(type);
    g_autofree char *name = g_strndup(type, slice ? (gsize)(slice - type) : strlen(type));
    for (gsize end = strlen(name); slice && end > 0 && !g_ascii_isalnum(name[end - 1]); end--)
        name[end - 1] = '\0';
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    *board = *valid && !g_str_has_suffix(valid, "mig") ? intern(valid) : NULL;
    if (!slice)
        return 1;
    gboolean has_four = strcasestr(type, "a30") || g_str_has_suffix(slice + 3, "6gb") || strcasestr(type, "6000");
    return MIN((*slice - '0') / (has_four ? 4.0 : 7.0), 1);
}
