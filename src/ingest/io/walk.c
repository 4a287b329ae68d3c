/* Walks folders and expands globs, passing over what is not an input. */
#include "ingest/io/walk.h"

#include "base/limits.h"
#include "base/output.h"
#include "base/text.h"

#include <errno.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>

#define OUTPUT_NAMES "briefing.pdf briefing.xlsx briefing.json " OUTPUT_NOTICE

typedef struct {
    const char *base; /* absolute */
    GPtrArray *found;
    GHashTable *visited; /* of folders, by device and inode */
} Walk;

static void found_free(void *data) {
    Found *found = data;
    g_free(found->disk_path);
    g_free(found->name);
    g_free(found);
}

static char *relative_name(const char *base, const char *disk_path) {
    g_autofree char *path = g_canonicalize_filename(disk_path, NULL);
    g_auto(GStrv) from = g_strsplit(base + 1, "/", -1);
    g_auto(GStrv) to = g_strsplit(path + 1, "/", -1);
    guint shared = 0;
    while (from[shared] && text_is(from[shared], to[shared]))
        shared++;
    GString *name = g_string_new(NULL);
    for (guint i = shared; from[i]; i++)
        g_string_append(name, "../");
    for (guint i = shared; to[i]; i++)
        g_string_append_printf(name, "%s/", to[i]);
    if (name->len == 0)
        g_string_append(name, "./");
    return g_string_free(g_string_truncate(name, name->len - 1), FALSE);
}

static Found *add_found(Walk *state, const char *disk_path, const char *reason) {
    Found *found = g_new0(Found, 1);
    *found = (Found){g_strdup(disk_path), relative_name(state->base, disk_path), reason};
    g_ptr_array_add(state->found, found);
    return found;
}

static gboolean is_output(const char *disk_path) {
    g_autofree char *name = g_path_get_basename(disk_path);
    g_autofree char *folder = g_path_get_dirname(disk_path);
    gboolean is_picture = g_str_has_suffix(name, ".svg") || g_str_has_suffix(name, ".png");
    return text_among(name, OUTPUT_NAMES) || (is_picture && g_str_has_suffix(folder, "/charts"));
}

static gboolean is_passed_over(const char *disk_path) {
    g_autofree char *name = g_path_get_basename(disk_path);
    gboolean is_yaml = g_str_has_suffix(name, ".yaml") || g_str_has_suffix(name, ".yml");
    return name[0] == '.' || (is_yaml && g_str_has_prefix(name, "briefing")) || is_output(disk_path);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void visit(Walk *state, const char *disk_path, int depth);

static void visit_all(Walk *state, char **paths, gsize count, int depth) {
    if (count > 0)
        qsort(paths, count, sizeof *paths, compare_paths);
    for (gsize i = 0; i < count && state->found->len <= LIMIT_FILES; i++)
        if (!is_passed_over(paths[i]))
            visit(state, paths[i], depth);
}

static void visit_folder(Walk *state, const char *disk_path, const struct stat *status, int depth) {
    char *identity = g_strdup_printf("%ju:%ju", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
    if (!g_hash_table_add(state->visited, identity)) {
        add_found(state, disk_path, "It leads to a folder that has been read already.");
        return;
    }
    g_autoptr(GDir) folder = depth < LIMIT_NESTING ? g_dir_open(disk_path, 0, NULL) : NULL;
    if (!folder) {
        add_found(state, disk_path,
                  depth < LIMIT_NESTING
                      ? "The folder cannot be opened. Check that you may read it."
                      : "It is more than " G_STRINGIFY(LIMIT_NESTING) " folders deep. Move its files nearer the top.");
        return;
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_ptr_array_add(paths, g_build_filename(disk_path, name, NULL));
    visit_all(state, (char **)paths->pdata, paths->len, depth + 1);
}

static void visit(Walk *state, const char *disk_path, int depth) {
    struct stat status;
    if (stat(disk_path, &status) != 0)
        add_found(state, disk_path,
                  errno == EACCES ? "It cannot be reached. Check that you may read its folder."
                                  : "It is a link that leads nowhere, or round in a loop. Mend it or remove it.");
    else if (S_ISDIR(status.st_mode))
        visit_folder(state, disk_path, &status, depth);
    else
        add_found(state, disk_path, NULL)->size = status.st_size;
}

/* No fewer than the patterns that its braces stand for. */
static double count_choices(const char *pattern) {
    double choices = 1, in_group = 1;
    for (; *pattern; pattern++) {
        in_group += *pattern == ',';
        if (*pattern == '}') {
            choices *= in_group;
            in_group = 1;
        }
    }
    return choices;
}

static gboolean visit_glob(Walk *state, const char *base, const char *path) {
    g_autoptr(GString) pattern = g_string_new(NULL);
    if (!g_path_is_absolute(path)) {
        for (const char *at = base; *at; at++)
            g_string_append_printf(pattern, strchr("*?[{\\", *at) ? "\\%c" : "%c", *at);
        g_string_append_c(pattern, '/');
    }
    g_string_append(pattern, path);
    glob_t matches = {0};
    gboolean matched = glob(pattern->str, GLOB_NOSORT | GLOB_BRACE, NULL, &matches) == 0;
    if (matched)
        visit_all(state, matches.gl_pathv, matches.gl_pathc, 0);
    globfree(&matches);
    return matched;
}

static void visit_named(Walk *state, const char *disk_path, const char *exclude) {
    visit(state, disk_path, 0);
    if (g_file_test(disk_path, G_FILE_TEST_IS_DIR))
        return;
    Found *found = state->found->pdata[0];
    found->named = TRUE;
    g_autofree char *folder = g_path_get_dirname(disk_path);
    struct stat here;
    struct stat output;
    if (exclude && is_output(disk_path) && stat(folder, &here) == 0 && stat(exclude, &output) == 0 &&
        here.st_dev == output.st_dev && here.st_ino == output.st_ino)
        found->reason = "It is an output of this build, so it cannot be an input. Rename it, or build elsewhere.";
}

GPtrArray *walk(const Wanted *wanted, const GatherOptions *options, Problems *problems) {
    const char *base = options->base ? options->base : ".";
    g_autofree char *absolute_base = g_canonicalize_filename(base, NULL);
    g_autofree char *disk_path =
        g_path_is_absolute(wanted->path) ? g_strdup(wanted->path) : g_build_filename(base, wanted->path, NULL);
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Walk state = {absolute_base, g_ptr_array_new_with_free_func(found_free), visited};
    struct stat status;
    if (lstat(disk_path, &status) == 0 || errno == EACCES)
        visit_named(&state, disk_path, options->exclude);
    else if (!strpbrk(wanted->path, "*?[{"))
        problems_add(problems, wanted->place, "There is no file or folder '%s'. Check its name%s.", wanted->path,
                     wanted->place.file ? ": paths are relative to the briefing file" : "");
    else if (count_choices(wanted->path) > LIMIT_GLOB_CHOICES)
        problems_add(problems, wanted->place, "The braces here make more than the limit of %d patterns. Use * instead.",
                     LIMIT_GLOB_CHOICES);
    else if (!visit_glob(&state, base, wanted->path))
        problems_add(problems, wanted->place, "No file matches '%s'. Check the pattern.", wanted->path);
    if (state.found->len > LIMIT_FILES) {
        problems_add(problems, wanted->place, "'%s' holds more than the limit of %d files. Name a smaller folder.",
                     wanted->path, LIMIT_FILES);
        g_ptr_array_set_size(state.found, 0);
    }
    return state.found;
}
