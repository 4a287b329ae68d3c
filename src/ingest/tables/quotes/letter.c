#include "ingest/tables/quotes/letter.h"

#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/proof/rent_proof.h"
#include "ingest/tables/offer_kinds.h"
#include "ingest/tables/quotes/caveats.h"
#include "ingest/tables/quotes/gpu_words.h"
#include "ingest/tables/quotes/letterhead.h"
#include "ingest/tables/quotes/lot.h"
#include "ingest/tables/quotes/periods.h"
#include "ingest/tables/quotes/terms.h"
#include "ingest/tables/sizes.h"
#include "records/quotation.h"

#include <string.h>

#define CURRENCY "(?:usd|eur|gbp|cad|aud|chf)"
#define SIGNED "(?:(?:us|ca?|au?)?[$€£]|\\b" CURRENCY ") ?\\d(?:[\\d.,]*\\d)?(?:[km]\\b)?"
#define BARE_RATE "\\b\\d+\\.\\d\\d(?= ?(?:/|per |an? )(?:gpu|node|card|hour|hr))"
#define MONEY "(" SIGNED "|\\b\\d(?:[\\d.,]*\\d)? ?(?:€|" CURRENCY "\\b)|" BARE_RATE ")"
#define CLAUSE_END "[;|]|\\.\\s|,? (?:or|and|but|while|versus|vs\\.?) |, "

#define RIVALS                                                                                                         \
    "\\b(you (mentioned|said|were quoted)|(?<!we |i |have )quoted you|(another|other|current) "                        \
    "(vendor|provider))\\b[^$€£.]{0,40}$"
#define NOT_OURS                                                                                                       \
    "\\b(was|were|down from|previous(ly)?|instead of|list (price|rate)|currently pay\\w*|you pay "                     \
    "today|competitor|budget)\\b[^$€£]{0,20}$|\\b(no longer|cannot|can.t|unable to|not able to) "                   \
    "(offer|do|match|hono\\w+|hold|get|go|meet)\\b[^$€£,;.]{0,40}$"
#define ON_TOP "^\\W*(plus|add|an? (additional|extra|further))\\b|\\bplus $|\\+ ?$"

#define TOTAL "\\b(total|all[- ]in|tcv|contract value|comes? to|for the (whole|full|entire|lot))\\b"
#define PART_OF_TOTAL "\\b(deposit|set-?up|credits?|shipping|freight|tax|discount|sav(e|ings?)|prepayment)\\b"

/* One price, with the words around it. */
typedef struct {
    guint line, last_line;
    const char *text;
    const char *sentence; /* with the other prices of its line */
    const char *before;   /* the part of `text` before the price */
    Numeral price;
    Measure basis;
    GpuWords gpus;   /* named in it, or last named above it */
    double term;     /* likewise under a line such as "12-month term:" */
    double per_unit; /* GPUs in a node, where that is said */
    gboolean is_for_gpus;
    gboolean is_total; /* of `lot`, and over its term if it has one */
    Lot lot;
} Clause;

typedef struct {
    GpuWords gpus;
    double per_unit, term;
    Lot lot;
} Subject;

static void follow_subject(Paper *paper, const char *text, Subject *subject) {
    GpuWords gpus = gpu_words_read(paper, text);
    double nodes = periods_count(paper_capture(paper, "\\b(\\d+) ?x? (?:\\w+ )?(?:nodes|servers|systems)\\b", text));
    double each =
        periods_count(paper_capture(paper, "\\b(\\d+)(?: ?x)? gpus? (?:per |each|/|in each)|\\b(\\d+)-gpu\\b", text));
    if (gpus.name && gpus.family != subject->gpus.family)
        *subject = (Subject){gpus, NAN, subject->term, subject->lot};
    else if (gpus.name && (strchr(gpus.name, ' ') || gpus.count > 0))
        *subject = (Subject){gpus, gpus.count > 0 ? NAN : subject->per_unit, subject->term, subject->lot};
    lot_follow(paper, text, &subject->lot);
    if (each > 0)
        subject->per_unit = each;
    else if (gpus.name && gpus.count > 0 && (gpus.why || gpus.count <= MOST_GPUS_IN_SERVER) &&
             gpu_words_name_machine(paper, text))
        subject->per_unit = gpus.count;
    else if (gpus.name && gpus.count > nodes && fmod(gpus.count, nodes) == 0)
        subject->per_unit = gpus.count / nodes;
}

