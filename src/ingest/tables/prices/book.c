/* Stores listed prices, and chooses which of them become records. */
#include "ingest/tables/prices/book.h"

#include "base/date.h"
#include "base/limits.h"
#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/proof/rent_proof.h"
#include "ingest/tables/measure.h"
#include "ingest/tables/prices/instances.h"
#include "records/quotation.h"

#define KEPT_OF_A_LONG_LIST 10

/* The latest price of a machine heads a chain of its earlier ones. */
typedef struct Link {
    ListedPrice price;
    struct Link *earlier;
} Link;

struct PriceBook {
    Instances *instances;
    GPtrArray *machines; /* Link *, in the list's order */
    GHashTable *index;   /* the same, as a set; NULL once the book is closed */
    guint rows, superseded;
    gboolean is_vouched_for; /* by the briefing */
};

static guint hash_group(gconstpointer data) {
    const ListedPrice *price = data;
    return g_direct_hash(price->provider) * 31 + g_direct_hash(price->accelerator) * 7 + g_direct_hash(price->kind) +
           price->term_months;
}

static gboolean is_same_group(gconstpointer a, gconstpointer b) {
    const ListedPrice *one = a, *other = b;
    return one->provider == other->provider && one->accelerator == other->accelerator && one->kind == other->kind &&
           one->currency == other->currency && one->term_months == other->term_months;
}

static guint hash_machine(gconstpointer data) {
    const ListedPrice *price = data;
    return (hash_group(data) * 131 + g_direct_hash(price->instance)) * 8191 + g_direct_hash(price->region) +
           price->gpus;
}

static gboolean is_same_machine(gconstpointer a, gconstpointer b) {
    const ListedPrice *one = a, *other = b;
    return is_same_group(a, b) && one->instance == other->instance && one->region == other->region &&
           one->gpus == other->gpus;
}

static void free_chain(void *data) {
    for (Link *link = data, *next; link; link = next) {
        next = link->earlier;
        g_free(link);
    }
}

PriceBook *price_book_new(void) {
    PriceBook *book = g_new(PriceBook, 1);
    *book = (PriceBook){instances_new(), g_ptr_array_new_with_free_func(free_chain),
                        g_hash_table_new(hash_machine, is_same_machine)};
    return book;
}

void price_book_free(PriceBook *book) {
    g_clear_pointer(&book->index, g_hash_table_unref);
    g_ptr_array_unref(book->machines);
    instances_free(book->instances);
    g_free(book);
}

const Instances *price_book_instances(const PriceBook *book) {
    return book->instances;
}

static double period_of(const ListedPrice *price) {
    return g_str_has_suffix(price->per, "month") ? SECONDS_IN_MONTH : SECONDS_IN_HOUR;
}

/* To rank prices by, and for `inspect`. The ledger works from the printed ones. */
static double per_gpu_hour(const ListedPrice *price, double amount) {
    double hours = (price->period_s > 0 ? price->period_s : period_of(price)) / SECONDS_IN_HOUR;
    return amount / (*price->per == 'u' ? MAX(price->gpus, 1) : 1) / hours;
}

static double rate_of(const ListedPrice *price) {
    return per_gpu_hour(price, price->price * (1 - price->discount) + price->host_price);
}

void price_book_add(PriceBook *book, const ListedPrice *price) {
    Link *head = g_hash_table_lookup(book->index, price);
    if (head && head->price.effective_day == price->effective_day) {
        head->price = rate_of(price) < rate_of(&head->price) ? *price : head->price;
        return;
    }
    if (++book->rows > LIMIT_LISTED_PRICES)
        return;
    Link *link = g_memdup2(&(Link){*price}, sizeof *link);
    if (!head) {
        g_ptr_array_add(book->machines, link);
        g_hash_table_add(book->index, link);
        return;
    }
    if (price->effective_day > head->price.effective_day) {
        link->price = head->price;
        head->price = *price;
    }
    link->earlier = head->earlier;
    head->earlier = link;
    book->superseded++;
}

void price_book_forget_before(PriceBook *book, int day) {
    guint kept = 0;
    for (guint i = 0; i < book->machines->len; i++) {
        Link *head = g_steal_pointer(&book->machines->pdata[i]);
        if (head->price.effective_day && head->price.effective_day < day)
            free_chain(head);
        else
            book->machines->pdata[kept++] = head;
    }
    g_ptr_array_set_size(book->machines, (int)kept);
}

