/* Google Cloud's billing export, as BigQuery gives it in JSON or as a query flattens it into CSV. Rows are only ever
 * added to it, so two are the same charge only if their amounts and their time of export are the same too. */
#include "base/text.h"
#include "ingest/bills/layout.h"

#include <math.h>
#include <string.h>

enum {
    SKU = BILL_OWN,
    SERVICE,
    CREDITS,
    TYPE,
    PRICED_QUANTITY,
    PRICED_UNIT,
    SYSTEM_LABELS,
    RESOURCE,
    ZONE,
    EXPORT_TIME,
};

typedef struct {
    double all;
    double of_commitments;
} Credits;

/* A list in JSON or in Python's spelling, or the one number that a query has summed it to. */
static Credits read_credits(BillRow *row) {
    const char *list = row->cells[CREDITS];
    if (*list != '[' && *list != '{')
        return (Credits){bill_amount(row, CREDITS)};
    Credits credits = {0};
    for (const char *at = list; (at = strchr(at, '{')); at += strcspn(at, "}")) {
        g_autofree char *credit = g_strndup(at, strcspn(at, "}"));
        char text[64];
        double amount = 0;
        const char *end = number_scan(bill_member(credit, "amount", text, sizeof text), &amount);
        if (*text && (!end || *end))
            row->not_a_number = list;
        credits.all += amount;
        credits.of_commitments +=
            text_is(bill_member(credit, "type", text, sizeof text), "COMMITTED_USAGE_DISCOUNT") ? amount : 0;
    }
    return credits;
}

static void measure(BillRow *row, Machines *machines, Charge *charge, double cost, Credits credits) {
    const char *sku = row->cells[SKU];
    char type[64];
    charge->lacks_column = row->has[CREDITS] ? NULL : "credits";
    if (charge->machine->is_host)
        charge->machine = machines_host_of(
            machines, charge->machine,
            bill_member(row->cells[SYSTEM_LABELS], "compute.googleapis.com/machine_spec", type, sizeof type));
    if (charge->kind == CHARGE_USE && g_str_has_prefix(sku, "Commitment"))
        charge->kind = CHARGE_FEE;
    charge->pricing = strstr(sku, "Spot") || strstr(sku, "Preemptible") ? PRICING_SPOT : PRICING_ON_DEMAND;
    charge->hours = *row->cells[BILL_UNIT] ? bill_hours(row, BILL_QUANTITY, BILL_UNIT) : NAN;
    if (isnan(charge->hours))
        charge->hours = bill_hours(row, PRICED_QUANTITY, PRICED_UNIT);
    if (charge->kind == CHARGE_USE && cost > 0)
        charge->covered_share = CLAMP(-credits.of_commitments / cost, 0, 1);
}

static void describe(BillRow *row, BillContext *context, Charge *charge) {
    double cost = bill_amount(row, BILL_COST);
    Credits credits = read_credits(row);
    charge->effective = charge->billed = cost + credits.all;
    charge->kind = !*row->cells[TYPE] || bill_is(row, TYPE, "regular") ? CHARGE_USE
                   : bill_is(row, TYPE, "adjustment")                  ? CHARGE_ADJUSTMENT
                                                                       : CHARGE_OTHER;
    charge->machine = charge->kind == CHARGE_OTHER ? NULL : machines_find(context->machines, row->cells[SKU]);
    if (charge->machine)
        measure(row, context->machines, charge, cost, credits);
}

extern const Reader gcp_billing_reader;

static const BillLayout layout = {
    &gcp_billing_reader,
    {
        [BILL_START] = {"usagestarttime", COLUMN_IS_NEEDED, "/usage_start_time"},
        [BILL_END] = {"usageendtime", 0, "/usage_end_time"},
        [BILL_COST] = {"cost", COLUMN_IS_NEEDED, "/cost"},
        [BILL_CURRENCY] = {"currency", 0, "/currency"},
        [BILL_ACCOUNT_ID] = {"projectid", COLUMN_NAMES_ITEM, "/project/id"},
        [BILL_ACCOUNT_NAME] = {"projectname", 0, "/project/name"},
        [BILL_QUANTITY] = {"usageamount", 0, "/usage/amount"},
        [BILL_UNIT] = {"usageunit", 0, "/usage/unit"},
        [BILL_TAGS] = {"labels", COLUMN_NAMES_ITEM, "/labels"},
        [SKU] = {"skudescription sku", COLUMN_IS_NEEDED | COLUMN_NAMES_ITEM, "/sku/description"},
        [SERVICE] = {"servicedescription", COLUMN_NAMES_ITEM, "/service/description"},
        [CREDITS] = {"credits creditsamount creditamount totalcredits", 0, "/credits"},
        [TYPE] = {"costtype", COLUMN_NAMES_ITEM, "/cost_type"},
        [PRICED_QUANTITY] = {"usageamountinpricingunits amountinpricingunits", COLUMN_NAMES_ITEM,
                             "/usage/amount_in_pricing_units"},
        [PRICED_UNIT] = {"usagepricingunit pricingunit", 0, "/usage/pricing_unit"},
        [SYSTEM_LABELS] = {"systemlabels", COLUMN_NAMES_ITEM, "/system_labels"},
        [RESOURCE] = {"resourceglobalname resourcename", COLUMN_NAMES_ITEM, "/resource/global_name"},
        [ZONE] = {"locationzone locationlocation", COLUMN_NAMES_ITEM, "/location/zone"},
        [EXPORT_TIME] = {"exporttime", COLUMN_NAMES_ITEM, "/export_time"},
    },
    .row_hours = 1,
    .export_advice = "Select every column of the billing export's table, with bq query --format=json.",
    .describe = describe};

static Probe probe(const Sample *sample) {
    return bill_probe(sample, &layout);
}

static void read_bill(Input *input, Reading *reading) {
    bill_read(input, reading, &layout);
}

const Reader gcp_billing_reader = {"gcp-billing", "Google Cloud billing export", probe, read_bill};