static Clause make_clause(Paper *paper, guint line, const char *text, int start, int end, Subject *subject) {
    Clause clause = {line, line, text, text, paper_keep(paper, "%.*s", start, text)};
    const char *after = text + end;
    Passage figure = {paper_keep(paper, "%.*s", end - start, text + start), .place = paper_line(paper, line)->place};
    clause.price = paper_number(paper, &figure);
    const char *basis = paper_capture(paper, "^ ?(?:" CURRENCY " ?)?((?:/|per |an? |each\\b).{0,30})", after);
    const char *plain =
        basis && g_ascii_tolower(*basis) == 'a' ? paper_keep(paper, "per%s", strchr(basis, ' ')) : basis;
    const char *chip = paper_capture(paper, "^(?:/ ?|per )[a-z]{1,2}\\d{2,3}\\w?(.*)", plain);
    clause.basis = periods_basis(paper, chip ? paper_keep(paper, "per gpu%s", chip) : plain ? plain : clause.before);
    if (!clause.basis.scope && paper_matches(paper, "^(/ ?|per )(node|server|system|unit|rack)|^each", plain))
        clause.basis.scope = SCOPE_UNIT;
    if (!clause.basis.scope && paper_matches(paper, "^[^(]*(/ ?|per )(gpu|card)", text))
        clause.basis.scope = SCOPE_GPU;
    follow_subject(paper, text, subject);
    clause.gpus = subject->gpus;
    clause.per_unit = subject->per_unit;
    clause.term =
        periods_term(paper,
                     paper_capture(paper,
                                   "(?<!in |within |after |first )\\b(" COUNT_PATTERN
                                   "[ -]?(?:months?|mos?|years?|yrs?|y))\\b(?! (?:free|notice|lead|warranty|support))",
                                   text),
                     "");
    clause.term = clause.term > 0 ? clause.term : subject->term;
    gboolean is_other =
        paper_matches(paper, ON_TOP, clause.before) ||
        paper_matches(paper, "^(/ ?|per )([gtp]i?b|kw|ip|port|user|seat)", plain) ||
        (clause.basis.scope != SCOPE_GPU && !gpu_words_read(paper, text).name &&
         (gpu_words_name_equipment(paper, text) || gpu_words_name_accessory(paper, text) ||
          paper_matches(paper, "\\b(total|fee|deposit|credits?|tcv|contract value|comes to|works out)\\b", text)));
    clause.is_for_gpus = clause.gpus.name && clause.price.value > 0 && !is_other &&
                         !paper_matches(paper, NOT_OURS "|" RIVALS, clause.before) &&
                         (clause.basis.period_s > 0 || clause.basis.scope);
    clause.lot = subject->lot;
    subject->lot.is_priced = TRUE;
    clause.is_total =
        clause.gpus.name && !clause.lot.has_other_period && clause.price.value > 0 && lot_gpus(&clause.lot) > 0 &&
        !(clause.basis.period_s > 0) && !clause.basis.scope &&
        (paper_matches(paper, TOTAL, text) ||
         (gpu_words_read(paper, text).name && paper_matches(paper, "\\bfor $", clause.before))) &&
        !paper_matches(paper, NOT_OURS "|" RIVALS "|" ON_TOP "|" PART_OF_TOTAL "[^.,;]{0,24}$", clause.before) &&
        !paper_matches(paper, "^ (?:\\w+ )?" PART_OF_TOTAL, after) &&
        (gpu_words_read(paper, text).name ||
         !(gpu_words_name_equipment(paper, text) || gpu_words_name_accessory(paper, text)));
    return clause;
}

static int find_money(Paper *paper, const char *text, int from, int *end) {
    g_autoptr(GMatchInfo) match = NULL;
    int start = -1;
    if (g_regex_match_full(paper_pattern(paper, MONEY), text, -1, from, 0, &match, NULL))
        g_match_info_fetch_pos(match, 0, &start, end);
    return start;
}

