#include "ingest/tables/quotes/terms.h"

#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/tables/devices.h"
#include "ingest/tables/quotes/item_columns.h"
#include "ingest/tables/quotes/letterhead.h"
#include "ingest/tables/quotes/periods.h"
#include "records/currency.h"
#include "records/schema.h"

#include <string.h>

#define LEAST_ITEM_CELLS 4
/* A label, and as the one group whatever follows it in the phrase. */
#define LABEL(words) "^\\W*(?:" words ")(?: ?\\([^)]*\\))?(?:\\.? ?: ?(.*)|\\.?$| ([\\d$€£].*))"
#define QUOTE "(?:quot(?:e|ation)|offer|proposal|estimate|order form)"
#define LENGTH                                                                                                         \
    "(?:[a-z-]+ \\()?" COUNT_PATTERN                                                                                   \
    "\\)?(?: ?(?:-|–|to) ?\\d+)?[ -]?(?:business |working |calendar )?(?:day|week|month|year|tage|woche)\\w*"
#define AT_SIGNING                                                                                                     \
    "deposit|down\\b|prepa\\w+|pre-pa\\w+|up-? ?front|in advance|advance\\b|anzahlung|acompte|vorkasse|bei "           \
    "(auftrag|bestellung)|"                                                                                            \
    "(?:due |payable )?(?:with|on|upon|at) (?:the )?(?:order|po\\b|purchase "                                          \
    "order|signing|signature|execution|acceptance)"

#define NOT_NEW "\\b(refurb(?:ished)?|pre-?owned|second-?hand|gebraucht)\\b|(?:^|  |[,(] ?)(used)(?:$|  |[,)])"

typedef struct {
    const char *key; /* of the offer */
    Place place;
    const char *text;
    const char *remedy;
} Doubt;

/* A term in a column of the table of items. */
typedef struct {
    const char *key;
    guint line;
    Value value;
    Place place;
} LineTerm;

typedef enum { READ_NOTHING, READ_VALUE, READ_UNCLEAR } Outcome;

typedef struct {
    const char *key;
    const char *label;
    const char *sentence; /* its one group is the value; or NULL */
    Outcome (*read)(Paper *paper, const Terms *terms, const char *text, const char *label, Value *value);
    const char *example; /* of what to type where it is unclear */
} TermRule;

static Outcome read_date(Paper *paper, const Terms *terms, const char *text, const char *label, Value *value) {
    (void)terms, (void)label;
    int days = 0;
    DateStatus status = periods_date(paper, text, &days);
    *value = value_number(days);
    return status == DATE_OK ? READ_VALUE : READ_NOTHING;
}

static Outcome read_expiry(Paper *paper, const Terms *terms, const char *text, const char *label, Value *value) {
    (void)label;
    int days = 0;
    DateStatus status = periods_date(paper, text, &days);
    double issued = record_number(terms->found, "date", NAN);
    if (status == DATE_INVALID && periods_coming_day(paper, text, issued, &days))
        status = DATE_OK;
    double length = status == DATE_INVALID ? periods_days(paper, text) : NAN;
    if (status == DATE_OK || !isnan(issued + length)) {
        *value = value_text(date_iso(status == DATE_OK ? days : (int)(issued + MIN(length, 36500))));
        return READ_VALUE;
    }
    /* With no date to count from, a length is only one of the terms in words. */
    if (length > 0 && !record_fact(terms->found, "validity"))
        record_set_text(terms->found, "validity", text_intern("Valid for %.0f days", length), (Place){0});
    gboolean names_time =
        strpbrk(text, G_CSET_DIGITS) || paper_matches(paper, "\\bend of\\b|-end\\b|[a-z]{3}day\\b", text);
    return isnan(length) && names_time ? READ_UNCLEAR : READ_NOTHING;
}

static double whole_months(double days) {
    return ceil(days / DAYS_IN_MONTH - 1e-9) + 0.0;
}