static void set_rate(Record *offer, const char *key, double rate) {
    if (rate > 0)
        record_set_number(offer, key, rate, offer->place)->worked_out = TRUE;
}

static void set_gpus(Record *offer, const ListedPrice *price) {
    if (price->known)
        record_put(offer, "accelerator", record_fact(price->known, "accelerator"));
    else
        record_set_text(offer, "accelerator", price->accelerator, price->place);
    if (price->known && price->printed_gpus != price->gpus)
        record_put(offer, "gpus_per_unit", record_fact(price->known, "gpus"));
    else if (price->gpus)
        record_set_number(offer, "gpus_per_unit", price->gpus, price->place);
    if (price->printed_gpus && price->printed_gpus != price->gpus)
        findings_add(offer->findings, "conflict", SEVERITY_WARNING, price->place.file, price->place,
                     "The list gives %s %u GPUs, but the catalog gives it %u, which is used.", price->instance,
                     price->printed_gpus, price->gpus);
}

static Record *make_record(const ListedPrice *price) {
    Place place = price->place, host_place = place;
    Record *offer = record_new("offer", place, BASIS_QUOTED);
    offer->format = intern("price-list");
    record_set_text(offer, "provider", price->provider, place);
    record_set_text(offer, "printed_provider", price->printed_provider, place);
    record_set_text(offer, "kind", price->kind, place);
    record_set_text(offer, "listed", "yes", place);
    record_set_text(offer, "instance", price->instance, place);
    record_set_text(offer, "region", price->region, place);
    set_gpus(offer, price);
    quotation_convert(offer, "price", &(Fact){.value = value_number(price->price), .place = place},
                      (Conversion){.discount = price->discount, .from_s = price->period_s, .to_s = period_of(price)});
    host_place.line = price->host_line;
    if (price->host_line)
        record_set_number(offer, "host_price", price->host_price, host_place);
    record_set_text(offer, "per", price->per, place);
    record_set_text(offer, "currency", price->currency, place);
    if (price->term_months)
        record_set_number(offer, "term_months", price->term_months, place);
    record_set_text(offer, "effective_from", price->effective_day ? date_iso(price->effective_day) : NULL, place);
    set_rate(offer, "price_per_gpu_hour", rate_of(price));
    set_rate(offer, "spot_price_per_gpu_hour", per_gpu_hour(price, price->spot_price));
    if (price->doubt)
        finding_advise(record_doubt(offer, place, "%s", price->doubt), "%s", price->advice);
    return offer;
}

/* The cheapest few of each group, found without sorting the whole list. */
typedef struct {
    GHashTable *groups; /* a ListedPrice * of the group -> its ListedPrice *, the cheapest first */
    GPtrArray *order;   /* the same arrays, which it owns */
    guint keep;
} Shortlist;

static Shortlist shortlist_new(guint keep) {
    return (Shortlist){g_hash_table_new(hash_group, is_same_group),
                       g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref), keep};
}

static gboolean is_better(const ListedPrice *one, const ListedPrice *other) {
    return !one->doubt != !other->doubt ? !one->doubt : rate_of(one) < rate_of(other);
}

static void shortlist_offer(Shortlist *list, const ListedPrice *price) {
    GPtrArray *group = g_hash_table_lookup(list->groups, price);
    if (!group) {
        g_ptr_array_add(list->order, group = g_ptr_array_new());
        g_hash_table_insert(list->groups, (ListedPrice *)price, group);
    }
    guint at = group->len;
    while (at > 0 && is_better(price, group->pdata[at - 1]))
        at--;
    if (at < list->keep)
        g_ptr_array_insert(group, (int)at, (ListedPrice *)price);
    g_ptr_array_set_size(group, (int)MIN(group->len, list->keep));
}

/* `made` holds the prices that have a record already. */
static void shortlist_finish(Shortlist *list, GHashTable *made, GPtrArray *records) {
    for (guint i = 0; i < list->order->len; i++) {
        const GPtrArray *group = list->order->pdata[i];
        for (guint k = 0; k < group->len && records->len < LIMIT_TABLE_ENTRIES; k++)
            if (g_hash_table_add(made, group->pdata[k]))
                g_ptr_array_add(records, make_record(group->pdata[k]));
    }
    g_hash_table_unref(list->groups);
    g_ptr_array_unref(list->order);
}