/* Between two prices the text is cut at the strongest stop, and of equal ones at the last. */
static int find_cut(Paper *paper, const char *text, int from, int to) {
    g_autoptr(GMatchInfo) match = NULL;
    int cut = to, strength = -1, start = 0, end = 0;
    g_regex_match_full(paper_pattern(paper, CLAUSE_END), text, to, from, 0, &match, NULL);
    for (; g_match_info_matches(match) && g_match_info_fetch_pos(match, 0, &start, &end);
         g_match_info_next(match, NULL)) {
        int own = strchr(";|.", text[start]) ? 2 : end - start > 2;
        cut = own >= strength ? end : cut;
        strength = MAX(strength, own);
    }
    return cut;
}

static void cut_clauses(Paper *paper, guint line, const char *text, Subject *subject, GArray *clauses) {
    int end = 0, next_end = 0, from = 0, start = find_money(paper, text, 0, &end);
    if (start < 0) {
        follow_subject(paper, text, subject);
        if (g_str_has_suffix(text, ":"))
            subject->term = terms_commitment(paper, text);
    }
    while (start >= 0) {
        int next = find_money(paper, text, end, &next_end);
        /* A price alone in brackets restates the one before it. */
        while (next > 0 && text[next - 1] == '(' && paper_matches(paper, "^[^\\d()]{0,24}\\)", text + next_end))
            next = find_money(paper, text, next_end, &next_end);
        int cut = next < 0 ? (int)strlen(text) : find_cut(paper, text, end, next);
        Clause clause = make_clause(paper, line, paper_keep(paper, "%.*s", cut - from, text + from), start - from,
                                    end - from, subject);
        clause.sentence = text;
        g_array_append_val(clauses, clause);
        from = cut, start = next, end = next_end;
    }
}

/* A mail program wraps a sentence at about 70 characters. */
static gboolean runs_on(Paper *paper, const char *text, const char *next) {
    if (paper_matches(paper, " (per|an?|the|of|for|with|and|or|at|is|are|to)$", text))
        return TRUE;
    return strlen(text) > 55 && !paper_matches(paper, "[.:!?]$|^(subject|from|to|date):", text) &&
           !paper_matches(paper, "^([-*•>]|\\d[.)] |[\\w -]{2,30}:)", next) &&
           !(paper_matches(paper, MONEY, text) && paper_matches(paper, "(?-i)^[A-Z]", next));
}

/* A total is the price only in a letter that gives no other. */
static void take_totals(GArray *clauses) {
    Clause *all = (Clause *)clauses->data;
    gboolean has_rates = FALSE;
    for (guint i = 0; i < clauses->len; i++)
        has_rates |= all[i].is_for_gpus;
    for (guint i = 0; i < clauses->len; i++) {
        all[i].is_total &= !has_rates;
        all[i].is_for_gpus |= all[i].is_total;
    }
}

static GArray *find_clauses(Paper *paper) {
    GArray *clauses = g_array_new(FALSE, FALSE, sizeof(Clause));
    if (!paper_is_declared(paper) && !letterhead_is_mail(paper) && !letterhead_is_quotation(paper))
        return clauses;
    Subject subject = {.per_unit = NAN, .term = NAN};
    for (guint i = 0; i < paper->lines->len; i++) {
        guint first = i;
        const char *text = paper_line(paper, i)->text;

        while (i + 1 < MIN(paper->lines->len, first + 20) &&
               runs_on(paper, paper_line(paper, i)->text, paper_line(paper, i + 1)->text))
            text = paper_keep(paper, "%s %s", text, paper_line(paper, ++i)->text);
        guint earlier = clauses->len;
        cut_clauses(paper, first, text, &subject, clauses);
        for (; earlier < clauses->len; earlier++)
            g_array_index(clauses, Clause, earlier).last_line = i;
    }
    take_totals(clauses);
    return clauses;
}

gboolean letter_has_offers(Paper *paper) {
    g_autoptr(GArray) clauses = find_clauses(paper);
    for (guint i = 0; i < clauses->len; i++)
        if (g_array_index(clauses, Clause, i).is_for_gpus)
            return TRUE;
    return FALSE;
}

static Fact printed_price(const Clause *clause) {
    return (Fact){.value = value_number(clause->price.value),
                  .basis = BASIS_QUOTED,
                  .place = clause->price.place,
                  .last_digit = clause->price.last_digit};
}

