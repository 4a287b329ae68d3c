#include "ingest/tables/quotes/lot.h"

#include "ingest/tables/quotes/gpu_words.h"
#include "ingest/tables/quotes/periods.h"

#include <string.h>

#define USUAL_GPUS_IN_SERVER 8
#define SEVERAL "(?:nodes|servers|systems|machines|racks|units|instances)\\b"
/* The group is the count and the space or the x after it. */
#define MACHINES                                                                                                        \
    "(?<![\\w.,$-])(" COUNT_PATTERN "(?: ?[x×])? )(?:(?:nvidia )?dgx\\b|(?:\\d+[x×] ?|\\d+-gpu )?(?:(?!gpus |across " \
    "|in |on |over |months? )[a-z]\\w* ){0,4}" SEVERAL ")|\\b(?:qty|quantity|nodes|servers):? +(\\d+)(?:$|[,.;)] )"

void lot_follow(Paper *paper, const char *text, Lot *lot) {
    g_autoptr(GMatchInfo) match = NULL;
    double machines = 0;
    const char *rest = text;
    if (g_regex_match(paper_pattern(paper, MACHINES), text, 0, &match)) {
        int start = 0, end = 0;
        g_match_info_fetch_pos(match, g_match_info_get_match_count(match) - 1, &start, &end);
        machines = periods_count(paper_keep(paper, "%.*s", end - start, text + start));
        rest = paper_keep(paper, "%.*s: %s", start, text, text + end);
    }
    GpuWords gpus = gpu_words_read(paper, rest);
    /* A count in the middle of a sentence: "we can do 64 H100s". */
    if (gpus.name && !(gpus.count > 0))
        gpus.count = periods_count(
            paper_capture(paper, "(?<![\\w.,$-])(\\d{1,4}) (?:nvidia |amd )?(?:g?[abhl]|mi)\\d{2,3}", rest));
    if (lot->is_priced && (gpus.count > 0 || machines > 0))
        *lot = (Lot){gpus.name ? 0 : lot->is_each * lot->gpus, .is_each = lot->is_each, .is_rented = lot->is_rented,
                     .is_bought = lot->is_bought};
    if (gpus.count > 0) {
        lot->gpus = gpus.count;
        lot->is_each = gpus.why || paper_matches(paper, "\\beach\\b|\\bper (node|server)", rest) ||
                       (gpus.count <= USUAL_GPUS_IN_SERVER && !paper_matches(paper, "\\bacross\\b", rest));
    }
    lot->machines = machines > 0 ? machines : lot->machines;
    lot->has_machines |= paper_matches(paper, "\\b" SEVERAL "|\\b(qty|quantity)\\b", text);
    lot->has_other_period |=
        paper_matches(paper,
                      "\\b(annual(ly)?|yearly|quarterly|each (year|month)|first year|year (one|1))\\b|(week|day)s?[ "
                      "-](term|reserv|commit|contract)|\\b(term|duration)\\W+(\\w+ ){1,2}(week|day)",
                      text);
    lot->is_rented |= paper_matches(paper, "\\b(reserv|commit|rent|leas)", text);
    lot->is_bought |= paper_matches(paper, "\\b(purchase(?! order)|buy|sell|sale|ships?|delivered|warranty)\\b", text);
}

double lot_gpus(const Lot *lot) {
    if (!lot->is_each)
        return lot->gpus;
    return lot->machines > 0 ? lot->machines * lot->gpus : lot->has_machines ? 0 : lot->gpus;
}
