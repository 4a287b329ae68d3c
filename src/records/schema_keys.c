/* The keys of each section. docs/briefing.md explains them. */
#include "records/plan_keys.h"
#include "records/schema.h"
#include "records/usage_keys.h"
#include "records/workload_keys.h"

#define TEXT(name, label)                                                                                              \
    { name, KEY_TEXT, UNIT_TEXT, RANGE_ANY, label }
#define LIST(name, label)                                                                                              \
    { name, KEY_LIST, UNIT_TEXT, RANGE_ANY, label }
#define DATE(name, label)                                                                                              \
    { name, KEY_DATE, UNIT_TEXT, RANGE_ANY, label }
/* These may end with more of the Key's members, by name. */
#define CHOICE(name, label, choices, ...)                                                                              \
    { name, KEY_CHOICE, UNIT_TEXT, RANGE_ANY, label, choices, __VA_ARGS__ }
#define BOOLEAN(name, label, ...)                                                                                      \
    { name, KEY_BOOLEAN, UNIT_TEXT, RANGE_ANY, label, "yes no", __VA_ARGS__ }
#define POSITIVE(name, unit, label, ...)                                                                               \
    { name, KEY_NUMBER, unit, RANGE_POSITIVE, label, __VA_ARGS__ }
#define COUNT(name, label, ...)                                                                                        \
    { name, KEY_WHOLE, UNIT_COUNT, RANGE_POSITIVE, label, __VA_ARGS__ }

