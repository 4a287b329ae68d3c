/* Who a document is from, where no label says. */
#pragma once

#include "ingest/tables/quotes/paper.h"

/* Whether it starts as an e-mail does. */
gboolean letterhead_is_mail(Paper *paper);
/* Whether its first lines call it a quotation, an offer or an order form. */
gboolean letterhead_is_quotation(Paper *paper);

/* Whether they call it an order form or a service order. */
gboolean letterhead_is_order(Paper *paper);

/* Sets `provider` from an e-mail's sender or, unless `only_mail`, from "From:" or the name at the head of the page. */
void letterhead_read(Paper *paper, Record *terms, gboolean only_mail);
