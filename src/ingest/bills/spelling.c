/* Whether a bill puts the day or the month first, and which mark is its decimal one. A spreadsheet changes both. */
#include "ingest/bills/bill.h"
#include "ingest/bills/rows.h"

#include <string.h>

enum { ROWS_FOR_MARK = 2000 };

typedef struct {
    Bill *bill;
    guint rows;
    gboolean is_order_settled;
    int first[2];       /* the first date's first two numbers */
    gboolean varies[2]; /* whether a later date has another */
} Search;

static gboolean begin(G_GNUC_UNUSED const BillRow *columns, G_GNUC_UNUSED void *data) {
    return TRUE;
}

static void weigh_date(Search *search, const char *text) {
    g_autofree char *date = g_strndup(text, strcspn(text, " T"));
    int day = 0;
    search->bill->order = date_clue(date);
    search->is_order_settled = date_parse(date, DATE_ORDER_UNKNOWN, &day) != DATE_AMBIGUOUS &&
                               (search->bill->order != DATE_ORDER_UNKNOWN || strcspn(date, "/-") > 2);
    char *rest = date;
    for (guint i = 0; i < 2 && *rest; i++) {
        int number = (int)g_ascii_strtoull(rest + i, &rest, 10);
        search->first[i] = search->first[i] ? search->first[i] : number;
        search->varies[i] |= number != search->first[i];
    }
}

static gboolean visit(BillRow *row, void *data) {
    Search *search = data;
    Bill *bill = search->bill;
    if (!search->is_order_settled && *row->cells[BILL_START])
        weigh_date(search, row->cells[BILL_START]);
    bill->mark = bill->mark == DECIMAL_UNKNOWN ? number_clue(row->cells[BILL_COST]) : bill->mark;
    bill->mark = bill->mark == DECIMAL_UNKNOWN ? number_clue(row->cells[BILL_QUANTITY]) : bill->mark;
    return !search->is_order_settled || (bill->mark == DECIMAL_UNKNOWN && ++search->rows < ROWS_FOR_MARK);
}

/* Where no day passes the 12th, the number that stays the same is the month. Else it comes first, as Azure has it. */
void bill_find_spelling(Bill *bill, Input *input) {
    Search search = {bill};
    g_autoptr(Reading) unreported = reading_new(input_name(input), NULL);
    bill_rows_each(input, unreported, bill->layout, (BillVisitor){begin, visit, &search});
    if (bill->order == DATE_ORDER_UNKNOWN)
        bill->order = search.varies[0] && !search.varies[1] ? DATE_DAY_FIRST : DATE_MONTH_FIRST;
}
