#include "ingest/tables/quotes/caveats.h"

#define RATE "[$€£]\\d[\\d.,]*k?"
#define RANGE                                                                                                          \
    "(\\bbetween " RATE " and [$€£]?\\d[\\d.,]*|" RATE " ?(?:-|–|to) ?[$€£]\\d[\\d.,]*|" RATE "[-–]\\d[\\d.,]*)"
#define STEP                                                                                                           \
    "\\b((?:in|for|during|from) (?:year (?:one|two|1|2)|the (?:first|second) (?:\\w+ )?(?:year|months?))|thereafter|"  \
    "(?:ris|increas|escalat|dropp?|stepp?)(?:e|es|s|ing)? (?:up |down )?(?:to|by))\\b"
#define SHARE "\\d[\\d.]* ?%"
#define DISCOUNT "(" SHARE " (?:\\w+ )?(?:off|discount|rebate)\\b|\\b(?:discount|rebate) of " SHARE ")"
#define ALREADY_OFF                                                                                                    \
    "\\b(includ\\w+|reflects?|already|net of|after|that'?s|that is|which is)\\b|\\(" SHARE                             \
    "|off (our |the )?(list|on-demand)"
#define SALES_TAX "(" SHARE " sales tax|\\bsales tax (?:of |at |is |\\()?" SHARE ")"
#define SURCHARGE                                                                                                      \
    "(" SHARE " (?:\\w+ )?(?:increase|escalat\\w+|uplift|fee|surcharge)\\b|\\b(?:\\w+ "                                \
    ")?(?:increase|escalat\\w+|uplift|fee|surcharge) of " SHARE "|\\b(?:increase|rise|escalate)s? (?:\\w+ )?by " SHARE \
    ")"
#define PENALTY "\\b(late|cancel\\w*|terminat\\w+|restock\\w*|card)\\b"
#define FREE_TIME "\\b((?:\\w+ )?(?:months?|weeks?) (?:is |are )?(?:free|at no charge)|free (?:months?|weeks?))\\b"
#define FURTHER_COST                                                                                                   \
    "\\b(?:freight|shipping|onboarding|set-?up|installation|tariffs?)(?: \\w+)? (?:of|is|are|at|will be) (?:\\w+ "     \
    "){0,2}" RATE
#define CHANGES_COST SURCHARGE "|" FREE_TIME "|" FURTHER_COST "|\\b(additional|further|extra) " DISCOUNT
#define HELD "\\b(includ\\w+|waived|overdue|past due|interest|return\\w*|renew\\w*)\\b"
#define FINANCED "\\b(buy-?out|financ(?:ed|ing)|fmv|lease[- ]to[- ]own|(?:equipment|hardware|operating) lease)\\b"
#define HIRED "\\b(leas(e[ds]?|ing)|rent(s|als?|ed|ing)?|financ(e|ed|ing)|as[- ]a[- ]service|miete)\\b"
#define RECURRING                                                                                                      \
    "(?:[$€£]|\\b(?:usd|eur|gbp)) ?\\d[\\d.,]*k?[\\w /-]{0,24}?(?:/ ?|\\bper |\\ba "                                \
    "|-)(?:month|mo|hour|hr|year|quarter)\\b|\\bmonthly\\b[^.]{0,30}[$€£]\\d|[$€£]\\d[\\d.,]* monthly"

/* What a line of prose says that the tables do not hold; or NULL. `text` goes on to the end of a wrapped sentence. */
static const char *unread_matter(Paper *paper, const PaperLine *line, const char *text) {
    if (paper_matches(paper, HIRED, line->text) && paper_matches(paper, RECURRING, text) &&
        (line->count == 1 || paper_matches(paper, "\\b(option|alternative)", text)))
        return "offers a lease or a rental in words, which is not among the offers compared";
    g_auto(GStrv) sentences =
        g_strsplit(line->count == 1 && paper_matches(paper, CHANGES_COST, line->text) ? text : "", ". ", -1);
    for (char **sentence = sentences; *sentence; sentence++)
        if (paper_matches(paper, CHANGES_COST, *sentence) && !paper_matches(paper, PENALTY "|" HELD, *sentence))
            return "changes the cost in words, and no offer takes that in";
    return NULL;
}

void caveats_of_prose(Paper *paper, Reading *reading) {
    Severity severity = proof_is_waived(reading) ? SEVERITY_NOTE : SEVERITY_WARNING;
    for (guint i = 0; i < paper->lines->len; i++) {
        const PaperLine *line = paper_line(paper, i);
        if (line->count > 2)
            continue;
        gboolean wraps = i + 1 < paper->lines->len && line[1].count == 1 && !g_str_has_suffix(line->text, ".");
        const char *text = wraps ? paper_keep(paper, "%s %s", line->text, line[1].text) : line->text;
        const char *matter = unread_matter(paper, line, text);
        if (!matter)
            continue;
        finding_advise(findings_add(reading->findings, "row-skipped", severity, reading->file, line->place,
                                    "'%.160s' %s.", text, matter),
                       "To count it, type it under 'offers'. %s", proof_entry_advice(reading, CHECKED_BY_EYE));
        i += wraps;
    }
}

void caveats_of_sentence(Paper *paper, const char *sentence, Reading *reading, Record *offer) {
    const char *range = paper_capture(paper, RANGE, sentence), *step = paper_capture(paper, STEP, sentence);
    const char *financed = paper_capture(paper, FINANCED, sentence);
    if (range)
        paper_doubt(reading, offer, offer->place, CHECKED_BY_EYE, "'%s' is a range, and no one price.", range);
    else if (financed && record_fact(offer, "per"))
        paper_doubt(
            reading, offer, offer->place, CHECKED_BY_EYE,
            "The word '%s' suggests a lease of hardware that you house, but it is taken as rent for a hosted GPU.",
            financed);
    else if (step && record_fact(offer, "per"))
        paper_doubt(reading, offer, offer->place, CHECKED_BY_EYE,
                    "The words '%s' say that the price changes, but it is taken to hold throughout.", step);
}

void caveats_of_letter(Paper *paper, Reading *reading) {
    for (guint i = 0; i < paper->lines->len; i++) {
        const PaperLine *line = paper_line(paper, i);
        const char *discount = paper_capture(paper, DISCOUNT, line->text);
        const char *tax = paper_capture(paper, SALES_TAX, line->text),
                   *gift = paper_capture(paper, FREE_TIME, line->text);
        if (gift || (discount && !paper_matches(paper, ALREADY_OFF, line->text)))
            paper_doubt(reading, NULL, line->place, CHECKED_BY_EYE, "'%s' is not taken off any price.",
                        gift ? gift : discount);
        const char *extra =
            paper_matches(paper, PENALTY, line->text) ? NULL : paper_capture(paper, SURCHARGE, line->text);
        if (extra)
            paper_doubt(reading, NULL, line->place, CHECKED_BY_EYE, "'%s' is not added to any price.", extra);
        if (tax && !paper_default(paper, "sales_tax"))
            paper_doubt(reading, NULL, line->place, "defaults: {sales_tax: PERCENT}", "'%s' is not added to any price.",
                        tax);
    }
}