static Outcome read_lead(Paper *paper, const Terms *terms, const char *text, const char *label, Value *value) {
    int day = 0;
    double days = periods_days(paper, text);
    if (paper_matches(paper, "^\\d+$", text))
        days = periods_days(
            paper, paper_keep(paper, "%s %s", text,
                              words_find(label, "days weeks months") ? words_find(label, "days weeks months") : ""));
    if (isnan(days) && periods_date(paper, text, &day) == DATE_OK)
        days = day - record_number(terms->found, "date", NAN);
    if (isnan(days) && paper_matches(paper, "^(in stock|ex stock|immediate|ab lager)", text))
        days = 0;
    *value = value_number(whole_months(days));
    if (days >= 0)
        return READ_VALUE;
    return words_find(label, "lead lieferzeit") && strpbrk(text, G_CSET_DIGITS) ? READ_UNCLEAR : READ_NOTHING;
}

static Outcome read_term(Paper *paper, const Terms *terms, const char *text, const char *label, Value *value) {
    (void)terms;
    *value = value_number(periods_term(paper, text, label));
    return value->kind == VALUE_NUMBER && !paper_matches(paper, "\\bnet\\b|\\bdays\\b", text) ? READ_VALUE
                                                                                              : READ_NOTHING;
}

static Outcome read_share(Paper *paper, const Terms *terms, const char *text, const char *label, Value *value) {
    (void)terms, (void)label;
    const char *percent = paper_capture(paper, "(\\d{1,3}(?:\\.\\d+)?) ?%", text);
    *value = value_number(percent ? g_ascii_strtod(percent, NULL) / 100 : 0);
    if (percent ? value->number <= 1 : paper_matches(paper, "^(none|no|nil|0)\\b", text))
        return READ_VALUE;
    return strpbrk(text, G_CSET_DIGITS) ? READ_UNCLEAR : READ_NOTHING;
}

static Outcome read_currency(Paper *paper, const Terms *terms, const char *text, const char *label, Value *value) {
    (void)terms;
    const char *dollars = paper_capture(paper, "^(us|u\\.s\\.|canadian|australian) dollars", text);
    const char *code = measure_find_currency(text);
    if (dollars)
        code = words_find(dollars, "canadian") ? "CAD" : words_find(dollars, "australian") ? "AUD" : "USD";
    *value = value_text(code || !*label ? code : currency_code(text));
    return value->text ? READ_VALUE : READ_NOTHING;
}

static Outcome read_number(Paper *paper, const Terms *terms, const char *text, const char *label, Value *value) {
    (void)terms, (void)label;
    int days;
    *value = value_text(paper_capture(
        paper, "^#? ?((?=[\\w./-]*\\d)\\w[\\w./-]{1,40}(?<![.]))(?:$|[,.]| (?![x×]|nvidia|gpu|node))", text));
    return value->text && !text_is(devices_find(value->text).name, value->text) &&
                   (!strchr(text, '/') || periods_date(paper, text, &days) == DATE_INVALID)
               ? READ_VALUE
               : READ_NOTHING;
}

static Outcome read_words(Paper *paper, const Terms *terms, const char *text, const char *label, Value *value) {
    (void)terms, (void)label;
    *value = value_text(text);
    return strlen(text) < 200 && paper_matches(paper, "\\pL{2}", text) ? READ_VALUE : READ_NOTHING;
}

#define UPFRONT_SENTENCE                                                                                               \
    "(\\d[\\d.]* ?%) (?:(?!fee|charge|interest|discount|restock|tax|off )[a-z-]+ ){0,5}?(?:" AT_SIGNING                \
    ")(?! cancel| discount)|"                                                                                          \
    "(?:(?:deposit|prepayment|down payment|upfront payment) (?:of|equal to)|\\bpre-?pay) (\\d[\\d.]* ?%)"
#define TERM_SENTENCE                                                                                                  \
    "\\b(" LENGTH                                                                                                      \
    ")[ -](?:minimum |initial |fixed )?(?:term|commit|reserv|contract)|(?:term|commitment) (?:of|is) (" LENGTH ")"

#define LEAD_SENTENCE                                                                                                  \
    "(?:lead[ -]?time:?|(?:lead[ -]?time|\\bships?|delivery?|\\b(?:live|online|ready)(?= (?:in|within) ))(?: "         \
    "\\w+){0,2}? "                                                                                                     \
    "(?:of|is|in|within)) (?:about "                                                                                   \
    "|approx\\w*\\.? )?(" LENGTH ")|\\b(" LENGTH ") (?:lead[ -]?time|aro\\b)"

