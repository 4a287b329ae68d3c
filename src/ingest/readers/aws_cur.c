/* AWS's Cost and Usage Report. The legacy headings (lineItem/UsageAmount) and those of CUR 2.0 and of Athena
 * (line_item_usage_amount) are the same but for their punctuation. */
#include "ingest/bills/layout.h"

#include <math.h>
#include <string.h>

/* Each cost from RESERVED_COST to UNUSED_FEE is followed by the same after negotiated discounts. */
enum {
    TYPE = BILL_OWN,
    USAGE_TYPE,
    PRODUCT,
    OPERATION,
    RESOURCE,
    ZONE,
    DESCRIPTION,
    RATE,
    INSTANCE_TYPE,
    GPUS,
    PRODUCT_MAP,
    RESERVATION,
    PLAN,
    PLAN_COMMITMENT,
    PLAN_USED,
    UNUSED_HOURS,
    NET_COST,
    RESERVED_COST,
    PLAN_COST = RESERVED_COST + 2,
    UNUSED_UPFRONT = PLAN_COST + 2,
    UNUSED_FEE = UNUSED_UPFRONT + 2,
};
G_STATIC_ASSERT(UNUSED_FEE + 1 < (int)BILL_COLUMNS);

/* Where an account has no discount, its net columns are empty or 0. */
static double net_of(BillRow *row, guint column) {
    double net = bill_amount(row, column + 1);
    return net != 0 ? net : bill_amount(row, column);
}

static gboolean is_discount(const BillRow *row) {
    return g_str_has_suffix(row->cells[TYPE], "Discount") || g_str_has_suffix(row->cells[TYPE], "discount");
}

/* Net costs have the discounts in them, which then must not be taken off again by their own rows. */
static double billed_of(BillRow *row, BillContext *context, double unblended) {
    double net = bill_amount(row, NET_COST);
    context->has_net_costs |= net != 0;
    if (net != 0)
        return net;
    return is_discount(row) && (context->has_net_costs || *row->cells[NET_COST]) ? 0 : unblended;
}

static void read_type(BillRow *row, Charge *charge, double unblended) {
    if (bill_is(row, TYPE, "Usage") || !*row->cells[TYPE]) {
        charge->kind = CHARGE_USE;
    } else if (bill_is(row, TYPE, "SavingsPlanCoveredUsage") || bill_is(row, TYPE, "DiscountedUsage")) {
        gboolean is_plan = !bill_is(row, TYPE, "DiscountedUsage");
        guint cost = is_plan ? PLAN_COST : RESERVED_COST;
        charge->kind = CHARGE_USE;
        charge->pricing = PRICING_COMMITTED;
        charge->effective = net_of(row, cost);
        charge->lacks_cost = !*row->cells[cost];
        charge->commitment = row->cells[is_plan ? PLAN : RESERVATION];
        charge->to_be_negated = is_plan ? unblended : 0;
    } else if (bill_is(row, TYPE, "SavingsPlanRecurringFee")) {
        double unused = bill_amount(row, PLAN_COMMITMENT) - bill_amount(row, PLAN_USED);
        charge->kind = CHARGE_UNUSED;
        charge->effective = unblended != 0 ? unused * charge->billed / unblended : unused;
        charge->commitment = row->cells[PLAN];
    } else if (bill_is(row, TYPE, "RIFee")) {
        charge->kind = CHARGE_UNUSED;
        charge->effective = net_of(row, UNUSED_UPFRONT) + net_of(row, UNUSED_FEE);
        charge->commitment = row->cells[RESERVATION];
    } else if (bill_is(row, TYPE, "SavingsPlanNegation") || bill_is(row, TYPE, "SavingsPlanUpfrontFee") ||
               (bill_is(row, TYPE, "Fee") && *row->cells[RESERVATION])) {
        charge->effective = 0;
        charge->to_be_negated = bill_is(row, TYPE, "SavingsPlanNegation") ? unblended : 0;
    } else if (!bill_is(row, TYPE, "Tax")) {
        charge->kind = bill_is(row, TYPE, "Fee") ? CHARGE_FEE : CHARGE_ADJUSTMENT;
    }
}

/* Other services, such as EMR and the Marketplace, charge for the same hours again under the same instance type. */
static const Machine *find_machine(BillRow *row, Machines *machines) {
    const char *type = row->cells[USAGE_TYPE];
    if (*row->cells[PRODUCT] && !bill_is(row, PRODUCT, "AmazonEC2") && !bill_is(row, PRODUCT, "AmazonSageMaker"))
        return NULL;
    const Machine *machine = machines_find(machines, *type ? type : row->cells[INSTANCE_TYPE]);
    if (!machine || strstr(type, "EBSOptimized"))
        return NULL;
    if (machine->accelerator)
        return machine;
    char gpus[16];
    const char *count =
        *row->cells[GPUS] ? row->cells[GPUS] : bill_member(row->cells[PRODUCT_MAP], "gpu", gpus, sizeof gpus);
    return machines_complete(machines, machine, g_ascii_strtod(count, NULL), "");
}

