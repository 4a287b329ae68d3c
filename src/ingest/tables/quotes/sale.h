/* Makes offers of an order's lines. The records hold what is printed, as records/quotation.h lays down. */
#pragma once

#include "ingest/tables/offer_kinds.h"
#include "ingest/tables/quotes/systems.h"
#include "ingest/tables/quotes/terms.h"

typedef struct {
    Paper *paper;
    Reading *reading;
    const Terms *terms;
    const Order *order;
    const GArray *systems; /* System */
    guint number;          /* of the order in its document, from 1 */
} Sale;

/* These add the offers to the reading. */
void purchase_read(const Sale *sale);
void rental_read(const Sale *sale);

/* An offer of the system, with its kind, its GPUs and the part that stands for the order. */
Record *sale_add_offer(const Sale *sale, const System *system, OfferKindId kind);
/* Makes the order's row at `index` a part of the offer. `feeds` is the key that it goes to; or NULL. */
Record *sale_add_line(const Sale *sale, Record *offer, guint index, const char *role, const char *feeds);
/* The key for a row under `sum`, such as "capex.400g-switch", that none of the offer's lines has yet. */
const char *sale_name_line(const Record *offer, const Row *row, const char *sum);
/* Adds a row that is tax. */
void sale_add_tax(const Sale *sale, Record *offer, guint index);
/* A warning that a row is no part of the offer's cost, and `why`. */
void sale_leave_out(const Sale *sale, Record *offer, guint index, const char *why, const char *advice);
/* Lists the options, and gives the offer its terms and the facts that follow from its lines. */
void sale_finish(const Sale *sale, Record *offer);

/* Whether a line is work or carriage that is paid once for the whole order. */
gboolean sale_is_setup(Paper *paper, const Row *row);
