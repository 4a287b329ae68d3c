#include "ingest/tables/quotes/systems.h"

#include "base/text.h"
#include "ingest/tables/sizes.h"
#include "records/currency.h"

#include <string.h>

/* In dollars, euros or pounds. Above the first, a row that names a GPU is a machine whatever else it names. No one card
 * costs the second. */
#define MOST_ACCESSORY_PRICE_PER_GPU 15000
#define MOST_CARD_PRICE 70000

typedef struct {
    GpuWords gpus;
    Place place;
    const char *doubt;
} Tally;

static const Row *row_at(const Order *order, guint index) {
    return order->rows->pdata[index];
}

static guint section_at(const Order *order, guint index) {
    return g_array_index(order->sections, guint, index);
}

/* Roughly, in dollars. */
static double price_each(const Row *row) {
    double units = currency_units_to_a_dollar(row->currency ? currency_meant(row->currency, "CNY") : NULL);
    return row_amount(row) / row_quantity(row) / (units > 0 ? units : 1);
}

static gboolean is_multiple(double whole, double part) {
    return part > 0 && whole >= part && fmod(whole, part) == 0;
}

/* A parts list counts either for all the units or for one. Any part of which there are fewer than units tells. */
static gboolean parts_are_for_one(const Row *row) {
    for (guint i = 0; i < row->parts->len; i++) {
        double quantity = g_array_index(row->parts, Part, i).quantity;
        if (quantity > 0 && !is_multiple(quantity, row_quantity(row)))
            return TRUE;
    }
    return FALSE;
}

static void tally_add(Tally *tally, GpuWords gpus, Place place) {
    if (gpus.name && tally->gpus.name && gpus.family != tally->gpus.family) {
        tally->doubt = text_intern("names both %s and %s GPUs", tally->gpus.name, gpus.name);
        return;
    }
    if (gpus.name && (!tally->gpus.name || strlen(gpus.name) > strlen(tally->gpus.name))) {
        tally->gpus.name = gpus.name;
        tally->gpus.family = gpus.family;
        tally->place = place;
    }
    if (gpus.count > 0 && (!(tally->gpus.count > 0) || (tally->gpus.why && !gpus.why))) {
        tally->gpus.count = gpus.count;
        tally->gpus.why = gpus.why;
    } else if (gpus.count > 0 && gpus.name && !gpus.why && gpus.count != tally->gpus.count) {
        tally->doubt = text_intern("has %.0f GPUs by one line and %.0f by another", tally->gpus.count, gpus.count);
    }
}

static void tally_parts(Paper *paper, const Row *row, Tally *tally) {
    double units = parts_are_for_one(row) ? 1 : row_quantity(row), listed = 0, on_boards = 0;
    gboolean counts_parts = FALSE, names_one = FALSE;
    GpuWords loose = {.count = NAN};
    for (guint index = 0; index < row->parts->len; index++) {
        const Part *part = &g_array_index(row->parts, Part, index);
        GpuWords gpus = gpu_words_read(paper, part->text);
        counts_parts |= paper_matches(paper, "^\\(\\d+\\) |(^|: )\\d+ ?x ", part->text);
        if ((!gpus.name && !(gpus.count > 0)) || gpu_words_name_accessory(paper, part->text) ||
            (!(gpus.count > 0) && paper_matches(paper, "\\bfor (nvidia |amd )?\\w*\\d\\w* gpus?\\b", part->text)))
            continue;
        if (!gpus.name) {
            loose = loose.count > 0 ? loose : gpus;
            continue;
        }
        /* "8  8x H100" is one count said twice, and "4  H100 8-GPU board" is two. */
        gboolean is_restated = gpus.count == part->quantity && paper_matches(paper, "^\\(?\\d+ ?[x×)]", part->text);
        if (part->quantity > 0 && gpus.count > 1 && !is_restated)
            on_boards = MAX(on_boards, gpus.count * part->quantity / units);
        else if (part->quantity > 0 && !gpu_words_name_machine(paper, part->text))
            listed += part->quantity / units;
        else if (!(gpus.count > 0) && paper_matches(paper, "^[^:]*\\bgpu[^:]*\\d[^:]*:", part->text))
            listed++;
        names_one |= !paper_matches(paper, "\\b(gpus|accelerators|cards)\\b", part->text);
        gpus.count = part->quantity > 0 && listed + on_boards > 0 ? NAN : gpus.count;
        tally_add(tally, gpus, part->place);
    }
    /* Beside a board of GPUs, other lines that name them are its chassis or its firmware. */
    listed = on_boards > 0 ? on_boards : listed;
    if (listed > 0)
        tally_add(tally, (GpuWords){tally->gpus.name, tally->gpus.family, listed}, tally->place);
    if (tally->gpus.name && !(tally->gpus.count > 0))
        tally_add(tally, loose, tally->place);
    if (tally->gpus.name && !(tally->gpus.count > 0) && counts_parts && names_one && price_each(row) < MOST_CARD_PRICE)
        tally_add(tally, (GpuWords){.count = 1, .why = "its parts list counts other parts, and gives the GPU no count"},
                  tally->place);
}