/* A rent is spread over its GPUs and months. A purchase is one line, of as many units as there are machines. */
static void read_total(const Clause *clause, Reading *reading, Record *offer) {
    const Lot *lot = &clause->lot;
    double gpus = lot_gpus(lot), units = lot->machines > 0 ? lot->machines : lot->is_each ? 1 : gpus;
    Place place = offer->place;
    record_remove(offer, "gpus_per_unit");
    if (lot->machines > 0 || offer_is(offer, OFFER_BUY))
        record_set_number(offer, "gpus_per_unit", fmod(gpus, units) == 0 ? gpus / units : NAN, place);
    if (offer_is(offer, OFFER_RESERVED)) {
        Fact printed = printed_price(clause);
        record_set_text(offer, "per", "gpu-hour", place);
        fact_infer(quotation_convert(offer, "price", &printed, (Conversion){.contract_gpus = gpus}),
                   "the total of %s, spread over %.0f GPUs and %.0f months", paper_show(clause->price.value), gpus,
                   record_number(offer, "term_months", NAN));
        return;
    }
    Record *line = record_new("quote_line", place, BASIS_QUOTED);
    record_set_number(line, "position", 1, place);
    record_set_text(line, "description", clause->gpus.name, place);
    record_set_text(line, "role", "system", place);
    record_set_text(line, "feeds", "capex.server", place);
    record_set_text(line, "in_total", "yes", place);
    record_set_number(line, "quantity", units, place);
    record_set_printed(line, "printed_amount", clause->price);
    record_remove(offer->parts->pdata[0], "in_words");
    g_ptr_array_add(offer->parts, line);
    if (lot->is_rented || !(lot->is_bought || lot->machines > 0))
        paper_doubt(reading, offer, place, "defaults: {term_months: MONTHS}",
                    "'%.80s' has no term, so it is taken as a purchase.", clause->text);
}

static void read_price(Paper *paper, const Clause *clause, Reading *reading, Record *offer) {
    const Fact *stated = paper_default(paper, "per");
    Scope scope = clause->basis.scope;
    Fact printed = printed_price(clause);
    double period_s = clause->basis.period_s,
           to_s = period_s < SECONDS_IN_MONTH / 2 ? SECONDS_IN_HOUR : SECONDS_IN_MONTH;
    double rate = period_s > 0 ? clause->price.value * SECONDS_IN_HOUR / period_s : 0;
    if (!scope && stated)
        scope = g_str_has_prefix(stated->value.text, "gpu") ? SCOPE_GPU : SCOPE_UNIT;
    else if (!scope && clause->per_unit > 1 &&
             !rent_is_in_reach(clause->gpus.name, NULL, clause->price.currency, rate) &&
             rent_is_in_reach(clause->gpus.name, NULL, clause->price.currency, rate / clause->per_unit))
        scope = SCOPE_UNIT;
    else if (!scope && clause->per_unit > 1 &&
             rent_is_in_reach(clause->gpus.name, NULL, clause->price.currency, rate / clause->per_unit))
        paper_doubt(
            reading, offer, offer->place,
            text_intern("defaults: {per: %s}", to_s == SECONDS_IN_HOUR ? "gpu-hour" : "gpu-month"),
            "'%.80s' does not say whether its price is for one GPU or a whole node. It is taken as for one GPU.",
            clause->text);
    if (scope == SCOPE_UNIT && !record_fact(offer, "gpus_per_unit") && !paper_default(paper, "gpus_per_unit"))
        paper_doubt(reading, offer, offer->place, "defaults: {gpus_per_unit: COUNT}",
                    "'%.80s' prices a whole machine, but nothing says how many GPUs that holds.", clause->text);
    if (!(period_s > 0)) {
        quotation_convert(offer, "capex.server", &printed, (Conversion){.gpus = scope == SCOPE_GPU});
        return;
    }
    record_set_text(
        offer, "per",
        text_intern("%s-%s", scope == SCOPE_UNIT ? "unit" : "gpu", to_s == SECONDS_IN_HOUR ? "hour" : "month"),
        offer->place);
    quotation_convert(offer, "price", &printed, (Conversion){.from_s = period_s, .to_s = to_s});
}

