/* Spec sheets written as "Label: value" lines or bullets. Each device becomes a table of two columns. */
#include "base/text.h"
#include "ingest/tables/formats/formats.h"
#include "ingest/tables/specs/spec_cell.h"

#include <string.h>

#define LONGEST_TITLE 80
#define SECTION_WORDS                                                                                                  \
    "specification specifications spec specs technical tech key features overview summary introduction general "       \
    "details architecture memory compute performance peak tensor core cores power thermal cooling interconnect "       \
    "connectivity nvlink network networking physical dense sparse sparsity with without and gpu"

typedef struct {
    TableFile *file;
    Table *table;        /* of the device that is being read; or NULL */
    Cell title;          /* the heading that the next device stands under; its text may be NULL */
    const char *section; /* a lesser heading within a device; or "" */
    GHashTable *labels;  /* interned, of the table's understood rows */
    gsize indent;        /* of the line that is being read */
    gsize section_indent;
    gboolean is_nested; /* the section's lines are indented under it */
    gboolean has_rating, has_speed;
} Page;

static void add_row(Page *page, Cell label, Cell value) {
    if (!page->table) {
        page->table = table_file_add(page->file);
        page->table->caption = page->title.text;
        Cell title = page->title.text ? page->title : (Cell){"Specifications", label.line, 1};
        table_put(page->file, page->table, 0, 1, title);
    }
    guint row = page->table->rows->len;
    table_put(page->file, page->table, row, 0, label);
    table_put(page->file, page->table, row, 1, value);
}

/* Whatever follows is not this device's, so it needs a name of its own. */
static void end_device(Page *page) {
    if (g_hash_table_size(page->labels))
        page->title.text = NULL;
    page->table = NULL;
    page->section = "";
    g_hash_table_remove_all(page->labels);
}

static gboolean is_section(const char *text) {
    Words words;
    words_split(text, &words);
    gboolean is_plain = words.count > 0;
    for (guint i = 0; i < words.count; i++)
        is_plain &= text_among(words.at[i].text, SECTION_WORDS);
    return is_plain || heading_read(TOPIC_SPECS, text).key;
}

static void read_unlabelled(Page *page, const char *text, guint line, gboolean is_bullet) {
    g_autofree char *bare = g_strndup(text, strlen(text) - g_str_has_suffix(text, ":"));
    if (is_section(bare)) {
        page->section = intern(bare);
        page->section_indent = page->indent;
        page->is_nested = FALSE;
        add_row(page, (Cell){bare, line, 1}, (Cell){""});
    } else if (!is_bullet) {
        end_device(page);
        if (strlen(bare) <= LONGEST_TITLE && !g_str_has_suffix(bare, ".") && *bare != '*')
            page->title = (Cell){intern(bare), line, 1};
    } else if (g_str_has_suffix(text, ":") || (strpbrk(bare, G_CSET_DIGITS) && g_hash_table_size(page->labels))) {
        end_device(page);
    }
}

/* "Bandwidth" under "Interconnect" is not the memory's. */
static const char *label_in_section(const Page *page, const char *label) {
    Heading alone = heading_read(TOPIC_SPECS, label);
    if (!*page->section || (alone.key && !heading_is_loose(&alone)))
        return intern(label);
    const char *both = text_intern("%s %s", page->section, label);
    gboolean is_link = words_find(page->section, "interconnect connectivity nvlink network networking") != NULL;
    return is_link || heading_read(TOPIC_SPECS, both).key ? both : intern(label);
}

static void read_labelled(Page *page, const char *label, Cell value) {
    Field field = {heading_read(TOPIC_SPECS, label), label};
    const Key *key = field.heading.key;
    const char *mark = text_is(field.heading.name, "name") ? intern("") : text_intern("%s: %s", page->section, label);
    if (key && g_hash_table_contains(page->labels, mark))
        end_device(page);
    if (key)
        g_hash_table_add(page->labels, (char *)mark);
    add_row(page, (Cell){label, value.line, 1}, value);
    Amount amounts[MOST_AMOUNTS];
    if (key && key->unit != UNIT_TEXT && spec_cell_amounts(&field, &value, key->unit, amounts)) {
        page->has_rating |= text_among(key->name, "memory_gb tdp_w");
        page->has_speed |= text_is(key->name, "memory_bw_gb_s");
    }
    page->has_speed |= words_find(label, "tflops pflops") ||
                       words_find(value.text, "tflops teraflops pflops petaflops tflop pflop") != NULL;
}

static const char *skip_bullet(const char *text) {
    static const char *const bullets[] = {"- ", "* ", "+ ", "• ", "· ", "– "};
    for (guint i = 0; i < G_N_ELEMENTS(bullets); i++)
        if (g_str_has_prefix(text, bullets[i]))
            return text + strlen(bullets[i]);
    return text;
}

static void read_line(Page *page, const char *line, guint number, gboolean is_heading) {
    const char *text = skip_bullet(line), *colon = is_heading ? NULL : strstr(text, ": ");
    if (!colon || !strpbrk(colon, G_CSET_DIGITS) || *text == '*')
        table_file_add_prose(page->file, line);
    if (colon) {
        g_autofree char *label = g_strndup(text, colon - text);
        const char *value = colon + 1 + strspn(colon + 1, " ");
        read_labelled(page, label_in_section(page, label),
                      (Cell){value, number, g_utf8_pointer_to_offset(line, value) + 1});
    } else if (text[strspn(text, "-=_ ")]) {
        read_unlabelled(page, text, number, text != line);
    }
}

/* A line back at the margin of a section with indented lines is no longer in it, so not under its word on sparsity. */
static void follow_indent(Page *page, const char *line, guint number) {
    page->indent = strspn(line, " \t");
    if (!*page->section || !line[page->indent])
        return;
    if (page->indent > page->section_indent) {
        page->is_nested = TRUE;
    } else if (page->is_nested) {
        page->section = "";
        add_row(page, (Cell){"Other", number, 1}, (Cell){""});
    }
}

void labelled_load(TableFile *file, const char *text) {
    g_autoptr(GRegex) markup = markdown_markup_new();
    g_autoptr(GHashTable) labels = g_hash_table_new(NULL, NULL);
    Page page = {file, .section = "", .labels = labels};
    gboolean is_measured = FALSE;
    const char *at = text;
    for (guint number = 1; *at && !file->fault; number++) {
        g_autofree char *line = formats_next_line(&at);
        follow_indent(&page, line, number);
        g_autofree char *plain = markdown_plain(markup, g_strstrip(g_strdelimit(line, "\t", ' ')));
        is_measured |= words_find(plain, "measured achieved elapsed") != NULL;
        read_line(&page, g_strstrip(plain), number, *line == '#');
    }
    /* Logs print labelled figures too, and those must not replace a device's peaks. */
    if (!page.has_rating || !page.has_speed || is_measured)
        g_ptr_array_set_size(file->tables, 0);
}