static gboolean is_accessory(Paper *paper, const Row *row, GpuWords own) {
    gboolean is_dear = gpu_words_name_machine(paper, row->text) &&
                       price_each(row) > MOST_ACCESSORY_PRICE_PER_GPU * (own.count > 0 ? own.count : 8);
    if (row->period_s > 0 && own.name)
        return gpu_words_name_equipment(paper, row->description) && !(own.count > 0);
    return !is_dear && (gpu_words_name_accessory(paper, row->description) ||
                        (gpu_words_name_equipment(paper, row->description) && !(own.count > 0)));
}

static Tally tally_row(Paper *paper, const Row *row) {
    Tally tally = {.gpus.count = NAN, .place = row->place};
    GpuWords own = gpu_words_read(paper, row->description);
    own = own.name ? own : gpu_words_read(paper, row->text);
    const Passage *named = row_cell(row, HOLDS_ACCELERATOR);
    own = named && gpu_words_read(paper, named->text).name ? gpu_words_read(paper, named->text) : own;
    double listed = paper_number(paper, row_cell(row, HOLDS_GPUS)).value;
    if (own.name && listed > 0) {
        gboolean is_for_all = is_multiple(listed, row_quantity(row)) &&
                              (listed > MOST_GPUS_IN_SERVER ||
                               words_find(row->columns->at[item_columns_find(row->columns, HOLDS_GPUS)].text, "total"));
        tally_add(
            &tally,
            (GpuWords){own.name, own.family, is_for_all && listed != own.count ? listed / row_quantity(row) : listed},
            row->place);
    }
    if (row->kind != ROW_ITEM || !(row_quantity(row) > 0) || is_accessory(paper, row, own))
        return tally;
    tally_add(&tally, own, row->place);
    tally_parts(paper, row, &tally);
    tally.gpus.name = gpu_words_in_system(paper, tally.gpus.name, row->text);
    if (!(row->period_s > 0) && row_amount(row) != 0 && price_each(row) < LEAST_GPU_PRICE)
        tally.gpus.name = NULL;
    return tally;
}

/* A line that prices GPUs, or a board of them, without the computer. */
static gboolean is_card(Paper *paper, const Row *row, const Tally *tally) {
    if (row->period_s > 0 || !gpu_words_read(paper, row->text).name)
        return FALSE;
    if (row_amount(row) == 0 || paper_matches(paper, "baseboard|\\bboard\\b|assembly|\\btray\\b", row->description))
        return TRUE;
    return !gpu_words_name_machine(paper, row->text) && !(tally->gpus.count > 1) && price_each(row) < MOST_CARD_PRICE;
}

/* The computer above a card: the nearest that is called one, else the first line of a section or the dearest. */
static int find_chassis(Paper *paper, const Order *order, guint card, double gpus) {
    int first = -1, dearest = -1;
    gboolean is_free = row_amount(row_at(order, card)) == 0;
    for (int i = (int)card - 1; i >= 0 && section_at(order, i) == section_at(order, card); i--) {
        const Row *row = row_at(order, i);
        if (row->kind != ROW_ITEM || !(row_amount(row) > 0) || gpu_words_name_accessory(paper, row->description) ||
            gpu_words_name_equipment(paper, row->description))
            continue;
        first = i;
        dearest = dearest < 0 || row_amount(row) > row_amount(row_at(order, dearest)) ? i : dearest;
        if (gpu_words_name_machine(paper, row->text) && (is_free || is_multiple(gpus, row_quantity(row))) &&
            !paper_matches(paper,
                           "\\b(for|memory|dimm|cpu|processor|power|psu|drive|ssd|operating)\\b.*\\b(servers?|systems?|"
                           "chassis)\\b|"
                           "^(server|system) (memory|ram|cpu|board)",
                           row->description))
            return i;
    }
    if (is_free)
        return dearest;
    gboolean is_section = first >= 0 && section_at(order, order->rows->len - 1) != section_at(order, 0);
    return is_section && is_multiple(gpus, row_quantity(row_at(order, first))) &&
                   !gpu_words_read(paper, row_at(order, first)->text).name
               ? first
               : -1;
}

static System *system_at(const GArray *systems, int index) {
    for (guint i = 0; i < systems->len; i++)
        if ((int)g_array_index(systems, System, i).index == index)
            return &g_array_index(systems, System, i);
    return NULL;
}

static System *add_system(GArray *systems, const Order *order, guint index, const Tally *tally) {
    System system = {row_at(order, index), index, g_ptr_array_new(), tally->gpus, tally->place, tally->doubt};
    g_array_append_val(systems, system);
    return &g_array_index(systems, System, systems->len - 1);
}

/* As parts_are_for_one, where the parts are lines priced at nothing. */
static gboolean free_lines_are_for_one(const Order *order, guint chassis) {
    for (guint i = chassis + 1; i < order->rows->len && row_amount(row_at(order, i)) == 0; i++)
        if (row_at(order, i)->kind == ROW_ITEM &&
            !is_multiple(row_quantity(row_at(order, i)), row_quantity(row_at(order, chassis))))
            return TRUE;
    return FALSE;
}