/* A sentence of its own after one with several prices speaks for them all, unless it picks one out. */
static double upfront_of(Paper *paper, const Clause *clause) {
    double own = terms_upfront(paper, clause->text);
    const char *after =
        paper_capture(paper, "^[^$€£]*(?:[$€£](?:(?!\\.\\s)[^$€£])*+){2,}\\.\\s([^$€£]*)$", clause->sentence);
    return isnan(own) && after && !paper_matches(paper, "month|year|latter|longer|second", after)
               ? terms_upfront(paper, after)
               : own;
}

static Record *read_offer(Paper *paper, const Clause *clause, const Terms *terms, Reading *reading) {
    Place place = clause->price.place;
    Record *offer = reading_add(reading, "offer", place);
    offer->basis = BASIS_QUOTED;
    Record *letter = record_new("quotation", place, BASIS_QUOTED);
    letter->id = reading->file;
    record_set_text(letter, "in_words", "yes", place);
    g_ptr_array_add(offer->parts, letter);
    gboolean is_on_demand =
        paper_matches(paper, "on[- ]?demand|pay[- ]as[- ]you|no commit|month[- ]to[- ]month|burst", clause->text);
    double term = is_on_demand       ? NAN
                  : clause->term > 0 ? clause->term
                                     : record_number(terms->found, "term_months", NAN);
    gboolean is_reserved = term > 0 || (!is_on_demand && paper_default(paper, "term_months"));
    if (clause->is_total && !(term > 0) && is_reserved)
        term = paper_default(paper, "term_months")->value.number;
    gboolean is_rent =
        clause->is_total ? term > 0 && (clause->lot.is_rented || !clause->lot.is_bought) : clause->basis.period_s > 0;
    OfferKindId kind = !is_rent ? OFFER_BUY : is_reserved ? OFFER_RESERVED : OFFER_ON_DEMAND;
    offer_set_kind(offer, kind, place);
    record_set_text(offer, "accelerator", clause->gpus.name, place);
    record_set_number(offer, "gpus_per_unit", clause->per_unit, place);
    record_set_text(offer, "currency", clause->price.currency, place);
    if (kind == OFFER_RESERVED)
        record_set_number(offer, "term_months", term, place);
    if (kind != OFFER_ON_DEMAND)
        record_set_number(offer, kind == OFFER_BUY ? "deposit" : "prepay", upfront_of(paper, clause), place);
    if (kind == OFFER_ON_DEMAND && !is_on_demand && paper_matches(paper, "reserv|commit", clause->text))
        paper_doubt(reading, offer, place, "defaults: {term_months: MONTHS}",
                    "'%.80s' is a reservation, but nothing gives its term, so it is taken as on demand.", clause->text);
    for (guint line = clause->line; line <= clause->last_line && paper_line(paper, line)->is_an_offer; line++)
        if (!record_fact(offer, "lead_months"))
            record_set_number(offer, "lead_months", terms_lead_months(paper, paper_line(paper, line)->text), place);
    if (clause->is_total)
        read_total(clause, reading, offer);
    else
        read_price(paper, clause, reading, offer);
    caveats_of_sentence(paper, clause->sentence, reading, offer);
    terms_apply(paper, terms, reading, offer);
    if (kind == OFFER_BUY)
        terms_note_condition(paper, clause->text, place, offer);
    quotation_work_out(&offer, 1);
    return offer;
}

/* "$2.10 per GPU-hour, or $16.80 per node-hour" is one offer. */
static gboolean restates(Paper *paper, const Clause *clause, const Clause *before) {
    if (!before || clause->is_total || clause->gpus.name != before->gpus.name || clause->line > before->line + 1)
        return FALSE;
    double times = clause->price.value / before->price.value;
    double periods =
        clause->basis.period_s > 0 && before->basis.period_s > 0 ? clause->basis.period_s / before->basis.period_s : 1;
    double gpus = times / periods < 1 ? periods / times : times / periods;
    gboolean is_other_basis = clause->basis.scope != before->basis.scope || periods != 1;
    return is_other_basis && (clause->line == before->line || !gpu_words_read(paper, clause->text).name) &&
           (!(clause->term > 0) || !(before->term > 0) || clause->term == before->term) &&
           proof_agree(gpus, round(gpus), 0.015);
}