/* The date comes first, since others count from it. */
static const TermRule rules[] = {
    {"date",
     LABEL("(?:" QUOTE " |issue |document )?date(?: issued| of issue)?|(?:issued|quoted)(?: on)?|created(?: on| "
           "date)?|sent|(?:angebots)?datum"),
     NULL, read_date},
    {"quote",
     LABEL(QUOTE " ?(?:#|no|number|id|ref(?:erence)?)?|ref(?:erence)?|angebots?(?:nummer|-? ?nr)|devis(?: n°)?"),
     "\\b" QUOTE " (?:# ?|no\\.? |number )?((?-i)[A-Z]*[-/]?\\d[\\w./-]{2,})(?:,? rev\\w*\\.? ?\\w+)?(?:$|  )",
     read_number},
    {"provider", LABEL("(?:vendor|supplier|seller|reseller|provider|anbieter|lieferant|fournisseur)(?: name)?"), NULL,
     read_words},
    {"dealer", LABEL("dealer(?: name)?"), NULL, read_words},
    {"currency", LABEL("(?:" QUOTE " )?currency|w[äa]hrung|devise"),
     "\\b(?:prices|pricing|amounts|figures|fees|preise|prix|quoted)\\b[^.]{0,25}?\\b(?:in|en) (\\S+(?: dollars)?)",
     read_currency},
    {"valid_until",
     LABEL("(?:" QUOTE
           " |prices? |pricing )?(?:valid(?:ity)?(?: until| till| to| through| thru| for| date)?|expir\\w+(?: date| "
           "on| by)?|good (?:through|thru|until))|g[üu]ltig(?: bis|keit)|valable jusqu.au"),
     "(?:\\b(?:" QUOTE "s?|prices?|pricing|rates?|angebot)\\W*(?:\\w+ ){0,4}?|(?:^|\\. )\\W*)(?:valid|good(?! "
     "(?:to|on|in) )|expires?|g[üu]ltig) "
     "(?:for|until|till|through|thru|to|on|in|bis) ([^;]{4,40})|\\b(?:is|are) valid (?:until|through) ([^;]{4,40})|"
     "\\b(?:if not|unless|must be) (?:signed|accepted|executed)(?: by [\\w ]{1,30}?)? (?:by|before|on or "
     "(?:before|prior to)) ([^;]{4,40})|"
     "\\bexpires? (" LENGTH ") (?:from|after) (?:the |its )?(?:date|issu)",
     read_expiry, "YYYY-MM-DD"},
    {"lead_months",
     LABEL("(?:est(?:imated|\\.)? |expected )?(?:lead[ -]?time|delivery(?: time| date| lead time)?(?: if [a-z "
           "]+)?|ship(?:ping)? "
           "date|eta)|lieferzeit|d[ée]lai(?: de livraison)?"),
     LEAD_SENTENCE, read_lead, "MONTHS"},
    {"term_months",
     LABEL("(?:contract |service |initial |minimum |commit(?:ment|ted)? |reservation |order |subscription )?(?:term(?: "
           "length)?|duration)|commitment(?: period)?|contract (?:length|period)|laufzeit"),
     TERM_SENTENCE, read_term},
    {"upfront",
     LABEL("deposit(?: due| required)?|down payment|pre-?payment|prepa(?:y|id)|up-?front(?: payment)?|advance "
           "payment|anzahlung|acompte"),
     UPFRONT_SENTENCE, read_share, "PERCENT"},
    {"terms", LABEL("(?:payment )?terms|payment|zahlungsbedingungen"), NULL, read_words},
};

double terms_upfront(Paper *paper, const char *text) {
    const char *share = paper_capture(paper, UPFRONT_SENTENCE, text);
    return share ? g_ascii_strtod(share, NULL) / 100 : paper_matches(paper, "\\bno (prepay|up-?front)", text) ? 0 : NAN;
}

double terms_lead_months(Paper *paper, const char *text) {
    const char *length = paper_capture(paper, LEAD_SENTENCE, text);
    return length ? whole_months(periods_days(paper, length)) : NAN;
}

double terms_commitment(Paper *paper, const char *text) {
    const char *length = paper_capture(paper, TERM_SENTENCE, text);
    return length ? periods_term(paper, length, "") : NAN;
}

static void add_doubt(Terms *terms, const TermRule *rule, Place place, const char *text) {
    Doubt doubt = {rule->key, place, text, rule->example};
    g_array_append_val(terms->doubts, doubt);
}

