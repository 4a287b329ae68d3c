/* Azure Cost Management's exports, in the actual or the amortized view. The two have one header and mostly the same
 * rows: only the actual has a commitment's purchase, and only the amortized has its cost in the rows that it covers. */
#include "ingest/bills/layout.h"

#include <math.h>
#include <string.h>

enum {
    CATEGORY = BILL_OWN,
    METER,
    METER_ID,
    PRODUCT,
    ORDER_NAME,
    RESOURCE,
    DETAILS,
    TYPE,
    PRICING,
    RESERVATION,
    BENEFIT,
    RATE,
};

/* A VM's size stands in the details of its licences, disks and traffic too. */
static const Machine *find_machine(const BillRow *row, Machines *machines, ChargeKind kind) {
    if (kind == CHARGE_UNUSED) {
        const Machine *machine = machines_find(machines, row->cells[ORDER_NAME]);
        return machine ? machine : machines_find(machines, row->cells[PRODUCT]);
    }
    if (!bill_is(row, CATEGORY, "Virtual Machines"))
        return NULL;
    char size[64];
    if (*bill_member(row->cells[DETAILS], "ServiceType", size, sizeof size))
        return machines_find(machines, size);
    return machines_find(machines, row->cells[*row->cells[METER] ? METER : PRODUCT]);
}

static void measure(BillRow *row, Charge *charge) {
    if (charge->kind == CHARGE_USE && strcasestr(row->cells[RESOURCE], "/capacityReservations/"))
        charge->kind = CHARGE_UNUSED;
    if (charge->pricing == PRICING_ON_DEMAND && (bill_is(row, PRICING, "Spot") || strstr(row->cells[METER], "Spot") ||
                                                 strstr(row->cells[METER], "Low Priority")))
        charge->pricing = PRICING_SPOT;
    charge->hours = charge->kind == CHARGE_FEE ? NAN : bill_hours(row, BILL_QUANTITY, BILL_UNIT);
    charge->lacks_cost = charge->pricing == PRICING_COMMITTED && charge->effective == 0;
    charge->stated = charge->effective;
    charge->expected = bill_amount(row, RATE) > 0 ? bill_amount(row, RATE) * bill_number(row, BILL_QUANTITY) : NAN;
}

static void describe(BillRow *row, BillContext *context, Charge *charge) {
    double cost = bill_amount(row, BILL_COST);
    charge->commitment = row->cells[*row->cells[RESERVATION] ? RESERVATION : BENEFIT];
    gboolean is_unused = g_ascii_strncasecmp(row->cells[TYPE], "Unused", strlen("Unused")) == 0;
    gboolean is_committed = is_unused || bill_is(row, PRICING, "Reservation") || bill_is(row, PRICING, "SavingsPlan") ||
                            *row->cells[RESERVATION];
    gboolean is_use = !*row->cells[TYPE] || bill_is(row, TYPE, "Usage");
    charge->pricing = is_committed ? PRICING_COMMITTED : PRICING_ON_DEMAND;
    charge->kind = is_unused                                   ? CHARGE_UNUSED
                   : is_use                                    ? CHARGE_USE
                   : is_committed || bill_is(row, TYPE, "Tax") ? CHARGE_OTHER
                   : bill_is(row, TYPE, "Purchase")            ? CHARGE_FEE
                                                               : CHARGE_ADJUSTMENT;
    gboolean is_spread = is_committed && (is_use || is_unused);
    charge->billed = is_spread ? 0 : cost;
    charge->effective = is_committed && !is_spread ? 0 : cost;
    charge->lacks_column = row->has[METER] || row->has[DETAILS] || row->has[PRODUCT] ? NULL : "AdditionalInfo";
    charge->is_amortised = is_spread && cost != 0;
    charge->machine = charge->kind == CHARGE_OTHER ? NULL : find_machine(row, context->machines, charge->kind);
    if (charge->machine)
        measure(row, charge);
}

extern const Reader azure_cost_reader;

static const BillLayout layout = {
    &azure_cost_reader,
    {
        [BILL_START] = {"date usagedatetime usagedate", COLUMN_IS_NEEDED},
        [BILL_COST] = {"costinbillingcurrency cost pretaxcost extendedcost", COLUMN_IS_NEEDED},
        [BILL_CURRENCY] = {"billingcurrency billingcurrencycode currency"},
        [BILL_ACCOUNT_ID] = {"subscriptionguid subscriptionid", COLUMN_NAMES_ITEM},
        [BILL_ACCOUNT_NAME] = {"subscriptionname"},
        [BILL_QUANTITY] = {"quantity usagequantity consumedquantity"},
        [BILL_UNIT] = {"unitofmeasure"},
        [BILL_TAGS] = {"tags", COLUMN_NAMES_TERMS},
        [CATEGORY] = {"metercategory", COLUMN_IS_NEEDED | COLUMN_NAMES_ITEM},
        [METER] = {"metername", COLUMN_NAMES_ITEM},
        [METER_ID] = {"meterid", COLUMN_NAMES_ITEM},
        [PRODUCT] = {"productname product"},
        [ORDER_NAME] = {"productordername"},
        [RESOURCE] = {"resourceid instanceid instancename resourcename", COLUMN_NAMES_ITEM},
        [DETAILS] = {"additionalinfo", COLUMN_NAMES_TERMS},
        [TYPE] = {"chargetype", COLUMN_NAMES_ITEM},
        [PRICING] = {"pricingmodel", COLUMN_NAMES_TERMS},
        [RESERVATION] = {"reservationid", COLUMN_NAMES_TERMS},
        [BENEFIT] = {"benefitid", COLUMN_NAMES_TERMS},
        [RATE] = {"effectiveprice resourcerate"},
    },
    .row_hours = 24,
    .export_advice = "In Cost Management, export the amortized cost and usage details, or FOCUS, as CSV.",
    .describe = describe};

static Probe probe(const Sample *sample) {
    return bill_probe(sample, &layout);
}

static void read_bill(Input *input, Reading *reading) {
    bill_read(input, reading, &layout);
}

const Reader azure_cost_reader = {"azure-cost", "Azure cost export", probe, read_bill};
