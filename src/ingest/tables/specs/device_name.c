#include "ingest/tables/specs/device_name.h"

#include "base/text.h"
#include "ingest/tables/devices.h"
#include "ingest/tables/specs/footnote.h"
#include "ingest/tables/specs/gpu_count.h"
#include "ingest/tables/specs/label.h"
#include "ingest/tables/specs/title.h"

#include <string.h>

#define MODEL_FAMILIES "llama llama2 llama3 qwen qwen2 qwen3 mistral mixtral gemma gpt bert deepseek resnet"
#define LONGEST_NAME 100
#define MOST_PLAIN_WORDS 4
#define GENERIC_WORDS                                                                                                  \
    "specification specifications spec specs technical datasheet data sheet product value values details summary "     \
    "overview table features key tech accelerator sheet1 performance peak dense sparse sparsity with without "         \
    "power architecture microarchitecture description theoretical brief tflops tflop pflops"

/* A title without its generic words, if what is left can be a device's name. */
static const char *name_in_title(const char *title) {
    g_autofree char *plain = footnote_strip(title ? title : "");
    char *bar = strstr(plain, " | ");
    if (bar && strpbrk(plain, G_CSET_DIGITS) && strpbrk(plain, G_CSET_DIGITS) < bar)
        *bar = '\0';
    g_auto(GStrv) parts = g_strsplit(plain, " ", -1);
    g_autoptr(GString) name = g_string_new(NULL);
    for (char **part = parts; *part; part++)
        if (!words_find(*part, GENERIC_WORDS) && !text_among(*part, "| - – : w/ w/o"))
            g_string_append_printf(name, "%s%s", name->len ? " " : "", *part);
    gboolean is_sentence = g_str_has_suffix(plain, ".") && g_strv_length(parts) > 2;
    return !is_sentence && devices_is_name(name->str) ? intern(name->str) : NULL;
}

/* "Z9 GPU (Peak TFLOP/s)" is the Z9 GPU. */
static const char *name_in_label(const char *label) {
    g_autofree char *plain = footnote_strip(label);
    char *bracket = strrchr(plain, '(');
    if (bracket && bracket > plain && words_find(bracket, GENERIC_WORDS))
        *bracket = '\0';
    char *last = strrchr(g_strchomp(plain), ' ');
    if (last && measure_of(last).dimension == DIMENSION_FLOPS && strlen(last) > strlen(" TF"))
        *last = '\0';
    return intern(plain);
}

static const char *name_in_table(const Grid *grid) {
    const char *name = NULL;
    for (guint row = 0; row < 4 && !name; row++) {
        const Cell *second = table_cell(grid->table, grid->first_position + row, 1);
        if ((!strpbrk(second->text, G_CSET_DIGITS) || second->spanned) && !(*second->text && row))
            name = name_in_title(table_cell(grid->table, grid->first_position + row, 0)->text);
    }
    return name;
}

/* A sentence of a caption may name the device: "Peak rates of the MI300X for each data type." */
static const char *name_in_sentence(const char *sentence) {
    Mention mention = devices_find(sentence);
    if (!words_find(sentence, "peak specifications specification specs"))
        return NULL;
    if (mention.name)
        return mention.is_alone && !mention.count ? mention.name : NULL;
    const char *maker =
        strstr(sentence, " the NVIDIA ") ? strstr(sentence, " the NVIDIA ") : strstr(sentence, " the AMD ");
    g_autofree char *rest = maker ? g_strndup(maker + strlen(" the "), strcspn(maker + strlen(" the "), ".")) : NULL;
    return rest && !words_find(rest, "and") ? name_in_title(rest) : NULL;
}

static const char *name_in_caption(const char *caption) {
    return name_in_title(caption) ? name_in_title(caption) : name_in_sentence(caption ? caption : "");
}

/* The one device that the file has described so far; "" if there are several, and NULL if none. */
static const char *name_so_far(const Reading *reading) {
    const char *name = NULL;
    for (guint i = 0; i < reading->records->len; i++) {
        const Record *record = reading->records->pdata[i];
        if (text_is(record->kind, "accelerator") && name)
            return "";
        name = text_is(record->kind, "accelerator") ? record_text(record, "name") : name;
    }
    return name;
}

static const char *name_of_document(const Entry *entry) {
    const Grid *grid = entry->grid;
    const char *name = NULL, *earlier = name_so_far(entry->reading);
    g_autoptr(GPtrArray) titles = title_lines(grid->file, grid->table);
    for (guint i = 0; i < titles->len && !name; i++)
        name = name_in_title(titles->pdata[i]);
    for (guint i = 0; i < titles->len && !name; i++)
        name = name_in_sentence(titles->pdata[i]);
    g_autofree char *stem = g_path_get_basename(grid->file->file);
    stem[strcspn(stem, ".")] = '\0';
    name = name ? name : name_in_title(g_strdelimit(stem, "-_", ' '));
    if (!earlier || !name)
        return name;
    return *earlier && (g_str_has_prefix(name, earlier) || g_str_has_prefix(earlier, name)) ? earlier : NULL;
}

