/* The synonyms of every table. A "loose" one gives way to a closer heading for the same key. */
#include "ingest/tables/headings/vocabulary.h"

#include "base/text.h"

#define DEVICE                                                                                                         \
    "gpu|gpu type|gpu model|gpu name|gpu sku|accelerator|accelerator type|accelerator name|device|device name|chip"
#define NOTES "notes|comment|comments|remark|remarks|description|bemerkung|bemerkungen|beschreibung|remarques"
#define GPU_COUNT "anzahl gpus|anzahl gpu|gpu anzahl|nombre de gpu|nombre de gpus|nb gpu|gpu qty|gpu quantity"

static const Term run_terms[] = {
    {"id", "run id"},
    {"name", "run|run name|experiment|config|configuration|label|benchmark|test|job|job name|tag"},
    {"accelerator", DEVICE "|hardware|hw"},
    {"accelerator", "system|platform", "loose"},
    {"model", "model name|model id|llm|modell|modele"},
    {"model", "workload", "loose"},
    {"mode", "task|phase"},
    {"precision", "dtype|data type|number format|quantization|quantisation|quant|prazision|genauigkeit"},
    {"recompute", "activation checkpointing|gradient checkpointing|act ckpt|activation recomputation"},
    {"gpus", "number gpus|number of gpus|num gpus|n gpus|n gpu|no of gpus|gpu count|number gpu|world size|devices|"
             "num devices|accelerators|chips|num chips|number chips|number of chips|total gpus|" GPU_COUNT},
    {"nodes", "number nodes|number of nodes|num nodes|n nodes|node count|servers"},
    {"gpus_per_node", "gpus per server|gpu per node"},
    {"global_batch",
     "global batch size|gbs|global bs|effective batch|effective batch size|total batch size|total batch"},
    {"global_batch", "batch|batch size|bs|bsz|train batch size|batchgrosse", "loose"},
    {"global_batch", "local batch|local batch size|device batch size|per device train batch size", "per-gpu"},
    {"micro_batch", "micro batch size|mbs|micro bs"},
    {"steps_per_s", "it per s|it per sec|iter per s|iters per s|iterations per s|iterations per second|steps per s|"
                    "steps per sec|steps per second"},
    {"parallelism", "parallel config|parallel strategy|parallel layout"},
    {"request_rate",
     "qps|rps|req per s|req per sec|requests per s|requests per sec|requests per second|request throughput"},
    {"lengths", "isl per osl|isl osl|input per output|input per output length|input per output tokens|in per out"},
    {"accumulation",
     "gradient accumulation|gradient accumulation steps|grad accum|grad acc|ga|grad accum steps|accumulation steps"},
    {"seq_len", "seq length|sequence len|seq|sequence|context|context length|max seq len|max seq length|block "
                "size|context len|ctx|sequenzlange"},
    {"step_time_s", "step time|iteration time|iter time|time per step|time per iteration|time per iter|step latency|"
                    "batch time|step s|step ms|s per step|s per iter|s per it|sec per step|sec per iter|ms per step|"
                    "ms per iter|seconds per step|seconds per iteration|schrittzeit|zeit pro schritt|temps par etape"},
    {"step_time_min_s", "min step time"},
    {"step_time_max_s", "max step time"},
    {"tokens_per_s", "tokens per second|tokens per sec|token per s|token per sec|tok per s|tok per sec|toks per s|"
                     "tokens s|tokens sec|tok s|tps|tokens+per s|tokens+per sec|tokens+per second|tok+per s|"
                     "tokens+per hour|tokens+per minute|output throughput|output token throughput|token throughput|"
                     "output+tokens+per s|output+tok+per s|output+tokens+per second|output+tokens+per sec|"
                     "generation throughput|output tps|durchsatz|debit|tokens pro sekunde|tokens par seconde"},
    {"tokens_per_s_per_gpu", "tgs"},
    {"total_tokens_per_s", "total token throughput|total throughput|total tok per s|total tokens per second|"
                           "total tokens per sec"},
    {"samples_per_s", "samples+per s|samples+per sec|samples+per second|images+per s|images+per sec|"
                      "images+per second|img per s|sequences+per s|sequences+per sec|seq per s|samples s"},
    {"mfu", "model flops utilization|model flop utilization"},
    {"reported_tflops_per_gpu", "tflops+per gpu|tflop+per gpu|model tflop+per gpu|model tflops+per gpu|tflop+per "
                                "chip|tflops+per device|tflop+per device"},
    {"duration_s",
     "duration|elapsed|elapsed time|wall time|wall clock|runtime|total time|training time|laufzeit|dauer|duree"},
    {"time_to_train_s", "ttt"},
    {"tokens", "tokens processed|tokens trained"},
    {"tp", "tensor parallelism|tensor parallel size|tp size"},
    {"pp", "pipeline parallelism|pipeline parallel size|pp size"},
    {"cp", "context parallelism|context parallel size|cp size"},
    {"steps", "iterations|num steps"},
    {"memory_used_gb", "memory used|vram used|vram utilised|vram utilized|memory usage|vram usage|peak memory|"
                       "peak+gpu memory|peak vram|max memory|peak mem|memory allocated|mem used"},
    {"throttled", "throttling|thermal throttling|thermal stability"},
    {"gpu_w", "power draw|gpu power"},
    {"gpu_w", "power", "loose"},
    {"max_power_w", "peak power|max power"},
    {"power_limit_w", "power limit|power cap"},
    {"concurrency", "max concurrency|concurrent requests|concurrent users|users|conc"},
    {"requests", "num requests|num prompts|successful requests|completed requests"},
    {"failed_requests", "failed|errors"},
    {"input_len", "isl|prompt length|input sequence length|prompt len"},
    {"output_len", "osl|generation length|output sequence length"},
    {"ttft_p50_ms", "ttft+p50|ttft+median|time to first token+p50|time to first token+median"},
    {"ttft_p99_ms", "ttft+p99|time to first token+p99"},
    {"ttft_p50_ms", "ttft|time to first token", "loose"},
    {"tpot_p50_ms", "tpot+p50|tpot+median|time per output token+p50|time per output token+median"},
    {"tpot_p99_ms", "tpot+p99|time per output token+p99"},
    {"tpot_p50_ms", "tpot|time per output token|itl|itl+p50|inter token latency|inter token latency+p50", "loose"},
    {"date", "run date|test date|datum"},
    {"software", "framework|engine|backend|container|stack"},
    {"provider", "cloud|vendor"},
    {"source", "url|link|reference"},
    {"note", NOTES},
    {"step", "iteration|iter|epoch|global step|timestamp|time stamp|loss|request id"},
    {0},
};

