#include "ingest/tables/quotes/letterhead.h"

#include "base/text.h"

#include <string.h>

#define HEAD_LINES 12
#define ORDER "order form|(?:service|sales) order|order schedule"
#define COMPANY_WORDS "Cloud|Compute|Computing|Systems|Solutions|Technologies|Labs|Group|AI|GPU|Inc|LLC|Ltd|GmbH|Corp"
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

/* The capitalised words that `text` starts with, if their letters are those of `label`, and what ends a company's name.
 */
static const char *spell_out(Paper *paper, const char *text, const char *label) {
    const char *end = text;
    for (; *label && *end; end++) {
        label += *label == '-';
        if (*label && g_ascii_tolower(*end) == g_ascii_tolower(*label))
            label++;
        else if (!strchr(" -", *end))
            return NULL;
    }
    if (*label || paper_matches(paper, "^(\\w|@|\\.\\w)", end))
        return NULL;
    const char *ending = paper_capture(paper, "^((?:,? (?-i)(?:" COMPANY_WORDS ")\\b)+)", end);
    return paper_keep(paper, "%.*s%s", (int)(end - text), text, ending ? ending : "");
}

/* The last place where the message writes its domain out as a name, which is the signature if it has one. */
static const char *company_of(Paper *paper, const char *domain, Place *place) {
    const char *label = paper_capture(paper, "([\\w-]{3,})(?:\\.com?)?\\.\\w+$", domain);
    for (guint i = paper->lines->len; label && i-- > 0;) {
        const PaperLine *line = paper_line(paper, i);
        for (const char *at = line->text; *at; at++) {
            gboolean starts_name = g_ascii_isupper(*at) && (at == line->text || strchr(" (\"|*", at[-1]));
            const char *name = starts_name ? spell_out(paper, at, label) : NULL;
            if (name) {
                *place = line->place;
                return name;
            }
        }
    }
    return NULL;
}

/* "Nimbus sales <sales@nimbusgpu.example>" is Nimbus. "Ann Lee <ann@nimbusgpu.example>" is Nimbus GPU if the message
 * says those words, and otherwise nimbusgpu.example. */
static const char *sender_of(Paper *paper, const char *from, Place *place) {
    const char *domain = paper_capture(paper, "@([\\w.-]+)", from);
    const char *name = paper_capture(paper, "^from:\\s*\"?([^<\"@]+?)(?: (?:sales|team|quotes))*\"?\\s*<", from);
    const char *first = paper_capture(paper, "^(\\w{3,})", name);
    if (first && domain && strcasestr(domain, first))
        return name;
    const char *company = company_of(paper, domain, place);
    return company ? company : domain;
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
        place = from->place;
        const char *name = sender_of(paper, from->text, &place);
        record_set_text(terms, "provider", name, place);
    } else if (!only_mail && letterhead_is_quotation(paper)) {
        const char *name = name_at_head(paper, &place);
        record_set_text(terms, "provider", name, place);
    }
}
