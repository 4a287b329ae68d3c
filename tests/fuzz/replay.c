/* Runs the fuzz targets without libFuzzer: on the inputs that once broke them, and on seeded mutations. */
#include "base/text.h"
#include "ingest/reader.h"
#include "support/support.h"
#include "targets.h"

#include <stdio.h>

static int by_path(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void add_files(GPtrArray *paths, const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        add_files(paths, inner);
    }
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add(paths, g_strdup(path));
}

static GPtrArray *files_under(const char *folders) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) each = g_strsplit(folders, " ", -1);
    for (char **folder = each; *folder; folder++)
        add_files(paths, *folder);
    g_ptr_array_sort(paths, by_path);
    return paths;
}

static GString *content_of(const char *path) {
    g_autofree char *bytes = NULL;
    gsize length = 0;
    cr_assert(g_file_get_contents(path, &bytes, &length, NULL));
    return g_string_new_len(bytes, (gssize)length);
}

static void replace_next_number(GString *text, gssize at, GRand *random) {
    static const char *const extremes[] = {"0", "-1", "1e308", "1e-300", "4294967296", "1e15", "nan", "0.5", ""};
    while (at < (gssize)text->len && !g_ascii_isdigit(text->str[at]))
        at++;
    g_string_erase(text, at, (gssize)strspn(text->str + at, "0123456789."));
    g_string_insert(text, at, extremes[g_rand_int_range(random, 0, G_N_ELEMENTS(extremes))]);
}

static void mutate(GString *text, GRand *random) {
    gssize at = g_rand_int_range(random, 0, (int)text->len + 1);
    gssize span = g_rand_int_range(random, 0, (int)MIN(text->len - at, 80) + 1);
    g_autofree char *piece = g_strndup(text->str + at, span);
    int way = g_rand_int_range(random, 0, 8);
    if (way == 0)
        g_string_truncate(text, at);
    else if (way == 1)
        g_string_erase(text, at, span);
    else if (way == 2)
        g_string_insert(text, g_rand_int_range(random, 0, (int)text->len + 1), piece);
    else if (way == 3)
        g_string_insert_c(text, at, (char)g_rand_int_range(random, 0, 256));
    else
        replace_next_number(text, at, random);
}

/* The reader of patterns takes no file unless a briefing gives it one. */
Test(fuzz, each_reader_is_in_a_target) {
    for (const Reader *const *reader = reader_registry; *reader; reader++) {
        gboolean is_in = text_is((*reader)->format, "pattern");
        for (const Target *target = fuzz_targets; target->name; target++)
            is_in |= target->formats && text_among((*reader)->format, target->formats);
        cr_expect(is_in, "add %s to a target in tests/fuzz/targets.c", (*reader)->format);
    }
}

Test(fuzz, inputs_that_once_broke_a_target_no_longer_do) {
    g_autoptr(Rig) rig = rig_new();
    g_autoptr(GPtrArray) all = files_under("tests/fuzz/found");
    guint replayed = 0;
    for (const Target *target = fuzz_targets; target->name; target++) {
        g_autofree char *folder = g_build_filename("tests/fuzz/found", target->name, NULL);
        g_autoptr(GPtrArray) paths = files_under(folder);
        for (guint i = 0; i < paths->len; i++, replayed++) {
            g_autoptr(GString) input = content_of(paths->pdata[i]);
            target_run(target, rig, input->str, input->len);
        }
    }
    cr_expect_eq(replayed, all->len, "a file in tests/fuzz/found is not in the folder of a target");
}

/* The input being tried is kept in the build folder, where it stays if it breaks its target. */
Test(fuzz, seeded_mutations_break_no_target) {
    g_autoptr(Rig) rig = rig_new();
    for (const Target *target = fuzz_targets; target->name; target++) {
        g_autofree char *folders = target_seeds(target);
        g_autoptr(GPtrArray) seeds = files_under(folders);
        g_autoptr(GRand) random = g_rand_new_with_seed(2027);
        g_autofree char *kept = g_strconcat(PROGRAM_PATH "-mutation-", target->name, NULL);
        cr_assert_gt(seeds->len, 0, "%s has no seeds", target->name);
        for (guint run = 0; run < target->quick_runs; run++) {
            g_autoptr(GString) input = content_of(seeds->pdata[run % seeds->len]);
            for (int changes = g_rand_int_range(random, 1, 4); changes > 0; changes--)
                mutate(input, random);
            g_file_set_contents_full(kept, input->str, (gssize)input->len, G_FILE_SET_CONTENTS_NONE, 0644, NULL);
            target_run(target, rig, input->str, input->len);
            remove(kept);
        }
    }
}