static const Key run_extras[] = {
    {"nodes", KEY_WHOLE, UNIT_COUNT, RANGE_POSITIVE, "Nodes"},
    {"gpus_per_node", KEY_WHOLE, UNIT_COUNT, RANGE_POSITIVE, "GPUs per node"},
    {"accumulation", KEY_WHOLE, UNIT_COUNT, RANGE_POSITIVE, "Gradient accumulation"},
    {"micro_batch", KEY_WHOLE, UNIT_COUNT, RANGE_POSITIVE, "Micro batch"},
    {"steps_per_s", KEY_NUMBER, UNIT_SAMPLES_PER_S, RANGE_POSITIVE, "Steps per second"},
    {"parallelism", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Parallelism"},
    {"request_rate", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Request rate"}, /* marks serving */
    {"lengths", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Input and output lengths"},
    {"step", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Step"}, /* marks a log with a row for each step */
    {0},
};

static const Term offer_terms[] = {
    {"id", "offer id|option id"},
    {"name", "offer|offer name|option|label|angebot"},
    {"provider", "vendor|supplier|seller|cloud|cloud provider|company|vendor name|provider name|supplier name|"
                 "reseller|anbieter|lieferant|fournisseur"},
    {"kind", "offer type|contract type|pricing model|purchase type|purchase option|deal type|billing model|contract "
             "model|vertragsart|type de contrat"},
    {"kind", "type|contract|art", "loose"},
    {"accelerator", DEVICE},
    {"accelerator", "model|hardware|product|modell|modele|produkt|produit|configuration|config|konfiguration", "loose"},
    {"currency", "ccy|cur|wahrung|devise"},
    {"gpus_per_unit", "gpus per node|gpus per server|gpus per instance|gpus per system|gpus per rack|gpu per node|"
                      "gpus per machine|node size|accelerator count|gpus pro server|gpus pro knoten|gpu par "
                      "serveur|gpus par serveur|gpu per server|gpus per vm|gpus per host"},
    {"gpus_per_unit", "gpus|gpu count|number gpus|number of gpus|num gpus|no of gpus|" GPU_COUNT, "loose"},
    {"quantity", "qty|menge|anzahl|quantite|qte"},
    {"line_item", "item|item description|product description|bezeichnung|designation|artikel", "loose"},
    {"contract_value", "total contract value|tcv|contract total|total contract price|total contract cost"},
    {"discount", "rabatt|remise"},
    {"form", "gpu form factor|interface|gpu interface|variant|gpu variant|formfaktor"},
    {"gpu_memory", "vram|vram per gpu|gpu memory per gpu|memory per gpu|gpu ram"},
    {"price", "rate|rent|rental|rental price|preis|prix|precio|tarif|einzelpreis|stuckpreis|prix unitaire|discounted "
              "price|price after discount|mietpreis|your price|your cost|your rate|customer price|contract price|"
              "special price|sale price|negotiated price|negotiated rate"},
    {"price", "cost|pricing|list price|list rate|msrp|retail price|kosten|cout|listenpreis", "loose"},
    {"price", "on demand|on demand+price|on demand+rate|on demand+cost|pay as you go|pay as you go+price", "on-demand"},
    {"price", "reserved|reserved+price|reserved+rate|reserved+cost|committed+price|committed+rate", "reserved"},
    {"per", "basis|price per|priced per|price unit|billing unit|pricing unit|rate basis|billed "
            "per|pro|einheit|abrechnung|unite|uom"},
    {"per", "unit|units|billing", "loose"},
    {"term_months",
     "contract length|contract term|term length|commitment|commit|min term|minimum term|duration|"
     "commitment term|laufzeit|minimum commitment|min commitment|min commit|commitment length|"
     "commitment period|contract duration|contract period|reservation length|reservation term|mindestlaufzeit|"
     "vertragslaufzeit|duree|engagement|duree d engagement"},
    {"prepay", "prepaid|upfront|up front|upfront payment|advance payment|vorauszahlung|prepayment|acompte"},
    {"renewal_price", "renewal|renewal rate"},
    {"capex", "capital cost|purchase price|purchase cost|hardware cost|hardware "
              "price|kaufpreis|anschaffungskosten|prix d achat"},
    {"life_years", "life|lifetime|service life|depreciation|depreciation period"},
    {"resale", "residual|residual value|salvage|salvage value|restwert"},
    {"deposit", "down payment|anzahlung"},
    {"escalator", "escalation|price escalator"},
    {"cooling", "cooling type|kuhlung"},
    {"it_kw", "it power|it load|rated power|power draw|power|kw|leistung"},
    {"facility_w_per_gpu", "facility power|facility"},
    {"colo_per_kw_month", "colo|colocation cost|colo cost|colo rate|colocation rate|hosting"},
    {"opex_per_month", "opex|running cost|running costs|other running cost|operating cost|operating costs"},
    {"setup", "set up cost|set up fee|one off|one off cost|one time fee|one time cost|nrc"},
    {"fixed_per_month", "fixed|fixed cost|fixed costs|fixed fee"},
    {"lead_months", "lead|delivery time|delivery|lieferzeit|delivery lead time|delai|delai de livraison"},
    {"mtbf_gpu_hours", "mtbf|mean time between failures"},
    {"checkpoint_write_s", "checkpoint write|checkpoint write time"},
    {"checkpoint_interval_s", "checkpoint interval"},
    {"restart_s", "restart|restart time"},
    {"availability", "uptime|sla|uptime sla"},
    {"quote", "quote no|quote id|quote ref|quote reference|reference|ref|angebotsnummer"},
    {"valid_until", "valid to|valid till|valid through|expires|expiry|expiry date|expiration|expiration date|"
                    "quote expires|quote valid until|gultig bis|valable jusqu au|offer valid until"},
    {"terms", "conditions|payment terms|terms and conditions"},
    {"instance", "sku|machine type|vm size"},
    {"region", "location|site|data centre|data center|standort"},
    {"source", "url|link"},
    {"note", NOTES},
    {0},
};

static const Key offer_extras[] = {
    {"quantity", KEY_NUMBER, UNIT_COUNT, RANGE_NOT_NEGATIVE, "Quantity"},
    {"contract_value", KEY_NUMBER, UNIT_MONEY, RANGE_POSITIVE, "Contract value"},
    {"line_item", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Line item"},
    {"form", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Form factor"},
    {"gpu_memory", KEY_NUMBER, UNIT_GB, RANGE_POSITIVE, "GPU memory"},
    {"discount", KEY_NUMBER, UNIT_RATIO, RANGE_SHARE, "Discount"},
    {0},
};

static const Term spec_terms[] = {
    {"name",
     DEVICE "|product|product name|hardware name|graphics card|model|model name|card|gpu variant|modell|modele"},
    {"vendor", "manufacturer|maker|brand"},
    {"memory_gb",
     "vram|hbm|gpu ram|mem|frame buffer|speicher|high bandwidth memory|grafikspeicher|gpu speicher|memoire"},
    {"memory_bw_gb_s", "memory+bandwidth|memory+bw|mem+bw|mem+bandwidth|hbm+bandwidth|hbm+bw|vram+bandwidth|"
                       "speicherbandbreite|bande passante+memoire"},
    {"memory_bw_gb_s", "bandwidth|bw", "loose"},
    {"tdp_w", "tdp|tbp|tgp|thermal design power|board power|power consumption|graphics power|power "
              "limit|leistungsaufnahme|consommation"},
    {"tdp_w", "power|power usage|power draw|watts|wattage", "loose"},
    {"dense_tf32_tflops", "tf32|tensor float 32"},
    {"dense_fp16_tflops", "fp16|float16|half precision+tensor|fp16+fp16 accumulate|fp16+fp32 accumulate"},
    {"dense_bf16_tflops", "bf16|bfloat16|fp16 per bf16|bf16 per fp16|bfloat16 per fp16|fp16+bf16|bf16+fp32 accumulate"},
    {"dense_fp8_tflops",
     "fp8|float8|fp8 per fp6|fp8 per int8|int8 per fp8|ocp fp8|fp8+fp16 accumulate|fp8+fp32 accumulate"},
    {"dense_fp4_tflops", "fp4|nvfp4|mxfp4"},
    {"link_gb_s", "nvlink|nvlink+bandwidth|link+bandwidth|interconnect|interconnect+bandwidth|gpu to gpu+bandwidth|"
                  "nvlink+gpu to gpu+bandwidth|scale up+bandwidth|ici+bandwidth|inter chip interconnect+bandwidth"},
    {"gpus", "gpu count|number of gpus|number gpus|num gpus|gpu quantity|accelerators"},
    {"gpus", "configuration|form factor", "loose"},
    {"source", "url|reference"},
    {0},
};

static const Key spec_extras[] = {{"gpus", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "GPUs"}, {0}};

static const Vocabulary vocabularies[TOPIC_COUNT] = {
    [TOPIC_RUNS] = {SECTION_RUNS, run_terms, run_extras, "file record power pattern",
                    "mean average avg median measured achieved training train sustained throughput",
                    "std stddev sd variance max p75 p90 p95 p99 p999 user baseline target expected micro prefill input",
                    "tokens_per_s tokens_per_s_per_gpu total_tokens_per_s samples_per_s global_batch memory_used_gb "
                    "gpu_w max_power_w power_limit_w reported_tflops_per_gpu"},
    [TOPIC_OFFERS] =
        {SECTION_OFFERS, offer_terms, offer_extras, "", "quoted offered our",
         "spot preemptible interruptible old previous gross windows",
         "price host_price renewal_price capex opex_per_month setup fixed_per_month it_kw facility_w_per_gpu"},
    [TOPIC_SPECS] = {SECTION_ACCELERATORS, spec_terms, spec_extras, "",
                     "peak theoretical max maximum typical rated dedicated size capacity performance perf compute "
                     "throughput tensor core cores matrix mfma precision half eight bit flops dense sparse sparsity "
                     "structured structural with without no nvidia hbm2 hbm2e hbm3 hbm3e hbm4 gddr6 gddr7 "
                     "bidirectional mme four microscaling local",
                     "vector non cpu host lpddr5x idle unidirectional",
                     "memory_gb memory_bw_gb_s tdp_w dense_tf32_tflops dense_fp16_tflops dense_bf16_tflops "
                     "dense_fp8_tflops dense_fp4_tflops link_gb_s"},
};

const Vocabulary *vocabulary_of(Topic topic) {
    return &vocabularies[topic];
}

const Key *vocabulary_key(Topic topic, const char *name) {
    for (const Key *key = vocabularies[topic].extra_keys; key->name; key++)
        if (text_is(key->name, name))
            return key;
    return schema_key(vocabularies[topic].section, name);
}

const char *vocabulary_cost_line(const char *word) {
    if (text_among(word, "server servers network networking storage switches cabling optics"))
        return "capex";
    if (text_among(word, "support egress software licence license licences licenses maintenance internet warranty "
                         "staff insurance connectivity"))
        return "opex_per_month";
    return text_among(word, "installation install shipping freight onboarding migration") ? "setup" : NULL;
}
