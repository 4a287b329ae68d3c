#include "ingest/io/found.h"

#include "base/output.h"
#include "base/text.h"

#include <string.h>

#define OUTPUT_NAMES "briefing.pdf briefing.xlsx briefing.json " OUTPUT_NOTICE
#define BACKUP_ENDINGS "bak orig swp wbk xlk"
#define CHECKPOINT_ENDINGS "safetensors pt pth ckpt distcp gguf onnx nemo npy npz tfrecord mds"
#define CHECKPOINT_NAMES "tokenizer.json vocab.json merges.txt tokenizer.model"

static void found_free(void *data) {
    Found *found = data;
    g_free(found->disk_path);
    g_free(found->name);
    g_free(found->member);
    g_free(found);
}

GPtrArray *found_list_new(void) {
    return g_ptr_array_new_with_free_func(found_free);
}

Found *found_add(GPtrArray *list, const char *disk_path, const char *name) {
    Found *found = g_new(Found, 1);
    *found = (Found){g_strdup(disk_path), g_utf8_make_valid(name, -1)};
    g_ptr_array_add(list, found);
    return found;
}

Source found_open(const Found *found) {
    return found->container ? source_within(found->spool, found->start, found->size) : source_open(found->disk_path);
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

gboolean found_is_output(const char *path) {
    const char *name = last_part(path);
    g_autofree char *folder = g_path_get_dirname(path);
    gboolean is_picture = g_str_has_suffix(name, ".svg") || g_str_has_suffix(name, ".png");
    return text_among(name, OUTPUT_NAMES) || (is_picture && text_is(last_part(folder), "charts"));
}

gboolean found_is_passed_over(const char *path) {
    const char *name = last_part(path);
    gboolean is_yaml = g_str_has_suffix(name, ".yaml") || g_str_has_suffix(name, ".yml");
    return name[0] == '.' || text_is(name, "__MACOSX") || (is_yaml && g_str_has_prefix(name, "briefing")) ||
           found_is_output(path);
}

/* As in c4-train.00007-of-01024.json.gz. */
static gboolean is_numbered_as_shard(const char *name) {
    const char *of = strstr(name, "-of-");
    return of && strspn(of + strlen("-of-"), G_CSET_DIGITS) >= 5 && !strstr(of, ".log") && !strstr(of, ".csv");
}

const char *found_reason_in_name(const char *path) {
    g_autofree char *name = g_ascii_strdown(last_part(path), -1);
    const char *ending = strrchr(name, '.') ? strrchr(name, '.') + 1 : NULL;
    if (g_str_has_suffix(name, "~") || g_str_has_prefix(name, "~$") || text_among(ending, BACKUP_ENDINGS) ||
        (*name == '#' && g_str_has_suffix(name, "#")))
        return "It is an editor's backup or lock file. To read it all the same, name it under 'inputs'.";
    if (text_among(ending, CHECKPOINT_ENDINGS) || text_among(name, CHECKPOINT_NAMES) ||
        g_str_has_suffix(name, ".index.json") || is_numbered_as_shard(name))
        return "By its name it is a part of a model's checkpoint or of a data set. If not, name it under 'inputs'.";
    return NULL;
}