/* A total that is no whole number of units holds a cost or a discount that the price does not. */
static gboolean weigh_total(Paper *paper, const Clause *total, const Clause *each, Reading *reading) {
    if (!each || each->basis.period_s > 0 || total->basis.period_s > 0 || total->price.value < each->price.value ||
        !paper_matches(paper, "\\btotal\\b", total->text) || total->line > each->last_line + 2)
        return FALSE;
    Record *offer = reading->records->pdata[reading->records->len - 1];
    double units = round(total->price.value / each->price.value);
    if (fabs(units * each->price.value - total->price.value) <= total->price.last_digit / 2 + 0.005 * units)
        proof_note(reading, EVIDENCE_TIES, offer, total->price.place, "%.0f at %s make the total of %s.", units,
                   paper_show(each->price.value), paper_show(total->price.value));
    else
        paper_doubt(reading, offer, total->price.place, CHECKED_BY_EYE,
                    "%.0f at %s come to %s, but the total is given as %s.", units, paper_show(each->price.value),
                    paper_show(units * each->price.value), paper_show(total->price.value));
    return TRUE;
}

static void read_other(Paper *paper, const Clause *clause, Reading *reading) {
    gboolean is_setup = paper_matches(paper, "set-?up|onboarding|install|one[- ]time|shipping|freight", clause->text);
    gboolean is_monthly =
        clause->basis.period_s > 0 && !paper_matches(paper, "\\b(total|comes to|works out)\\b", clause->text);
    gboolean is_extra = paper_matches(paper, ON_TOP, clause->before) || clause->basis.scope == SCOPE_UNIT ||
                        (paper_matches(paper, TOTAL, clause->text) && gpu_words_name_equipment(paper, clause->text));
    if ((is_setup || is_monthly || is_extra) && clause->price.value > 0 &&
        !paper_matches(paper, NOT_OURS "|" RIVALS, clause->before) &&
        !paper_matches(paper, "(/ ?|per )([gtp]i?b|kw|ip|port)", clause->text) && !paper_default(paper, "setup") &&
        !paper_default(paper, "fixed_per_month"))
        paper_doubt(reading, NULL, clause->price.place,
                    is_setup     ? "defaults: {setup: AMOUNT}"
                    : is_monthly ? "defaults: {fixed_per_month: AMOUNT}"
                                 : CHECKED_BY_EYE,
                    "'%.80s' is a cost that no offer takes in.", clause->text);
    else
        proof_note(reading, EVIDENCE_LEFT_OVER, NULL, clause->price.place, "'%.80s' is not a price of GPUs.",
                   clause->text);
}

void letter_read(Paper *paper, Reading *reading) {
    g_autoptr(GArray) clauses = find_clauses(paper);
    guint offers = 0;
    for (guint i = 0; i < clauses->len; i++)
        offers += g_array_index(clauses, Clause, i).is_for_gpus;
    /* With several offers, a term or a prepayment beside one is not that of the others. */
    for (guint i = 0; i < clauses->len && offers > 1; i++) {
        const Clause *clause = &g_array_index(clauses, Clause, i);
        for (guint line = clause->line; clause->is_for_gpus && line <= clause->last_line; line++)
            g_array_index(paper->lines, PaperLine, line).is_an_offer = TRUE;
    }
    g_autoptr(Terms) terms = terms_find(paper, FALSE);
    caveats_of_letter(paper, reading);
    const Clause *before = NULL;
    for (guint index = 0; index < clauses->len; index++) {
        const Clause *clause = &g_array_index(clauses, Clause, index);
        if (!clause->is_for_gpus) {
            if (!weigh_total(paper, clause, before, reading))
                read_other(paper, clause, reading);
        } else if (paper_matches(paper, "\\bspot\\b|preempt|interruptible", clause->text)) {
            findings_add(reading->findings, "row-skipped", SEVERITY_NOTE, reading->file, clause->price.place,
                         "'%.80s' is left out: a spot price can be withdrawn at any time, so it is not an offer.",
                         clause->text);
        } else if (restates(paper, clause, before)) {
            proof_note(reading, EVIDENCE_TIES, NULL, clause->price.place, "'%.80s' restates the price before it.",
                       clause->text);
        } else {
            proof_note(reading, EVIDENCE_USED, read_offer(paper, clause, terms, reading), clause->price.place,
                       "'%.80s' is an offer.", clause->text);
            before = clause;
        }
    }
}
