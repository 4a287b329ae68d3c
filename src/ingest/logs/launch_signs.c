#include "ingest/logs/launch_signs.h"

#include "ingest/logs/fields.h"

#include <string.h>

struct LaunchSigns {
    GRegex *list;
    GRegex *distributed;
};

LaunchSigns *launch_signs_new(void) {
    GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_OPTIMIZE;
    LaunchSigns *signs = g_new0(LaunchSigns, 1);
    signs->list = g_regex_new("\\b(?:gpus|gpu_ids|devices)['\"]? ?[:=] ?['\"[(]?(\\d\\d?(?:, ?\\d\\d?)+)(?![\\w.])",
                              flags, 0, NULL);
    signs->distributed = g_regex_new("\\bdistributed(?: training)? ?[:=] ?true", flags, 0, NULL);
    return signs;
}

void launch_signs_free(LaunchSigns *signs) {
    g_regex_unref(signs->list);
    g_regex_unref(signs->distributed);
    g_free(signs);
}

/* A whole torchrun command that names no count of nodes runs on one. */
static void take_command(const char *text, Place place, Record *settings) {
    double each = field_either(field_number(text, "--nproc_per_node"), field_number(text, "--nproc-per-node"));
    if (!(each >= 1))
        return;
    record_set_number(settings, "gpus_per_node", each, place);
    gboolean is_whole =
        (strstr(text, "torchrun") || strstr(text, "torch.distributed")) && !g_str_has_suffix(text, "\\");
    if (strstr(text, "--nnodes"))
        record_set_number(settings, "nodes", field_number(text, "--nnodes"), place);
    else if (is_whole)
        record_set_number(settings, "nodes", 1, place);
}

static gboolean take_list(const LaunchSigns *signs, const char *text, Place place, Record *settings) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(signs->list, text, 0, &match))
        return FALSE;
    g_autofree char *list = g_match_info_fetch(match, 1);
    g_auto(GStrv) numbers = g_strsplit(list, ",", -1);
    record_set_number(settings, "gpus_per_node", g_strv_length(numbers), place);
    return TRUE;
}

gboolean launch_signs_take(LaunchSigns *signs, const char *text, Place place, Record *settings) {
    gboolean has_list = take_list(signs, text, place, settings);
    take_command(text, place, settings);
    gboolean is_distributed = g_regex_match(signs->distributed, text, 0, NULL);
    return !strcasestr(text, "world") && (has_list || (is_distributed && field_number(text, "n_gpu") == 1));
}

gboolean launch_shows_several(const char *text, const Record *settings) {
    return record_number(settings, "gpus_per_node", 1) > 1 || record_number(settings, "nodes", 1) > 1 ||
           strstr(text, "OMP_NUM_THREADS environment variable for each process");
}
