/* Pairs machines with their GPUs. The two prices stay apart, for the ledger to add. */
#include "ingest/tables/prices/hosts.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/proof/proof.h"
#include "records/offer_kind.h"

/* Either half of an offer. */
typedef struct {
    const char *key; /* interned: the GPUs, their count and the zone */
    const char *region, *currency;
    const Record *known;
    double price, spot_price;
    Place place;
} Half;

struct Hosts {
    GArray *machines; /* Half */
    GHashTable *gpus; /* a key -> its cheapest Half * */
};

Hosts *hosts_new(void) {
    Hosts *hosts = g_new(Hosts, 1);
    *hosts = (Hosts){g_array_new(FALSE, FALSE, sizeof(Half)), g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return hosts;
}

void hosts_free(Hosts *hosts) {
    g_array_unref(hosts->machines);
    g_hash_table_unref(hosts->gpus);
    g_free(hosts);
}

static Half half_of(const ListedPrice *price, const char *name, const char *zone) {
    g_autofree char *slug = text_slug(name ? name : "");
    const char *key =
        text_intern("%s %u %s %s", slug, price->gpus, price->region ? price->region : "", zone ? zone : "");
    return (Half){key, price->region, price->currency, price->known, price->price, price->spot_price, price->place};
}

void hosts_add_machine(Hosts *hosts, const ListedPrice *machine, const char *zone) {
    Half half = half_of(machine, record_text(machine->known, "priced_apart_as"), zone);
    if (hosts->machines->len <= LIMIT_LISTED_PRICES)
        g_array_append_val(hosts->machines, half);
}

void hosts_add_gpus(Hosts *hosts, const ListedPrice *gpus, const char *zone) {
    Half half = half_of(gpus, gpus->accelerator, zone);
    const Half *held = g_hash_table_lookup(hosts->gpus, half.key);
    if (held ? half.price < held->price : g_hash_table_size(hosts->gpus) <= LIMIT_LISTED_PRICES)
        g_hash_table_insert(hosts->gpus, (char *)half.key, g_memdup2(&half, sizeof half));
}

static ListedPrice whole_of(const Half *machine, const Half *gpus) {
    const Record *known = machine->known;
    guint count = (guint)record_number(known, "gpus", 0);
    return (ListedPrice){
        record_text(known, "provider"),
        record_text(known, "accelerator"),
        intern(offer_kind(OFFER_ON_DEMAND)->name),
        gpus->currency,
        intern("unit-hour"),
        record_text(known, "instance"),
        machine->region,
        .known = known,
        .price = gpus->price,
        .spot_price = machine->spot_price > 0 && gpus->spot_price > 0 ? machine->spot_price + gpus->spot_price : 0,
        .host_price = machine->price,
        .host_line = machine->place.line,
        .gpus = count,
        .printed_gpus = count,
        .place = gpus->place};
}

void hosts_join(const Hosts *hosts, PriceBook *book, Reading *reading) {
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    Place place = place_line(reading->file, 0);
    guint joined = 0;
    for (guint i = 0; i < hosts->machines->len; i++) {
        const Half *machine = &g_array_index(hosts->machines, Half, i),
                   *gpus = g_hash_table_lookup(hosts->gpus, machine->key);
        if (!gpus)
            continue;
        ListedPrice whole = whole_of(machine, gpus);
        price_book_add(book, &whole);
        g_hash_table_add(used, (Half *)gpus);
        joined++;
    }
    guint hostless = g_hash_table_size(hosts->gpus) - g_hash_table_size(used);
    if (joined)
        proof_note(reading, EVIDENCE_TIES, NULL, place, "Machines that are paired with the price of their GPUs: %u.",
                   joined);
    if (hostless)
        findings_add(reading->findings, "row-skipped", SEVERITY_NOTE, reading->file, place,
                     "Rows that price an accelerator without the machine it needs are left out: %u in %s.", hostless,
                     reading->file);
    if (joined < hosts->machines->len)
        findings_add(reading->findings, "row-skipped", SEVERITY_NOTE, reading->file, place,
                     "Rows that price a machine without its GPUs are left out: %u in %s.",
                     hosts->machines->len - joined, reading->file);
}
