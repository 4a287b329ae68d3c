/* A list with dates may give one offer many times. The latest price stands. */
#include "ingest/tables/prices/card.h"

#include <string.h>

/* What a row offers, with or without the words in its columns that are not understood. */
static char *identity_of(const RateCard *card, const CardRow *row, gboolean with_unread) {
    GString *identity = g_string_new(NULL);
    for (guint i = 0; i < card->grid.fields->len; i++) {
        const Field *field = card_field(card, i);
        const Cell *cell = card_cell(card, row, field);
        gboolean is_read = field->heading.key || field == card->tier || field == card->term ||
                           field == card->spot_flag || field == card->gpu || field == card->memory;
        if (is_read || (with_unread && !field->is_settled && !cell_starts_with_number(cell)))
            g_string_append_printf(identity, "%s\n", cell->text);
    }
    g_string_append_printf(identity, "%u", row->count);
    return g_string_free(identity, FALSE);
}

static gboolean is_priced(const RateCard *card, const CardRow *row) {
    for (guint i = 0; i < card->prices->len; i++)
        if (card_rate(card, row, card_price(card, i)).value > 0)
            return TRUE;
    return FALSE;
}

/* Returns how many rows have a later one, and sets `is_old` for each. */
static guint find_old(const RateCard *card, gboolean with_unread, gboolean *is_old) {
    g_autoptr(GHashTable) latest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < card->rows->len; i++) {
            const CardRow *row = card_row(card, i);
            g_autofree char *identity = identity_of(card, row, with_unread);
            int newest = GPOINTER_TO_INT(g_hash_table_lookup(latest, identity));
            if (row->day > newest && is_priced(card, row))
                g_hash_table_insert(latest, g_steal_pointer(&identity), GINT_TO_POINTER(row->day));
            is_old[i] = row->day && row->day < newest;
            count += pass && is_old[i];
        }
    }
    return count;
}

void card_history_read(RateCard *card) {
    DateOrder order = DATE_ORDER_UNKNOWN;
    for (guint i = 0; i < card->rows->len && !order; i++)
        order = date_clue(card_cell(card, card_row(card, i), card->date)->text);
    int newest = 0;
    for (guint i = 0; i < card->rows->len; i++) {
        CardRow *row = card_row(card, i);
        DateStatus status = card_read_day(card->date, card_cell(card, row, card->date)->text, order, &row->day);
        row->day = status == DATE_OK ? row->day : 0;
        /* Then the column is left as one that is not understood, which is a doubt if prices vary with it. */
        if (status == DATE_AMBIGUOUS) {
            card->date->is_settled = FALSE;
            return;
        }
        newest = is_priced(card, row) ? MAX(newest, row->day) : newest;
    }
    /* In a record of many days, such columns as stock come and go. Elsewhere they may tell two offers apart. */
    g_autofree gboolean *is_old = g_new0(gboolean, card->rows->len);
    gboolean is_history = 2 * find_old(card, FALSE, is_old) > card->rows->len;
    if (!is_history)
        find_old(card, TRUE, is_old);
    gboolean lapses = is_history && !card_heading_has(card->date, "effective start valid");
    for (guint i = 0; i < card->rows->len; i++) {
        CardRow *row = card_row(card, i);
        if (row->fate == ROW_OFFER && is_old[i])
            row->fate = ROW_SUPERSEDED;
        else if (row->fate == ROW_OFFER && lapses && row->day && row->day < newest - PRICE_LAPSES_DAYS)
            row->fate = ROW_LAPSED;
    }
}