static void add_card(Paper *paper, GArray *systems, const Order *order, guint index, Tally *tally) {
    const Row *card = row_at(order, index);
    tally->gpus.count = tally->gpus.count > 0 ? tally->gpus.count : 1;
    double gpus = tally->gpus.count * row_quantity(card);
    int chassis = find_chassis(paper, order, index, gpus);
    System *system = system_at(systems, chassis);
    /* Beside a system that is priced with its GPUs, a card is a spare or an alternative. */
    gboolean is_whole = system && !system->cards->len && system->gpus.count > 1 &&
                        system->gpus.count * row_quantity(system->row) != gpus;
    if (row_amount(card) != 0 && (chassis < 0 || is_whole)) {
        add_system(systems, order, index, tally);
        return;
    }
    if (chassis < 0)
        return;
    double units = row_quantity(row_at(order, chassis));
    gboolean is_for_one =
        row_amount(card) == 0 && (!is_multiple(gpus, units) || free_lines_are_for_one(order, chassis));
    tally->gpus.count = is_for_one ? gpus : gpus / units;
    tally->gpus.why = NULL;
    if (system && system->cards->len && system->gpus.family == tally->gpus.family) {
        system->gpus.count += tally->gpus.count;
    } else if (system) {
        Tally both = {system->gpus, system->place, system->doubt};
        tally_add(&both, tally->gpus, tally->place);
        *system = (System){system->row, system->index, system->cards, both.gpus, both.place, both.doubt};
    } else {
        system = add_system(systems, order, chassis, tally);
    }
    g_ptr_array_add(system->cards, (Row *)card);
}

/* What the briefing says stands for what the document does not settle. */
static void take_defaults(const Paper *paper, GArray *systems, const Order *order) {
    const Fact *name = paper_default(paper, "accelerator"), *count = paper_default(paper, "gpus_per_unit");
    guint dearest = 0;
    for (guint i = 0; i < order->rows->len; i++)
        dearest = row_amount(row_at(order, i)) > row_amount(row_at(order, dearest)) ? i : dearest;
    if (name && !systems->len && order->rows->len && row_amount(row_at(order, dearest)) > 0 &&
        row_quantity(row_at(order, dearest)) > 0)
        add_system(systems, order, dearest, &(Tally){{name->value.text, .count = NAN}, name->place});
    for (guint i = 0; i < systems->len; i++) {
        System *system = &g_array_index(systems, System, i);
        if (name && system->doubt)
            system->gpus.name = name->value.text;
        if (count && (systems->len == 1 || system->doubt || system->gpus.why || !(system->gpus.count > 0))) {
            system->gpus.count = NAN;
            system->doubt = NULL;
        }
    }
}

static void clear_system(void *system) {
    g_ptr_array_unref(((System *)system)->cards);
}

GArray *systems_find(Paper *paper, const Order *order) {
    GArray *systems = g_array_new(FALSE, FALSE, sizeof(System));
    g_array_set_clear_func(systems, clear_system);
    for (guint i = 0; i < order->rows->len; i++) {
        Tally tally = tally_row(paper, row_at(order, i));
        if (tally.gpus.name && is_card(paper, row_at(order, i), &tally))
            add_card(paper, systems, order, i, &tally);
        else if (tally.gpus.name && row_amount(row_at(order, i)) > 0)
            add_system(systems, order, i, &tally);
    }
    take_defaults(paper, systems, order);
    return systems;
}

const System *systems_owner(Paper *paper, const GArray *systems, const Order *order, guint index) {
    const Row *row = row_at(order, index);
    const System *above = NULL, *only = NULL, *named = NULL;
    const char *family = gpu_words_read(paper, row->text).family;
    guint in_section = 0, of_family = 0;
    for (guint k = 0; k < systems->len; k++) {
        const System *system = &g_array_index(systems, System, k);
        if (system->row == row || g_ptr_array_find(system->cards, row, NULL) || systems->len == 1)
            return system;
        gboolean is_beside = section_at(order, system->index) == section_at(order, index);
        in_section += is_beside;
        only = is_beside ? system : only;
        above = is_beside && system->index < index ? system : above;
        of_family += family && system->gpus.family == family;
        named = family && system->gpus.family == family ? system : named;
    }
    if (of_family == 1 || (in_section == 1 && row->columns))
        return of_family == 1 ? named : only;
    gboolean is_its_own = above && row->kind != ROW_FREIGHT && is_printed(row->quantity) &&
                          is_multiple(row_quantity(row), row_quantity(above->row));
    for (guint i = above ? above->index + 1 : index; is_its_own && i <= index; i++)
        is_its_own = !gpu_words_name_equipment(paper, row_at(order, i)->description);
    /* After the last system come the things that they share, unless the others have lines of their own too. */
    gboolean is_last = above == (System *)systems->data + systems->len - 1;
    return is_its_own && (!is_last || above->index > above[-1].index + 1) ? above : NULL;
}
