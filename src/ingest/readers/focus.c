/* FOCUS 1.0 to 1.2, the FinOps Foundation's format, which every large cloud exports. */
#include "ingest/bills/layout.h"

#include <math.h>
#include <string.h>

enum {
    EFFECTIVE = BILL_OWN,
    CATEGORY,
    CLASS,
    PRICING,
    DESCRIPTION,
    SERVICE,
    METER_CATEGORY,
    RESOURCE,
    SKU,
    SKU_PRICE,
    ZONE,
    OPERATION,
    USAGE_TYPE,
    DETAILS,
    AZURE_DETAILS,
    PRICED_QUANTITY,
    PRICED_UNIT,
    COMMITMENT,
    COMMITMENT_STATUS,
    CAPACITY_STATUS,
    ORDER_NAME,
    EXPORT_TIME,
};

enum { VALUE_BYTES = 64 };

static const Machine *machine_in_details(const BillRow *row, Machines *machines, guint column, const char *key) {
    char type[VALUE_BYTES];
    return *row->cells[column] ? machines_find(machines, bill_member(row->cells[column], key, type, sizeof type))
                               : NULL;
}

/* A VM's size stands in the details of its licences, disks and traffic too. */
static const Machine *find_machine(const BillRow *row, Machines *machines) {
    const Machine *machine = machines_find(machines, row->cells[DESCRIPTION]);
    machine = machine ? machine : machines_find(machines, row->cells[USAGE_TYPE]);
    machine = machine ? machine : machine_in_details(row, machines, DETAILS, "InstanceType");
    machine = machine ? machine : machine_in_details(row, machines, AZURE_DETAILS, "ServiceType");
    if (!machine && bill_is(row, COMMITMENT_STATUS, "Unused"))
        machine = machines_find(machines, row->cells[ORDER_NAME]);
    if (!machine || machines_is_surcharge(machines, row->cells[DESCRIPTION]) ||
        machines_is_surcharge(machines, row->cells[SERVICE]) ||
        (*row->cells[METER_CATEGORY] && !bill_is(row, METER_CATEGORY, "Virtual Machines")))
        return NULL;
    if (machine->accelerator)
        return machine;
    char gpus[VALUE_BYTES], name[VALUE_BYTES];
    return machines_complete(machines, machine,
                             g_ascii_strtod(bill_member(row->cells[DETAILS], "GpuCount", gpus, sizeof gpus), NULL),
                             bill_member(row->cells[DETAILS], "GpuModel", name, sizeof name));
}

static ChargeKind kind_of(const BillRow *row) {
    if (bill_is(row, CATEGORY, "Tax"))
        return CHARGE_OTHER;
    if (bill_is(row, CATEGORY, "Purchase"))
        return CHARGE_FEE;
    if (bill_is(row, CLASS, "Correction") || (*row->cells[CATEGORY] && !bill_is(row, CATEGORY, "Usage")))
        return CHARGE_ADJUSTMENT;
    return bill_is(row, COMMITMENT_STATUS, "Unused") || bill_is(row, CAPACITY_STATUS, "Unused") ? CHARGE_UNUSED
                                                                                                : CHARGE_USE;
}

/* AWS's capacity reservations and Google's commitments are rows of usage, which only their words tell from use. */
static ChargeKind kind_in_words(const BillRow *row) {
    const char *words = row->cells[DESCRIPTION], *type = row->cells[USAGE_TYPE];
    if (strcasestr(words, "Unused Reservation") || strstr(type, "Unused"))
        return CHARGE_UNUSED;
    if (strcasestr(words, "per Reservation ") || strstr(type, "Reservation:"))
        return CHARGE_ADJUSTMENT;
    return g_str_has_prefix(words, "Commitment") ? CHARGE_FEE : CHARGE_USE;
}

static void measure(BillRow *row, Charge *charge) {
    charge->kind = charge->kind == CHARGE_USE ? kind_in_words(row) : charge->kind;
    charge->hours = bill_hours(row, BILL_QUANTITY, BILL_UNIT);
    /* What is priced may be in blocks, and only a plain unit is safe to take. */
    if (isnan(charge->hours) && !g_ascii_isdigit(*row->cells[PRICED_UNIT]) && *row->cells[PRICED_UNIT])
        charge->hours = bill_hours(row, PRICED_QUANTITY, PRICED_UNIT);
    if (bill_is(row, CATEGORY, "Purchase"))
        charge->hours = NAN;
    if (charge->kind == CHARGE_USE && isnan(charge->hours) && *row->cells[BILL_QUANTITY] && !charge->machine->is_host)
        charge->machine = NULL;
    if (charge->pricing != PRICING_COMMITTED &&
        (strcasestr(row->cells[DESCRIPTION], "Spot") || strstr(row->cells[USAGE_TYPE], "Spot")))
        charge->pricing = PRICING_SPOT;
    charge->lacks_cost = charge->pricing == PRICING_COMMITTED && !*row->cells[EFFECTIVE];
    charge->stated = charge->effective;
    charge->expected = charge->pricing == PRICING_COMMITTED ? NAN : charge->billed;
}