static const Key settings_keys[] = {
    COUNT("version", "Format version", .policy = KEY_IS_NO_FIGURE),
    TEXT("title", "Title"),
    TEXT("subtitle", "Subtitle"),
    DATE("date", "Date"),
    {"currency", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Currency", NULL, "USD"},
    {"template", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Template", NULL, "quarterly"},
    CHOICE("paper", "Paper", "a4 letter", "a4"),
    TEXT("organisation", "Organisation"),
    TEXT("logo", "Logo"),
    TEXT("accent", "Accent colour"),
    TEXT("confidentiality", "Confidentiality line"),
    TEXT("theme", "Theme"),
    TEXT("charts", "Folder of chart definitions"),
    TEXT("previous", "Last quarter's briefing.json"),
    LIST("inputs", "Inputs"),
    {0},
};

static const Key request_keys[] = {
    TEXT("number", "Request number"),
    TEXT("cost_centre", "Cost centre"),
    TEXT("prepared_by", "Prepared by"),
    LIST("approvers", "Approvers"),
    DATE("decide_by", "Decision needed by"),
    BOOLEAN("appendix", "Include the appendix"),
    {0},
};

static const Key assumption_keys[] = {
    {"discount_rate", KEY_NUMBER, UNIT_RATIO, RANGE_SHARE, "Discount rate", NULL, "10%"},
    {"horizon_months", KEY_WHOLE, UNIT_MONTHS, RANGE_HORIZON, "Horizon", NULL, "36", .policy = KEY_IS_SETTLED},
    {"electricity_per_kwh", KEY_NUMBER, UNIT_MONEY_PER_KWH, RANGE_NOT_NEGATIVE, "Electricity price", NULL, "0.087"},
    {"pue", KEY_NUMBER, UNIT_NUMBER, RANGE_AT_LEAST_ONE, "Power usage effectiveness (PUE)", NULL, "1.35", .step = 0.1},
    {"power_draw", KEY_NUMBER, UNIT_RATIO, RANGE_POSITIVE_SHARE, "Average draw, of rated power", NULL, "80%"},
    {"host_overhead", KEY_NUMBER, UNIT_TIMES, RANGE_AT_LEAST_ONE, "Server power over GPU power", NULL, "1.8"},
    {"household_kwh", KEY_NUMBER, UNIT_KWH, RANGE_POSITIVE, "A home's electricity in a year", NULL, "10791"},
    {"grid_g_per_kwh", KEY_NUMBER, UNIT_G_PER_KWH, RANGE_NOT_NEGATIVE, "Grid carbon intensity", NULL, "369"},
    CHOICE("attention", "Attention FLOPs counted as", "full causal", "full", .policy = KEY_IS_LIVE),
    {"hours_per_month", KEY_NUMBER, UNIT_HOURS, RANGE_POSITIVE, "Hours in a month", NULL, "730",
     .policy = KEY_IS_SETTLED},
    {"sales_tax", KEY_NUMBER, UNIT_RATIO, RANGE_SHARE, "Sales tax that is not recovered", NULL, "0"},
    {"income_tax", KEY_NUMBER, UNIT_RATIO, RANGE_SHARE, "Income tax rate"},
    CHOICE("tax_depreciation", "Tax depreciation", "straight-line macrs-5 first-year", "straight-line"),
    {"borrowing_rate", KEY_NUMBER, UNIT_RATIO, RANGE_SHARE, "Borrowing rate"},
    {"worth_after_horizon", KEY_NUMBER, UNIT_RATIO, RANGE_SHARE, "Worth of a term's months after the horizon", NULL,
     "100%"},
    {"fx", KEY_MAP, UNIT_NUMBER, RANGE_POSITIVE, "Exchange rate", .step = 0.1},
    TEXT("region", "Region"),
    {0},
};

static const Key need_keys[] = {
    POSITIVE("gpus", UNIT_COUNT, "Useful GPUs needed"),
    LIST("offers", "Options"),
    LIST("runs", "Runs"),
    {"speeds", KEY_MAP, UNIT_TIMES, RANGE_POSITIVE, "Stated speed", .step = 0.1},
    {"utilisation", KEY_NUMBER, UNIT_RATIO, RANGE_POSITIVE_SHARE, "Utilisation", NULL, "100%"},
    DATE("start", "Start"),
    TEXT("bridge", "Bridge rental"),
    TEXT("baseline", "The option that stands for doing nothing"),
    {"units", KEY_MAP, UNIT_COUNT, RANGE_POSITIVE, "Units to order", .policy = KEY_IS_SETTLED},
    POSITIVE("job_gpus", UNIT_COUNT, "GPUs in one job", .policy = KEY_BEATS_FORMULA),
    {"budget_cash", KEY_NUMBER, UNIT_MONEY, RANGE_NOT_NEGATIVE, "Cash budget"},
    {"budget_capex", KEY_NUMBER, UNIT_MONEY, RANGE_NOT_NEGATIVE, "Capital budget"},
    {"site_kw", KEY_NUMBER, UNIT_KW, RANGE_NOT_NEGATIVE, "Power available at the site"},
    BOOLEAN("liquid_cooling", "The site has liquid cooling", .policy = KEY_IS_LIVE),
    {"fiscal_year_starts", KEY_WHOLE, UNIT_COUNT, RANGE_MONTH_OF_YEAR, "Month the fiscal year starts", NULL, "1",
     .policy = KEY_IS_SETTLED},
    TEXT("why", "Why now"),
    LIST("risks", "Risks"),
    {0},
};

static const Key price_list_keys[] = {
    LIST("providers", "Providers"), LIST("accelerators", "Accelerators"),  LIST("regions", "Regions"),
    LIST("instances", "Instances"), COUNT("keep", "Offers kept for each"), {0},
};

static const Key accelerator_keys[] = {
    TEXT("id", "Id"),
    TEXT("name", "Name"),
    TEXT("vendor", "Vendor"),
    LIST("aliases", "Other names"),
    POSITIVE("memory_gb", UNIT_GB, "Memory"),
    POSITIVE("memory_bw_gb_s", UNIT_GB_PER_S, "Memory bandwidth"),
    POSITIVE("tdp_w", UNIT_WATTS, "Rated power (TDP)"),
    POSITIVE("dense_tf32_tflops", UNIT_TFLOPS, "Dense TF32 peak"),
    POSITIVE("dense_fp16_tflops", UNIT_TFLOPS, "Dense FP16 peak"),
    POSITIVE("dense_bf16_tflops", UNIT_TFLOPS, "Dense BF16 peak"),
    POSITIVE("dense_fp8_tflops", UNIT_TFLOPS, "Dense FP8 peak"),
    POSITIVE("dense_fp4_tflops", UNIT_TFLOPS, "Dense FP4 peak"),
    POSITIVE("link_gb_s", UNIT_GB_PER_S, "GPU link, both ways"),
    BOOLEAN("doubtful", "The reading is doubtful"),
    TEXT("source", "Source"),
    {0},
};

static const Key model_keys[] = {
    TEXT("id", "Id"),
    TEXT("name", "Name"),
    TEXT("config", "config.json"),
    POSITIVE("params", UNIT_PARAMS, "Parameters"),
    POSITIVE("active_params", UNIT_PARAMS, "Active parameters"),
    POSITIVE("matrix_weights", UNIT_PARAMS, "Matrix weights a token passes"),
    COUNT("layers", "Layers"),
    COUNT("hidden", "Hidden size"),
    COUNT("heads", "Attention heads"),
    COUNT("kv_heads", "Key-value heads"),
    COUNT("head_dim", "Head size"),
    COUNT("qk_dim", "Query-key size"),
    COUNT("v_dim", "Value size"),
    {"attention_layers", KEY_NUMBER, UNIT_COUNT, RANGE_NOT_NEGATIVE, "Layers of attention"},
    COUNT("window_layers", "Layers that attend to only some tokens"),
    COUNT("window", "Most tokens that those attend to"),
    COUNT("ffn", "Feed-forward size"),
    COUNT("vocab", "Vocabulary"),
    BOOLEAN("gated", "Gated feed-forward"),
    BOOLEAN("tied", "Tied embeddings"),
    {"experts", KEY_WHOLE, UNIT_COUNT, RANGE_NOT_NEGATIVE, "Experts"},
    {"top_k", KEY_WHOLE, UNIT_COUNT, RANGE_NOT_NEGATIVE, "Experts a token uses"},
    BOOLEAN("doubtful", "The reading is doubtful"),
    TEXT("source", "Source"),
    {0},
};

static const Key run_keys[] = {
    TEXT("id", "Id"),
    TEXT("name", "Name"),
    TEXT("file", "File"),
    COUNT("record", "Which of the file's records", .policy = KEY_IS_NO_FIGURE),
    TEXT("power", "Telemetry file"),
    TEXT("pattern", "Pattern"),
    TEXT("accelerator", "Accelerator"),
    TEXT("model", "Model"),
    CHOICE("mode", "Mode", "training lora forward serving", "training"),
    CHOICE("precision", "Precision", "bf16 fp16 fp32 tf32 fp8 fp4", "bf16"),
    CHOICE("recompute", "Recomputation", "none full", "none"),
    COUNT("gpus", "GPUs", .policy = KEY_IS_SETTLED),
    POSITIVE("global_batch", UNIT_COUNT, "Global batch", .policy = KEY_IS_SETTLED),
    POSITIVE("seq_len", UNIT_COUNT, "Sequence length", .policy = KEY_IS_SETTLED),
    POSITIVE("step_time_s", UNIT_SECONDS, "Step time"),
    POSITIVE("tokens_per_s", UNIT_TOKENS_PER_S, "Throughput"),
    POSITIVE("tokens_per_s_per_gpu", UNIT_TOKENS_PER_S, "Throughput per GPU"),
    POSITIVE("samples_per_s", UNIT_SAMPLES_PER_S, "Sample rate"),
    POSITIVE("mfu", UNIT_RATIO, "Model FLOPs utilisation"),
    POSITIVE("duration_s", UNIT_SECONDS, "Duration"),
    POSITIVE("tokens", UNIT_TOKENS, "Tokens", .policy = KEY_IS_SETTLED),
    POSITIVE("samples", UNIT_SAMPLES, "Samples", .policy = KEY_IS_SETTLED),
    COUNT("tp", "Tensor parallel"),
    COUNT("pp", "Pipeline parallel"),
    COUNT("cp", "Context parallel"),
    {"warmup_steps", KEY_WHOLE, UNIT_COUNT, RANGE_NOT_NEGATIVE, "Warm-up steps", .policy = KEY_IS_NO_FIGURE},
    COUNT("steps", "Steps"),
    POSITIVE("step_time_mean_s", UNIT_SECONDS, "Mean step time"),
    POSITIVE("step_time_min_s", UNIT_SECONDS, "Fastest step"),
    POSITIVE("step_time_max_s", UNIT_SECONDS, "Slowest step"),
    {"step_time_sd_s", KEY_NUMBER, UNIT_SECONDS, RANGE_NOT_NEGATIVE, "Step time, standard deviation"},
    POSITIVE("time_to_train_s", UNIT_SECONDS, "Time to train"),
    POSITIVE("memory_used_gb", UNIT_GB, "Memory used per GPU"),
    POSITIVE("weight_bits", UNIT_BITS, "Bits per weight"),
    POSITIVE("gpu_w", UNIT_WATTS, "Mean GPU power"),
    POSITIVE("system_power_w", UNIT_WATTS, "Mean power of all its machines"),
    POSITIVE("max_power_w", UNIT_WATTS, "Peak GPU power"),
    POSITIVE("power_limit_w", UNIT_WATTS, "GPU power limit"),
    BOOLEAN("throttled", "Throttled"),
    {"slowed_share", KEY_NUMBER, UNIT_RATIO, RANGE_SHARE, "Readings slowed by heat or power supply"},
    POSITIVE("concurrency", UNIT_COUNT, "Concurrency"),
    COUNT("requests", "Requests"),
    {"failed_requests", KEY_WHOLE, UNIT_COUNT, RANGE_NOT_NEGATIVE, "Failed requests"},
    {"input_tokens", KEY_NUMBER, UNIT_TOKENS, RANGE_NOT_NEGATIVE, "Input tokens"},
    POSITIVE("output_tokens", UNIT_TOKENS, "Output tokens"),
    POSITIVE("input_len", UNIT_COUNT, "Input length"),
    POSITIVE("output_len", UNIT_COUNT, "Output length"),
    POSITIVE("total_tokens_per_s", UNIT_TOKENS_PER_S, "Input and output throughput"),
    LATENCIES(""),
    POSITIVE("reported_mfu", UNIT_RATIO, "MFU as the log gives it"),
    POSITIVE("reported_tflops_per_gpu", UNIT_TFLOPS, "TFLOPS per GPU as the log gives it"),
    POSITIVE("reported_tokens_per_s", UNIT_TOKENS_PER_S, "Throughput as the log gives it"),
    POSITIVE("reported_tokens_per_s_per_gpu", UNIT_TOKENS_PER_S, "Throughput per GPU as the log gives it"),
    POSITIVE("reported_samples_per_s", UNIT_SAMPLES_PER_S, "Sample rate as the log gives it"),
    POSITIVE("reported_step_time_s", UNIT_SECONDS, "Step time as the log gives it"),
    CHOICE("status", "Status", "success aborted invalid", NULL),
    DATE("date", "Date"),
    TEXT("software", "Software"),
    TEXT("scenario", "Serving scenario"),
    TEXT("provider", "Provider"),
    BOOLEAN("doubtful", "The reading is doubtful"),
    TEXT("source", "Source"),
    TEXT("note", "Note"),
    {0},
};

/* A holding has the first few, and then all of an offer's. */
enum { HOLDING_KEYS = 7 };
static const Key holding_and_offer_keys[] = {
    {"units", KEY_WHOLE, UNIT_COUNT, RANGE_POSITIVE, "Units held", .policy = KEY_IS_SETTLED},
    DATE("from", "First month in service"),
    DATE("until", "Last month in service"),
    {"sell_price", KEY_NUMBER, UNIT_MONEY, RANGE_NOT_NEGATIVE, "Price of a unit sold now", .suits = OFFER_HAS_DEPOSIT},
    {"end_value", KEY_NUMBER, UNIT_MONEY, RANGE_NOT_NEGATIVE, "Value of a unit kept to its end",
     .policy = KEY_IS_FORECAST, .suits = OFFER_HAS_DEPOSIT},
    {"balance_due", KEY_NUMBER, UNIT_MONEY, RANGE_NOT_NEGATIVE, "Still owed on a unit", .policy = KEY_IS_SETTLED,
     .suits = OFFER_HAS_DEPOSIT},
    {"sold", KEY_WHOLE, UNIT_COUNT, RANGE_NOT_NEGATIVE, "Units sold at signing", .policy = KEY_IS_SETTLED,
     .suits = OFFER_HAS_DEPOSIT},
    TEXT("id", "Id"),
    TEXT("name", "Name"),
    TEXT("provider", "Provider"),
    CHOICE("kind", "Kind", OFFER_KIND_NAMES, NULL),
    TEXT("accelerator", "Accelerator"),
    TEXT("currency", "Currency"),
    {"gpus_per_unit", KEY_WHOLE, UNIT_COUNT, RANGE_POSITIVE, "GPUs per unit", NULL, "1", .policy = KEY_IS_SETTLED},
    POSITIVE("price", UNIT_MONEY, "Price", .policy = KEY_BEATS_FORMULA, .suits = OFFER_HAS_PRICE),
    {"host_price", KEY_NUMBER, UNIT_MONEY, RANGE_NOT_NEGATIVE, "Host machine's price", .suits = OFFER_HAS_PRICE},
    CHOICE("per", "Price basis", "gpu-hour unit-hour gpu-month unit-month", NULL, .suits = OFFER_HAS_PRICE),
    {"term_months", KEY_WHOLE, UNIT_MONTHS, RANGE_POSITIVE, "Term", .suits = OFFER_HAS_TERM},
    {"prepay", KEY_NUMBER, UNIT_RATIO, RANGE_SHARE, "Prepayment", NULL, "0", .policy = KEY_IS_QUOTED,
     .suits = OFFER_HAS_TERM},
    CHOICE("prepay_credit", "Prepayment credited", "even last", "even", .policy = KEY_IS_LIVE, .suits = OFFER_HAS_TERM),
    POSITIVE("renewal_price", UNIT_MONEY, "Renewal price", .policy = KEY_IS_FORECAST | KEY_BEATS_FORMULA,
             .suits = OFFER_HAS_TERM),
    {"capex", KEY_LINES, UNIT_MONEY, RANGE_NOT_NEGATIVE, "Capital cost per unit", .policy = KEY_BEATS_FORMULA,
     .suits = OFFER_CAN_BE_OWNED},
    {"life_years", KEY_NUMBER, UNIT_YEARS, RANGE_POSITIVE, "Useful life", NULL, "5", .policy = KEY_IS_FORECAST,
     .suits = OFFER_CAN_BE_OWNED},
    {"resale", KEY_NUMBER, UNIT_RATIO, RANGE_SHARE, "Resale value", .policy = KEY_IS_FORECAST,
     .suits = OFFER_CAN_BE_OWNED},
    {"resale_months", KEY_WHOLE, UNIT_MONTHS, RANGE_POSITIVE, "Age at that resale value",
     .policy = KEY_IS_FORECAST | KEY_BEATS_FORMULA, .suits = OFFER_CAN_BE_OWNED},
    {"buyout", KEY_NUMBER, UNIT_MONEY, RANGE_NOT_NEGATIVE, "Buyout per unit", .suits = OFFER_HAS_BUYOUT},
    {"price_change", KEY_NUMBER, UNIT_RATIO, RANGE_GROWTH, "Yearly change in its price", .policy = KEY_IS_FORECAST},
    {"sales_tax", KEY_NUMBER, UNIT_RATIO, RANGE_SHARE, "Sales tax that is not recovered"},
    CHOICE("billing", "Billed in", "arrears advance", "arrears", .suits = OFFER_HAS_PRICE),
    CHOICE("lease_accounting", "Lease accounting", "ifrs16 asc842-operating asc842-finance", NULL,
           .suits = OFFER_HAS_TERM),
    {"notice_days", KEY_WHOLE, UNIT_DAYS, RANGE_NOT_NEGATIVE, "Notice before the term ends", NULL, "90",
     .policy = KEY_IS_NO_FIGURE, .suits = OFFER_HAS_TERM},
    {"deposit", KEY_NUMBER, UNIT_RATIO, RANGE_SHARE, "Deposit", NULL, "100%", .suits = OFFER_HAS_DEPOSIT},
    {"escalator", KEY_NUMBER, UNIT_RATIO, RANGE_GROWTH, "Yearly rise in running cost", NULL, "0",
     .policy = KEY_IS_QUOTED | KEY_IS_FORECAST, .suits = OFFER_IS_HOSTED},
    CHOICE("cooling", "Cooling", "air liquid", "air", .policy = KEY_IS_LIVE, .suits = OFFER_IS_HOSTED),
    POSITIVE("it_kw", UNIT_KW, "Rated IT power per unit"),
    POSITIVE("facility_w_per_gpu", UNIT_WATTS, "Power per GPU at the meter", .policy = KEY_BEATS_FORMULA),
    {"colo_per_kw_month", KEY_NUMBER, UNIT_MONEY_PER_KW_MONTH, RANGE_NOT_NEGATIVE, "Colocation", NULL, "0",
     .policy = KEY_IS_QUOTED, .suits = OFFER_IS_HOSTED},
    {"opex_per_month", KEY_LINES, UNIT_MONEY_PER_MONTH, RANGE_NOT_NEGATIVE, "Other running cost per unit", NULL, "0",
     .policy = KEY_IS_QUOTED},
    {"setup", KEY_LINES, UNIT_MONEY, RANGE_NOT_NEGATIVE, "Set-up, whole fleet", NULL, "0", .policy = KEY_IS_QUOTED},
    {"fixed_per_month", KEY_LINES, UNIT_MONEY_PER_MONTH, RANGE_NOT_NEGATIVE, "Fixed cost, whole fleet", NULL, "0",
     .policy = KEY_IS_QUOTED},
    {"lead_months", KEY_WHOLE, UNIT_MONTHS, RANGE_NOT_NEGATIVE, "Lead time", NULL, "0", .policy = KEY_IS_QUOTED},
    COUNT("min_units", "Fewest units in one order", .policy = KEY_IS_SETTLED),
    {"max_units", KEY_WHOLE, UNIT_COUNT, RANGE_NOT_NEGATIVE, "Most units in service", .policy = KEY_IS_SETTLED},
    DATE("order_from", "First month to order in"),
    DATE("order_until", "Last month to order in"),
    POSITIVE("mtbf_gpu_hours", UNIT_GPU_HOURS, "GPU-hours between failures", .policy = KEY_IS_FORECAST),
    {"checkpoint_write_s", KEY_NUMBER, UNIT_SECONDS, RANGE_POSITIVE, "Time to write a checkpoint", NULL, "60"},
    POSITIVE("checkpoint_interval_s", UNIT_SECONDS, "Time between checkpoints"),
    {"restart_s", KEY_NUMBER, UNIT_SECONDS, RANGE_NOT_NEGATIVE, "Time to restart", NULL, "600"},
    {"availability", KEY_NUMBER, UNIT_RATIO, RANGE_POSITIVE_SHARE, "Availability", NULL, "100%",
     .policy = KEY_IS_FORECAST, .step = 0.02},
    TEXT("quote", "Quote number"),
    DATE("valid_until", "Valid until"),
    TEXT("terms", "Terms"),
    TEXT("instance", "Instance type"),
    TEXT("region", "Region"),
    BOOLEAN("listed", "From a price list"),
    BOOLEAN("doubtful", "The reading is doubtful"),
    TEXT("source", "Source"),
    TEXT("note", "Note"),
    {0},
};

static const Key comparison_keys[] = {
    TEXT("id", "Id"),
    TEXT("name", "Name"),
    TEXT("base.run", "Base run"),
    TEXT("base.offer", "Base offer"),
    TEXT("other.run", "Other run"),
    TEXT("other.offer", "Other offer"),
    COUNT("gpus", "GPUs"),
    TEXT("note", "Note"),
    {0},
};

static const Key claim_keys[] = {
    TEXT("id", "Id"),
    TEXT("says", "Claim"),
    TEXT("figure", "Figure"),
    TEXT("over", "Divided by"),
    {"value", KEY_NUMBER, UNIT_NUMBER, RANGE_ANY, "Claimed value", "compute bandwidth neither yes no stay upgrade"},
    CHOICE("strength", "Strength", "strong moderate weak", NULL),
    TEXT("caveat", "Caveat"),
    TEXT("source", "Source"),
    {0},
};

static const Key accept_keys[] = {
    TEXT("id", "Id"),
    TEXT("name", "Name"),
    TEXT("figure", "Figure"),
    {"at_least", KEY_NUMBER, UNIT_NUMBER, RANGE_ANY, "At least"},
    {"at_most", KEY_NUMBER, UNIT_NUMBER, RANGE_ANY, "At most"},
    {0},
};

static const Key scenario_keys[] = {
    TEXT("id", "Id"),
    TEXT("name", "Name"),
    {"chance", KEY_NUMBER, UNIT_RATIO, RANGE_SHARE, "Chance", .policy = KEY_IS_NO_FIGURE},
    {"set", KEY_VALUES, UNIT_TEXT, RANGE_ANY, "Changed inputs"},
    {0},
};

static const Key note_keys[] = {TEXT("id", "Id"), TEXT("section", "Section"), TEXT("text", "Text"), {0}};

static const Key collective_keys[] = {
    TEXT("id", "Id"),
    TEXT("name", "Name"),
    TEXT("accelerator", "Accelerator"),
    TEXT("operation", "Operation"),
    COUNT("gpus", "GPUs"),
    COUNT("nodes", "Nodes"),
    POSITIVE("peak_busbw_gb_s", UNIT_GB_PER_S, "Peak bus bandwidth"),
    POSITIVE("avg_busbw_gb_s", UNIT_GB_PER_S, "Mean bus bandwidth"),
    {0},
};

/* A published result for the same model, accelerator, precision and sequence length as `run`. */
static const Key reference_keys[] = {
    TEXT("id", "Id"),
    TEXT("run", "Run"),
    TEXT("release", "Release"),
    COUNT("gpus", "Reference GPUs"),
    COUNT("global_batch", "Reference global batch"),
    COUNT("seq_len", "Reference sequence length"),
    POSITIVE("step_time_s", UNIT_SECONDS, "Reference step time"),
    POSITIVE("tokens_per_s_per_gpu", UNIT_TOKENS_PER_S, "Reference throughput per GPU"),
    {0},
};

static const SectionSchema sections[SECTION_COUNT] = {
    [SECTION_SETTINGS] = {"settings", "briefing", FALSE, settings_keys},
    [SECTION_REQUEST] = {"request", "request", FALSE, request_keys},
    [SECTION_ASSUMPTIONS] = {"assumptions", "assumption", FALSE, assumption_keys, 0.2},
    [SECTION_NEED] = {"need", "need", FALSE, need_keys, 0.2},
    [SECTION_PRICE_LISTS] = {"price_lists", "price_lists", FALSE, price_list_keys},
    [SECTION_USAGE] = {"usage", "usage", FALSE, usage_keys},
    [SECTION_ACCELERATORS] = {"accelerators", "accelerator", TRUE, accelerator_keys},
    [SECTION_MODELS] = {"models", "model", TRUE, model_keys},
    [SECTION_RUNS] = {"runs", "run", TRUE, run_keys, 0.1},
    [SECTION_OFFERS] = {"offers", "offer", TRUE, holding_and_offer_keys + HOLDING_KEYS, 0.2},
    [SECTION_PLAN] = {"plan", "plan", FALSE, plan_keys, 0.2},
    [SECTION_FLEET] = {"fleet", "holding", TRUE, holding_and_offer_keys, 0.2},
    [SECTION_PROJECTS] = {"projects", "project", TRUE, project_keys, 0.2, SECTION_PLAN},
    [SECTION_ORDERS] = {"orders", "order", TRUE, order_keys, 0, SECTION_PLAN},
    [SECTION_WORKLOADS] = {"workloads", "workload", TRUE, workload_keys, 0.2},
    [SECTION_APIS] = {"apis", "api", TRUE, api_keys, 0.2},
    [SECTION_COMPARISONS] = {"comparisons", "compare", TRUE, comparison_keys},
    [SECTION_CLAIMS] = {"claims", "claim", TRUE, claim_keys},
    [SECTION_ACCEPT] = {"accept", "accept", TRUE, accept_keys},
    [SECTION_SCENARIOS] = {"scenarios", "scenario", TRUE, scenario_keys},
    [SECTION_NOTES] = {"notes", "note", TRUE, note_keys},
    [SECTION_COLLECTIVES] = {"collectives", "collective", TRUE, collective_keys},
    [SECTION_REFERENCES] = {"references", "reference", TRUE, reference_keys},
};

const SectionSchema *schema_section(Section section) {
    return &sections[section];
}