static void add_unclear(Terms *terms, const TermRule *rule, Place place, const char *words) {
    add_doubt(terms, rule, place,
              text_intern("The term '%.100s' is not used, since it can be read in no one way.", words));
}

/* Of two lead times the longer holds, since the order is of no use until it is whole. Of two dates, the sooner. */
static gboolean is_stricter(const char *key, Value value, const Fact *held) {
    return !held || (text_is(key, "lead_months") && value.number > held->value.number) ||
           (text_is(key, "valid_until") && strcmp(value.text, held->value.text) < 0);
}

static void keep(Terms *terms, const TermRule *rule, Value value, Place place, const char *text) {
    const Fact *held = record_fact(terms->found, rule->key);
    gboolean differs = held && !value_equal(held->value, value);
    if (differs && text_among(rule->key, "upfront term_months"))
        add_doubt(terms, rule, place,
                  text_intern("'%.60s' does not agree with an earlier line, which is the one used.", text));
    if (is_stricter(rule->key, value, held)) {
        Fact *fact = record_set(terms->found, rule->key, value, place);
        if (fact && rule->example && !text_is(rule->key, "upfront"))
            fact->note = text_intern("from '%.60s'", text);
    }
}

static const Passage *phrase_in_column(const PaperLine *line, const Passage *heading) {
    for (const Passage *phrase = line->phrases; phrase < line->phrases + line->count; phrase++)
        if (phrase->left <= heading->right && phrase->right >= heading->left)
            return phrase;
    return NULL;
}

static const Passage *phrase_under(const Paper *paper, guint index, const Passage *label) {
    const PaperLine *line = paper_line(paper, index);
    if (index + 1 >= paper->lines->len || line[1].table != line->table ||
        ((line->count < 2 || line[1].count < 2) && !g_str_has_suffix(label->text, ":")))
        return NULL;
    return phrase_in_column(&line[1], label);
}

static gboolean is_label(Paper *paper, const Passage *phrase) {
    gboolean found = g_str_has_suffix(phrase->text, ":") || g_str_has_suffix(phrase->text, "#");
    for (guint i = 0; i < G_N_ELEMENTS(rules) && !found; i++)
        found = paper_matches(paper, rules[i].label, phrase->text);
    return found;
}

/* The value is the rest of the phrase, else the next phrase, else the one under it. */
static gboolean read_labelled(Paper *paper, Terms *terms, const TermRule *rule, guint index, const Passage *label,
                              gboolean beside_sheet) {
    const PaperLine *line = paper_line(paper, index);
    const char *rest = paper_capture(paper, rule->label, label->text);
    const Passage own = {rest, .place = label->place};
    const Passage *next = label + 1 < line->phrases + line->count && !is_label(paper, label + 1) ? label + 1 : NULL;
    gboolean is_pair = line->count == 2 || g_str_has_suffix(label->text, ":");
    const Passage *choices[] = {rest                                   ? &own
                                : rule->read == read_words && !is_pair ? NULL
                                                                       : next,
                                rest || beside_sheet ? NULL : phrase_under(paper, index, label)};
    const Passage *unclear = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(choices); i++) {
        Value value;
        if (!choices[i] || (i && (is_label(paper, choices[i]) || text_among(rule->key, "provider dealer"))))
            continue;
        Outcome outcome = rule->read(paper, terms, choices[i]->text, label->text, &value);
        unclear = outcome == READ_UNCLEAR && !unclear ? choices[i] : unclear;
        if (outcome == READ_VALUE) {
            keep(terms, rule, value, choices[i]->place, choices[i]->text);
            return TRUE;
        }
    }
    if (unclear)
        add_unclear(terms, rule, unclear->place,
                    rest ? label->text : text_intern("%.60s %.40s", label->text, unclear->text));
    return unclear != NULL;
}

/* Each line of a table of items may have a lead time or a date of its own, and a row of units may come first. Returns
 * whether the label heads such a column, and that gave a value. */