static void describe(BillRow *row, BillContext *context, Charge *charge) {
    charge->kind = kind_of(row);
    charge->billed = bill_amount(row, BILL_COST);
    charge->effective = *row->cells[EFFECTIVE] ? bill_amount(row, EFFECTIVE) : charge->billed;
    charge->lacks_column =
        row->has[DESCRIPTION] || row->has[USAGE_TYPE] || row->has[DETAILS] ? NULL : "ChargeDescription";
    charge->commitment = row->cells[COMMITMENT];
    charge->pricing = bill_is(row, PRICING, "Committed") || *charge->commitment ? PRICING_COMMITTED
                      : bill_is(row, PRICING, "Dynamic")                        ? PRICING_SPOT
                                                                                : PRICING_ON_DEMAND;
    charge->machine = charge->kind == CHARGE_OTHER ? NULL : find_machine(row, context->machines);
    if (charge->machine)
        measure(row, charge);
}

extern const Reader focus_reader;

static const BillLayout layout = {&focus_reader,
                                  {
                                      [BILL_START] = {"chargeperiodstart", COLUMN_IS_NEEDED},
                                      [BILL_END] = {"chargeperiodend"},
                                      [BILL_COST] = {"billedcost", COLUMN_IS_NEEDED},
                                      [BILL_CURRENCY] = {"billingcurrency"},
                                      [BILL_ACCOUNT_ID] = {"subaccountid billingaccountid", COLUMN_NAMES_ITEM},
                                      [BILL_ACCOUNT_NAME] = {"subaccountname"},
                                      [BILL_QUANTITY] = {"consumedquantity usagequantity"},
                                      [BILL_UNIT] = {"consumedunit usageunit"},
                                      [BILL_TAGS] = {"tags", COLUMN_NAMES_TERMS},
                                      [EFFECTIVE] = {"effectivecost"},
                                      [CATEGORY] = {"chargecategory", COLUMN_NAMES_ITEM},
                                      [CLASS] = {"chargeclass", COLUMN_NAMES_ITEM},
                                      [PRICING] = {"pricingcategory", COLUMN_NAMES_TERMS},
                                      [DESCRIPTION] = {"chargedescription", COLUMN_NAMES_TERMS},
                                      [SERVICE] = {"servicename", COLUMN_NAMES_ITEM},
                                      [METER_CATEGORY] = {"xskumetercategory"},
                                      [RESOURCE] = {"resourceid", COLUMN_NAMES_ITEM},
                                      [SKU] = {"skuid", COLUMN_NAMES_ITEM},
                                      [SKU_PRICE] = {"skupriceid", COLUMN_NAMES_TERMS},
                                      [ZONE] = {"availabilityzone regionid", COLUMN_NAMES_ITEM},
                                      [OPERATION] = {"xoperation", COLUMN_NAMES_ITEM},
                                      [USAGE_TYPE] = {"xusagetype skumeter xskumetername", COLUMN_NAMES_TERMS},
                                      [DETAILS] = {"skupricedetails"},
                                      [AZURE_DETAILS] = {"xskudetails", COLUMN_NAMES_TERMS},
                                      [PRICED_QUANTITY] = {"pricingquantity"},
                                      [PRICED_UNIT] = {"pricingunit"},
                                      [COMMITMENT] = {"commitmentdiscountid", COLUMN_NAMES_TERMS},
                                      [COMMITMENT_STATUS] = {"commitmentdiscountstatus", COLUMN_NAMES_TERMS},
                                      [CAPACITY_STATUS] = {"capacityreservationstatus", COLUMN_NAMES_TERMS},
                                      [ORDER_NAME] = {"xskuordername"},
                                      [EXPORT_TIME] = {"xexporttime", COLUMN_NAMES_ITEM},
                                  },
                                  .row_hours = 1,
                                  .export_advice = "Export FOCUS with all its columns, as CSV.",
                                  .describe = describe};

static Probe probe(const Sample *sample) {
    return bill_probe(sample, &layout);
}

static void read_bill(Input *input, Reading *reading) {
    bill_read(input, reading, &layout);
}

const Reader focus_reader = {"focus", "FOCUS bill", probe, read_bill, bills_join};
