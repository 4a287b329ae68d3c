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
    ")?(?:increase|escalat\\w+|uplift|fee|surcharge) of " SHARE ")"
#define PENALTY "\\b(late|cancel\\w*|terminat\\w+|restock\\w*|card)\\b"
#define FREE_TIME "\\b((?:\\w+ )?(?:months?|weeks?) (?:is |are )?(?:free|at no charge)|free (?:months?|weeks?))\\b"

void caveats_of_sentence(Paper *paper, const char *sentence, Reading *reading, Record *offer) {
    const char *range = paper_capture(paper, RANGE, sentence), *step = paper_capture(paper, STEP, sentence);
    if (range)
        paper_doubt(reading, offer, offer->place, CHECKED_BY_EYE, "'%s' is a range, and no one price.", range);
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