void price_book_close(PriceBook *book, Reading *reading) {
    Place place = place_line(reading->file, 0);
    guint count = book->machines->len;
    book->is_vouched_for = proof_is_waived(reading);
    g_clear_pointer(&book->index, g_hash_table_unref);
    if (book->rows > LIMIT_LISTED_PRICES)
        problems_add(reading->problems, place,
                     "This list has more than the limit of %d prices of GPUs. Keep the regions or the dates that are "
                     "needed.",
                     LIMIT_LISTED_PRICES);
    g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
    Shortlist cheapest = shortlist_new(KEPT_OF_A_LONG_LIST);
    for (guint i = 0; i < count; i++) {
        if (count > LIMIT_TABLE_ENTRIES)
            shortlist_offer(&cheapest, book->machines->pdata[i]);
        else
            g_ptr_array_add(reading->records, make_record(book->machines->pdata[i]));
    }
    shortlist_finish(&cheapest, made, reading->records);
    if (count > LIMIT_TABLE_ENTRIES)
        proof_note(reading, EVIDENCE_USED, NULL, place,
                   "The list prices %u machines. The %d cheapest of each provider, GPU and contract are shown, and a "
                   "briefing chooses among them all.",
                   count, KEPT_OF_A_LONG_LIST);
    if (book->superseded)
        proof_note(reading, EVIDENCE_LEFT_OVER, NULL, place,
                   "Prices that a later one replaces are not shown: %u. A briefing takes those in effect on its date.",
                   book->superseded);
    if (count > LIMIT_TABLE_ENTRIES || book->superseded) {
        reading->book = book;
        reading->free_book = price_book_free;
    } else {
        price_book_free(book);
    }
}

/* Where none has taken effect yet, the first that will. */
static const ListedPrice *in_effect(const Link *head, int day) {
    const ListedPrice *best = &head->price;
    for (const Link *link = head->earlier; link; link = link->earlier) {
        int own = link->price.effective_day, held = best->effective_day;
        if (own == held ? is_better(&link->price, best) : held > day ? own < held : own > held && own <= day)
            best = &link->price;
    }
    return best;
}

/* `is_example` is set where the text is the first to match a pattern, which is then put in `matched`. */
static gboolean passes(const GPtrArray *patterns, const char *text, GHashTable *matched, gboolean *is_example) {
    g_autofree char *folded = patterns->len && text ? g_utf8_casefold(text, -1) : NULL;
    gboolean any = !patterns->len;
    for (guint i = 0; folded && i < patterns->len; i++) {
        g_autofree char *pattern = g_utf8_casefold(((const Fact *)patterns->pdata[i])->value.text, -1);
        if (g_pattern_match_simple(pattern, folded)) {
            any = TRUE;
            *is_example |= g_hash_table_add(matched, patterns->pdata[i]);
        }
    }
    return any;
}

GPtrArray *price_book_recall(const PriceBook *book, const PriceQuery *query) {
    GPtrArray *records = records_new();
    g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL), matched = g_hash_table_new(NULL, NULL);
    Shortlist wanted = shortlist_new(query->keep), examples = shortlist_new(1);
    for (guint i = 0; i < book->machines->len; i++) {
        const ListedPrice *price = in_effect(book->machines->pdata[i], query->day);
        gboolean is_example = FALSE, in_region = passes(query->regions, price->region, matched, &is_example);
        gboolean is_wanted = passes(query->instances, price->instance, matched, &is_example) && in_region;
        shortlist_offer(is_wanted ? &wanted : &examples, price);
        if (is_example && g_hash_table_add(made, (ListedPrice *)price))
            g_ptr_array_add(records, make_record(price));
    }
    shortlist_finish(&wanted, made, records);
    shortlist_finish(&examples, made, records);
    for (guint i = 0; i < records->len && !book->is_vouched_for; i++)
        if (!record_is_doubtful(records->pdata[i]))
            rent_doubt_if_out_of_reach(records->pdata[i]);
    return records;
}