/* Titles can name one device only. Its columns may be several, if they say how they differ: "Dense", "Per GPU". */
static gboolean is_about_one_device(const Grid *grid) {
    guint unexplained = 0;
    for (guint i = 0; i < grid->entries->len && grid->transposed; i++) {
        const Cell *label = grid_entry_label(grid, g_array_index(grid->entries, guint, i));
        unexplained +=
            !label || !(spec_label_is_per_part(label->text) ||
                        words_find(label->text, "dense sparse sparsity per total unit units note notes vs ratio"));
    }
    return grid->transposed ? unexplained < 2 : grid->entries->len == 1;
}

static const char *name_from_titles(const Entry *entry) {
    const Grid *grid = entry->grid;
    gboolean is_labelled = grid->file->dialect == DIALECT_LABELLED;
    if (is_labelled && (grid->table->caption || grid->file->tables->len > 1))
        return name_in_title(grid->table->caption);
    const char *name = NULL;
    if (is_about_one_device(grid)) {
        name = is_labelled ? NULL : name_in_table(grid);
        name = name ? name : name_in_caption(grid->table->caption);
        name = name ? name : name_of_document(entry);
    }
    /* A system with no name of its own goes by its GPUs, which its figures are brought to. */
    const char *gpus = entry_text(entry, "gpus");
    return name || !gpus ? name : devices_find(gpus).name;
}

/* The table of a brief on the "H100 PCIe" is headed only "H100". */
static const char *with_titled_form(const Grid *grid, const char *name) {
    Mention own = devices_find(name);
    g_autoptr(GPtrArray) titles = own.name && grid->entries->len == 1 ? title_lines(grid->file, grid->table) : NULL;
    for (guint i = 0; titles && i < titles->len; i++) {
        Mention titled = devices_find(titles->pdata[i]);
        if (titled.name && titled.is_alone && !*own.end && g_str_has_prefix(titled.name, own.name) &&
            titled.name[strlen(own.name)] == ' ' && !words_find(titles->pdata[i], "and or vs"))
            return text_intern("%s%s", name, titled.name + strlen(own.name));
    }
    return name;
}

static gboolean is_capitalised(const char *label) {
    g_auto(GStrv) words = g_strsplit(label, " ", -1);
    for (char **word = words; *word; word++)
        if (!g_unichar_isupper(g_utf8_get_char(*word)) || strchr(*word, ':') || word - words == MOST_PLAIN_WORDS)
            return FALSE;
    return TRUE;
}

/* Beside columns with devices' names, one without a model number is a device too: "Trainium", "Trainium2". */
static gboolean is_among_names(const Grid *grid, const char *label) {
    for (guint i = 0; i < MIN(grid->entries->len, 20) && !words_find(label, GENERIC_WORDS); i++) {
        const Cell *other = grid_entry_label(grid, g_array_index(grid->entries, guint, i));
        if (other && devices_is_name(name_in_label(other->text)))
            return is_capitalised(label);
    }
    return FALSE;
}

/* A lone column may start with any value, such as "5nm FinFET", where the titles name a well-known device. */
static gboolean is_attribute(const Entry *entry, const Cell *label) {
    if (!entry->grid->transposed || entry->grid->entries->len > 1 || devices_find(label->text).name)
        return FALSE;
    const char *titled = name_from_titles(entry);
    return titled && devices_find(titled).name;
}

const char *device_name_of(const Entry *entry, Place *place) {
    const Grid *grid = entry->grid;
    const Cell *label = grid->file->dialect == DIALECT_LABELLED ? NULL : grid_entry_label(grid, entry->line);
    const Field *field = entry_field(entry, "name") ? entry_field(entry, "name") : entry_field(entry, "id");
    gboolean label_is_name = label && !cell_is_blank(label) && !is_attribute(entry, label) &&
                             (name_in_title(name_in_label(label->text)) || is_among_names(grid, label->text));
    /* Over a system's column, the row "GPU" gives its parts. */
    const Cell *cell = field && !(label_is_name && grid->transposed) ? entry_cell(entry, field)
                       : label_is_name                               ? label
                                                                     : NULL;
    gboolean is_part = cell && cell != label && grid->transposed && grid->entries->len == 1 &&
                       gpu_count_in_name(cell->text) && !devices_find(cell->text).name;
    /* On a product's web page, "GPU name" is that of the chip inside it. */
    gboolean is_chip = cell && grid->file->dialect == DIALECT_HTML && grid->transposed && grid->entries->len == 1 &&
                       !strchr(cell->text, ' ') && !devices_find(cell->text).name;
    if (!cell || ((is_part || is_chip) && name_from_titles(entry)))
        return name_from_titles(entry);
    /* The GPUs of a machine's report go by their index, and a column "Model" may hold language models. */
    gboolean is_index = strlen(cell->text) < strlen("4090") && !cell->text[strspn(cell->text, G_CSET_DIGITS)];
    if (is_index || words_find(cell->text, MODEL_FAMILIES) || strlen(cell->text) > LONGEST_NAME)
        return NULL;
    *place = table_place(grid->table, cell);
    return with_titled_form(grid, name_in_label(cell->text));
}
