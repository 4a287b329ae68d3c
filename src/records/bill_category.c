#include "records/bill_category.h"

#include "base/text.h"

static const char *const names[BILL_CATEGORIES] = {"on-demand", "spot",        "committed",      "unused",       "fee",
                                                   "other",     "shared-used", "shared-on-gpus", "shared-unused"};

const char *bill_category_name(BillCategory category) {
    return intern(names[category]);
}

BillCategory bill_category_named(const char *name) {
    BillCategory category = 0;
    while (category < BILL_CATEGORIES && !text_is(names[category], name))
        category++;
    return category;
}