static gboolean read_column(Paper *paper, Terms *terms, const TermRule *rule, guint index, const Passage *heading) {
    const PaperLine *head = paper_line(paper, index);
    ItemColumns columns;
    if (head->count < LEAST_ITEM_CELLS || !text_among(rule->key, "lead_months valid_until") ||
        !item_columns_read(paper, index, &columns))
        return FALSE;
    const char *label = heading->text;
    guint earlier = terms->of_lines->len;
    for (guint i = index + 1; i < paper->lines->len && paper_line(paper, i)->table == head->table &&
                              (i < columns.end_line || !item_columns_read(paper, i, &(ItemColumns){0}));
         i++) {
        const PaperLine *line = paper_line(paper, i);
        const Passage *cell = phrase_in_column(line, heading);
        if (cell && i == index + 1 && paper_matches(paper, "^\\W*(days|weeks|months)\\W*$", cell->text))
            label = paper_keep(paper, "%s %s", label, cell->text);
        Value value;
        Outcome outcome = cell && line->count >= LEAST_ITEM_CELLS ? rule->read(paper, terms, cell->text, label, &value)
                                                                  : READ_NOTHING;
        if (outcome == READ_UNCLEAR)
            add_unclear(terms, rule, cell->place, text_intern("%.60s %.40s", label, cell->text));
        if (outcome != READ_VALUE)
            continue;
        keep(terms, rule, value, cell->place, cell->text);
        LineTerm own = {rule->key, i, value, cell->place};
        g_array_append_val(terms->of_lines, own);
    }
    return terms->of_lines->len > earlier;
}

static void read_sentence(Paper *paper, Terms *terms, const TermRule *rule, const PaperLine *line) {
    const char *text = paper_capture(paper, rule->sentence, line->text);
    Value value;
    Outcome outcome = text ? rule->read(paper, terms, text, "", &value) : READ_NOTHING;
    if (outcome == READ_VALUE)
        keep(terms, rule, value, line->place, text);
    else if (outcome == READ_UNCLEAR)
        add_unclear(terms, rule, line->place, line->text);
}

/* Nothing is waited for on demand, so a lead time beside that price alone is the whole letter's. */
static gboolean is_offers_own(Paper *paper, const TermRule *rule, const PaperLine *line) {
    return line->is_an_offer && (text_among(rule->key, "upfront term_months") ||
                                 (text_is(rule->key, "lead_months") &&
                                  !paper_matches(paper, "^[^$€£]*on[- ]?demand[^$€£]*[$€£][^$€£]*$", line->text)));
}

static void read_rule(Paper *paper, Terms *terms, const TermRule *rule, gboolean beside_sheet) {
    for (int sentences = 0; sentences < 2; sentences++) {
        /* What stands beside a label outranks a sentence, which may be small print. */
        if (sentences &&
            (!rule->sentence || record_fact(terms->found, rule->key) || (beside_sheet && rule->read == read_term)))
            return;
        for (guint i = 0; i < paper->lines->len; i++) {
            const PaperLine *line = paper_line(paper, i);
            if (is_offers_own(paper, rule, line) || (beside_sheet && line->count > 2))
                continue;
            if (sentences)
                read_sentence(paper, terms, rule, line);
            for (guint p = 0; !sentences && p < line->count; p++)
                if (paper_matches(paper, rule->label, line->phrases[p].text) &&
                    !read_column(paper, terms, rule, i, &line->phrases[p]))
                    read_labelled(paper, terms, rule, i, &line->phrases[p], beside_sheet);
        }
    }
}

Terms *terms_find(Paper *paper, gboolean beside_sheet) {
    Terms *terms = g_new0(Terms, 1);
    terms->found = record_new("terms", place_line(paper->file->file, 0), BASIS_QUOTED);
    terms->doubts = g_array_new(FALSE, FALSE, sizeof(Doubt));
    terms->of_lines = g_array_new(FALSE, FALSE, sizeof(LineTerm));
    for (guint i = 0; i < G_N_ELEMENTS(rules); i++)
        read_rule(paper, terms, &rules[i], beside_sheet);
    terms->seller_is_labelled = record_fact(terms->found, "provider") && !beside_sheet;
    /* A dealer gives an offer its seller but not its id, which briefings know by the file's name. */
    if (!record_fact(terms->found, "provider") && record_fact(terms->found, "dealer"))
        record_put(terms->found, "provider", record_fact(terms->found, "dealer"));
    if (!record_fact(terms->found, "provider"))
        letterhead_read(paper, terms->found, beside_sheet);
    const char *validity = record_text(terms->found, "validity");
    Fact *words = record_fact(terms->found, "terms");
    if (validity && !record_fact(terms->found, "valid_until"))
        record_set_text(terms->found, "terms", words ? text_intern("%s. %s", words->value.text, validity) : validity,
                        words ? words->place : terms->found->place);
    return terms;
}

