#include "ingest/bills/workbook.h"

enum { ROWS_SEARCHED = 20 };

const char *bill_in_workbook(const TableFile *file) {
    g_autoptr(GRegex) heading =
        file->dialect == DIALECT_NONE
            ? g_regex_new("^(ChargePeriodStart|line_?Item[/"
                          "_]Unblended_?Cost|PreTaxCost|CostInBillingCurrency|AccountOwnerId|sku[._]description)$",
                          G_REGEX_CASELESS, 0, NULL)
            : NULL;
    for (guint i = 0; heading && i < file->tables->len; i++) {
        const Table *table = file->tables->pdata[i];
        for (guint cell = 0; table->place.sheet && cell < ROWS_SEARCHED * table->columns; cell++)
            if (g_regex_match(heading, table_cell(table, cell / table->columns, cell % table->columns)->text, 0, NULL))
                return "It is a cloud's bill in a workbook. Save it as CSV, or give the export as it came.";
    }
    return NULL;
}