static void measure(BillRow *row, Charge *charge, double unblended) {
    const char *type = row->cells[USAGE_TYPE];
    charge->lacks_column = row->has[TYPE] ? NULL : "line_item_line_item_type";
    gboolean is_reservation_fee = charge->kind == CHARGE_UNUSED;
    if (charge->kind == CHARGE_USE)
        charge->kind = strstr(type, "Unused")                                          ? CHARGE_UNUSED
                       : strstr(type, "CapacityBlockFee")                              ? CHARGE_FEE
                       : strstr(type, "Reservation:") || strstr(type, "DedicatedRes:") ? CHARGE_ADJUSTMENT
                                                                                       : CHARGE_USE;
    if (charge->kind != CHARGE_FEE)
        charge->hours = is_reservation_fee ? bill_number(row, UNUSED_HOURS) : bill_hours(row, BILL_QUANTITY, BILL_UNIT);
    if (strstr(type, "Spot")) {
        charge->pricing = PRICING_SPOT;
    } else if (charge->kind == CHARGE_USE && charge->pricing == PRICING_ON_DEMAND && unblended == 0 &&
               charge->hours > 0) {
        /* It was paid for ahead, as in a Capacity Block. */
        charge->pricing = PRICING_COMMITTED;
        charge->lacks_cost = TRUE;
    }
    charge->stated = unblended;
    charge->expected = bill_amount(row, RATE) > 0 ? bill_amount(row, RATE) * bill_number(row, BILL_QUANTITY) : NAN;
}

static void describe(BillRow *row, BillContext *context, Charge *charge) {
    double unblended = bill_amount(row, BILL_COST);
    charge->effective = charge->billed = billed_of(row, context, unblended);
    read_type(row, charge, unblended);
    charge->lacks_column = row->has[USAGE_TYPE] || row->has[INSTANCE_TYPE] ? NULL : "line_item_usage_type";
    charge->machine = charge->kind == CHARGE_OTHER ? NULL : find_machine(row, context->machines);
    if (charge->machine)
        measure(row, charge, unblended);
}

extern const Reader aws_cur_reader;

static const BillLayout layout = {
    &aws_cur_reader,
    {
        [BILL_START] = {"lineitemusagestartdate", COLUMN_IS_NEEDED},
        [BILL_END] = {"lineitemusageenddate"},
        [BILL_COST] = {"lineitemunblendedcost lineitemnetunblendedcost", COLUMN_IS_NEEDED},
        [BILL_CURRENCY] = {"lineitemcurrencycode pricingcurrency"},
        [BILL_ACCOUNT_ID] = {"lineitemusageaccountid", COLUMN_NAMES_ITEM},
        [BILL_ACCOUNT_NAME] = {"lineitemusageaccountname"},
        [BILL_QUANTITY] = {"lineitemusageamount"},
        [BILL_UNIT] = {"pricingunit"},
        [BILL_TAGS] = {"resourcetags"},
        [BILL_TEAM] = {"resourcetagsuserteam"},
        [TYPE] = {"lineitemlineitemtype", COLUMN_NAMES_TERMS},
        [USAGE_TYPE] = {"lineitemusagetype", COLUMN_NAMES_ITEM},
        [PRODUCT] = {"lineitemproductcode", COLUMN_NAMES_ITEM},
        [OPERATION] = {"lineitemoperation", COLUMN_NAMES_ITEM},
        [RESOURCE] = {"lineitemresourceid", COLUMN_NAMES_ITEM},
        [ZONE] = {"lineitemavailabilityzone", COLUMN_NAMES_ITEM},
        [DESCRIPTION] = {"lineitemlineitemdescription", COLUMN_NAMES_TERMS},
        [RATE] = {"lineitemunblendedrate"},
        [INSTANCE_TYPE] = {"productinstancetype"},
        [GPUS] = {"productgpu"},
        [PRODUCT_MAP] = {"product"},
        [RESERVATION] = {"reservationreservationarn", COLUMN_NAMES_TERMS},
        [PLAN] = {"savingsplansavingsplanarn", COLUMN_NAMES_TERMS},
        [PLAN_COMMITMENT] = {"savingsplantotalcommitmenttodate"},
        [PLAN_USED] = {"savingsplanusedcommitment"},
        [UNUSED_HOURS] = {"reservationunusedquantity"},
        [NET_COST] = {"lineitemnetunblendedcost"},
        [RESERVED_COST] = {"reservationeffectivecost"},
        [RESERVED_COST + 1] = {"reservationneteffectivecost"},
        [PLAN_COST] = {"savingsplansavingsplaneffectivecost"},
        [PLAN_COST + 1] = {"savingsplannetsavingsplaneffectivecost"},
        [UNUSED_UPFRONT] = {"reservationunusedamortizedupfrontfeeforbillingperiod"},
        [UNUSED_UPFRONT + 1] = {"reservationnetunusedamortizedupfrontfeeforbillingperiod"},
        [UNUSED_FEE] = {"reservationunusedrecurringfee"},
        [UNUSED_FEE + 1] = {"reservationnetunusedrecurringfee"},
    },
    .tag_prefix = "resourcetags",
    .row_hours = 1,
    .export_advice = "In Data Exports, export CUR 2.0 or FOCUS by the hour, with all its columns, as gzipped CSV.",
    .describe = describe};

static Probe probe(const Sample *sample) {
    return bill_probe(sample, &layout);
}

static void read_bill(Input *input, Reading *reading) {
    bill_read(input, reading, &layout);
}

const Reader aws_cur_reader = {"aws-cur", "AWS Cost and Usage Report", probe, read_bill};