void terms_free(Terms *terms) {
    record_free(terms->found);
    g_array_unref(terms->doubts);
    g_array_unref(terms->of_lines);
    g_free(terms);
}

static gboolean suits(const Record *offer, const char *name) {
    const Key *key = schema_key(SECTION_OFFERS, name);
    return key && schema_suits(key, offer_kind_named(record_text(offer, "kind")));
}

/* The offer's key for a term, or NULL where it does not suit the offer's kind. */
static const char *key_for(const Record *offer, const char *term) {
    const char *key = !text_is(term, "upfront") ? term : suits(offer, "prepay") ? "prepay" : "deposit";
    return suits(offer, key) ? key : NULL;
}

static void take_defaults(const Paper *paper, const Terms *terms, Record *offer) {
    g_autoptr(GPtrArray) defaults = record_lines(paper->options->entry, "defaults");
    for (guint i = 0; i < defaults->len; i++) {
        const Fact *fact = defaults->pdata[i];
        const char *key = fact->key + strlen("defaults.");
        gboolean is_unsettled =
            !record_fact(offer, key) || (text_is(key, "currency") && currency_is_shared(record_text(offer, key)));
        for (guint d = 0; d < terms->doubts->len; d++)
            is_unsettled |= text_is(key_for(offer, g_array_index(terms->doubts, Doubt, d).key), key);
        if (is_unsettled && suits(offer, key) && !text_among(key, "doubtful per id"))
            record_put(offer, key, fact);
    }
}

void terms_apply_line(const Terms *terms, guint line, Record *offer) {
    const LineTerm *all = (const LineTerm *)terms->of_lines->data;
    for (guint i = 0; i < terms->of_lines->len; i++) {
        const Fact *general = record_fact(terms->found, all[i].key);
        gboolean is_from_column = FALSE;
        for (guint k = 0; all[i].line == line && k < terms->of_lines->len; k++)
            is_from_column |= all[k].key == all[i].key && value_equal(all[k].value, general->value);
        if (is_from_column && is_stricter(all[i].key, all[i].value, record_fact(offer, all[i].key)))
            record_set(offer, all[i].key, all[i].value, all[i].place);
    }
}

void terms_note_condition(Paper *paper, const char *text, Place place, Record *offer) {
    const char *word = paper_capture(paper, NOT_NEW, text), *others = record_text(offer, "terms");
    if (word)
        record_set_text(
            offer, "terms",
            text_intern("The hardware is not new ('%s')%s%s", word, others ? ". " : "", others ? others : ""),
            others ? record_place(offer, "terms") : place);
}

void terms_apply(const Paper *paper, const Terms *terms, Reading *reading, Record *offer) {
    g_autoptr(Record) own = record_copy(offer);
    for (guint i = 0; i < terms->found->facts->len; i++) {
        const Fact *fact = terms->found->facts->pdata[i];
        const char *key = key_for(offer, fact->key), *held = key ? record_text(offer, key) : NULL;
        gboolean is_closer =
            text_is(key, "currency") && currency_is_shared(held) && currency_agrees(held, fact->value.text);
        if (!key || (record_fact(offer, key) && !is_closer))
            continue;
        record_put(offer, key, fact);
        if (text_is(key, "provider") && !terms->seller_is_labelled)
            record_set_text(offer, "named_after", "file", fact->place);
    }
    for (guint i = 0; i < terms->doubts->len; i++) {
        const Doubt *doubt = &g_array_index(terms->doubts, Doubt, i);
        const char *key = key_for(offer, doubt->key);
        gboolean is_read_elsewhere =
            record_fact(terms->found, doubt->key) && !text_among(doubt->key, "upfront term_months");
        if (key && !record_fact(own, key) && !paper_default(paper, key) && !is_read_elsewhere)
            paper_doubt(reading, offer, doubt->place,
                        text_intern("defaults: {%s: %s}", key, doubt->remedy ? doubt->remedy : "MONTHS"), "%s",
                        doubt->text);
    }
    take_defaults(paper, terms, offer);
}
