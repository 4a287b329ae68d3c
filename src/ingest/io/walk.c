/* Walks folders and expands globs, passing over what is not an input. */
#include "ingest/io/walk.h"

#include "base/limits.h"
#include "base/text.h"

#include <errno.h>
#include <glob.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *base; /* absolute */
    GPtrArray *found;
    GHashTable *visited; /* of folders, by device and inode */
} Walk;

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
    g_autofree char *name = relative_name(state->base, disk_path);
    Found *found = found_add(state->found, disk_path, name);
    found->reason = reason;
    return found;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void visit(Walk *state, const char *disk_path, int depth);

static void visit_all(Walk *state, char **paths, gsize count, int depth) {
    if (count > 0)
        qsort(paths, count, sizeof *paths, compare_paths);
    for (gsize i = 0; i < count && state->found->len <= LIMIT_FILES; i++)
        if (!found_is_passed_over(paths[i]))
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
        add_found(state, disk_path, found_reason_in_name(disk_path))->size = status.st_size;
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
    if (found->reason == found_reason_in_name(disk_path))
        found->reason = NULL;
    g_autofree char *folder = g_path_get_dirname(disk_path);
    struct stat here;
    struct stat output;
    if (exclude && found_is_output(disk_path) && stat(folder, &here) == 0 && stat(exclude, &output) == 0 &&
        here.st_dev == output.st_dev && here.st_ino == output.st_ino)
        found->reason = "It is an output of this build, so it cannot be an input. Rename it, or build elsewhere.";
}

/* A path such as quotes.zip/north.pdf stands for the file that it passes through, and names a member of that. */
static void visit_member(Walk *state, const char *disk_path) {
    g_autofree char *container = g_canonicalize_filename(disk_path, NULL);
    while (!g_file_test(container, G_FILE_TEST_EXISTS) && strrchr(container, '/') > container)
        *strrchr(container, '/') = '\0';
    visit_named(state, container, NULL);
    Found *found = state->found->len ? state->found->pdata[0] : NULL;
    char *member = relative_name(state->base, disk_path);
    if (found && g_str_has_prefix(member, found->name) && member[strlen(found->name)] == '/')
        found->member = g_steal_pointer(&member);
    g_free(member);
}

GPtrArray *walk(const char *path, Place place, const char *base, const char *exclude, Problems *problems) {
    base = base ? base : ".";
    g_autofree char *absolute_base = g_canonicalize_filename(base, NULL);
    g_autofree char *disk_path = g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(base, path, NULL);
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Walk state = {absolute_base, found_list_new(), visited};
    struct stat status;
    if (lstat(disk_path, &status) == 0 || errno == EACCES)
        visit_named(&state, disk_path, exclude);
    else if (errno == ENOTDIR)
        visit_member(&state, disk_path);
    else if (!strpbrk(path, "*?[{"))
        problems_add(problems, place, "There is no file or folder '%s'. Check its name%s.", path,
                     place.file ? ": paths are relative to the briefing file" : "");
    else if (count_choices(path) > LIMIT_GLOB_CHOICES)
        problems_add(problems, place, "The braces here make more than the limit of %d patterns. Use * instead.",
                     LIMIT_GLOB_CHOICES);
    else if (!visit_glob(&state, base, path))
        problems_add(problems, place, "No file matches '%s'. Check the pattern.", path);
    if (state.found->len > LIMIT_FILES) {
        problems_add(problems, place, "'%s' holds more than the limit of %d files. Name a smaller folder.", path,
                     LIMIT_FILES);
        g_ptr_array_set_size(state.found, 0);
    }
    return state.found;
}
