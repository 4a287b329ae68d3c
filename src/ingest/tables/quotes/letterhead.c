#include "ingest/tables/quotes/letterhead.h"

#include "base/text.h"

#include <string.h>

#define HEAD_LINES 12
#define ORDER "order form|(?:service|sales) order|order schedule"
#define TITLE "\\b(quot(e|ation)|proposal|" ORDER "|offer|estimate|angebot|devis)\\b"

static const PaperLine *find_in_head(Paper *paper, const char *pattern) {
    for (guint i = 0; i < MIN(paper->lines->len, HEAD_LINES); i++)
        if (paper_matches(paper, pattern, paper_line(paper, i)->text))
            return paper_line(paper, i);
    return NULL;
}

gboolean letterhead_is_mail(Paper *paper) {
    return find_in_head(paper, "^from:.*@") && find_in_head(paper, "^(subject|date|to|sent):");
}

gboolean letterhead_is_quotation(Paper *paper) {
    return find_in_head(paper, "^.{0,50}" TITLE ".{0,40}$") != NULL;
}

gboolean letterhead_is_order(Paper *paper) {
    return find_in_head(paper, "^.{0,50}\\b(" ORDER ")\\b.{0,40}$") != NULL;
}

/* "Nimbus sales <sales@nimbusgpu.example>" is Nimbus, and "Ann Lee <ann@nimbusgpu.example>" is nimbusgpu.example. */
static const char *sender_of(Paper *paper, const char *from) {
    const char *domain = paper_capture(paper, "@([\\w.-]+)", from);
    const char *name = paper_capture(paper, "^from:\\s*\"?([^<\"@]+?)(?: (?:sales|team|quotes))*\"?\\s*<", from);
    const char *first = paper_capture(paper, "^(\\w{3,})", name);
    return first && domain && strcasestr(domain, first) ? name : domain;
}

static const char *name_at_head(Paper *paper, Place *place) {
    for (guint i = 0; i < MIN(paper->lines->len, HEAD_LINES); i++) {
        const PaperLine *line = paper_line(paper, i);
        const char *from = paper_capture(paper, "(?:^|  )from: +(\\S+(?: \\S+)*)", line->text);
        *place = line->place;
        if (from)
            return from;
    }
    const PaperLine *line = paper_line(paper, 0);
    const char *name = paper_capture(paper,
                                     "^((?-i)\\p{Lu}[\\pL&.,']*(?: [\\p{Lu}&][\\pL&.,']*){0,4}?)(?i)(?:$|,? (?:[-–|] "
                                     ")?(?:(?:legal|sales|price|budgetary) )?" TITLE ")",
                                     line->phrases->text);
    *place = line->place;
    return name && !paper_matches(
                       paper,
                       TITLE "|configurator|^(sales|price|pricing|formal|official|customer|your|budgetary|page|draft|"
                             "confidential|description|item|qty|"
                             "quantity|line|part|product|date)\\b",
                       name)
               ? name
               : NULL;
}

void letterhead_read(Paper *paper, Record *terms, gboolean only_mail) {
    Place place = {0};
    if (letterhead_is_mail(paper)) {
        const PaperLine *from = find_in_head(paper, "^from:.*@");
        record_set_text(terms, "provider", sender_of(paper, from->text), from->place);
    } else if (!only_mail && letterhead_is_quotation(paper)) {
        const char *name = name_at_head(paper, &place);
        record_set_text(terms, "provider", name, place);
    }
}
