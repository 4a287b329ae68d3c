/* gpubrief init: writes a briefing.yaml, a template or a quote workbook to start from. It overwrites nothing. */
#include "base/output.h"
#include "base/text.h"
#include "briefing/draft.h"
#include "briefing/load.h"
#include "cli/terminal.h"
#include "document/template/template.h"
#include "model/usage/levels.h"
#include "records/saved_forecast.h"
#include "render/xlsx/quote_form.h"

#include <errno.h>
#include <math.h>
#include <string.h>

/* The keys of an offer that a vendor fills in. A unit is what is ordered: a GPU, a server or a rack. */
static const char *const quote_keys[][2] = {
    {"provider", "Your company's name."},
    {"kind", "buy for a purchase, reserved for a fixed term, on-demand for pay by use."},
    {"accelerator", "The GPU with its form and memory, such as H100 SXM 80GB."},
    {"gpus_per_unit", "GPUs in the least that can be ordered: a server or a rack."},
    {"currency", "The three-letter code of all the money in the row, such as USD."},
    {"price", "Rentals only: the price before tax, on the basis in the next column."},
    {"per", "What the price buys: one GPU or one unit, for an hour or a month."},
    {"term_months", "Reserved only: the months committed."},
    {"prepay", "Reserved only: the share of the term's value paid at signing."},
    {"prepay_credit", "Reserved only: even if credited every month, last if against the last months."},
    {"renewal_price", "Reserved only: the price after the term, on the same basis."},
    {"capex", "Purchases only: the whole price of one unit, with its network and storage."},
    {"deposit", "Purchases only: the share paid on ordering."},
    {"cooling", "Purchases only: air or liquid."},
    {"it_kw", "The rated power of one unit, in kW."},
    {"colo_per_kw_month", "Purchases only: the monthly charge for hosting each kW."},
    {"opex_per_month",
     "Other monthly charges for one unit, such as support or storage. Write included if there are none."},
    {"setup", "One-off charges for the whole order."},
    {"fixed_per_month", "Monthly charges for the whole order."},
    {"lead_months", "Whole months from signing to delivery."},
    {"availability", "The share of time for which you guarantee the GPUs."},
    {"mtbf_gpu_hours", "GPU-hours between failures that stop a job."},
    {"quote", "Your reference for this quote."},
    {"valid_until", "The last day of the quote, as year-month-day."},
    {"terms", "Any other conditions."},
};

static void create(const char *folder, const char *name, const void *bytes, gsize length, const char *next,
                   Problems *problems) {
    g_autofree char *path = text_is(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, NULL);
    if (output_create(path, bytes, length, problems))
        terminal_out("Wrote %s. %s\n", path, next);
}

static void write_quote_form(const char *folder, Problems *problems) {
    QuoteColumn columns[G_N_ELEMENTS(quote_keys)];
    for (guint i = 0; i < G_N_ELEMENTS(quote_keys); i++) {
        const Key *key = schema_key(SECTION_OFFERS, quote_keys[i][0]);
        columns[i] =
            (QuoteColumn){key->label, key->type == KEY_DATE ? UNIT_DATE : key->unit, key->choices, quote_keys[i][1]};
    }
    g_autoptr(GBytes) form = quote_form_render(columns, G_N_ELEMENTS(columns), problems);
    if (form)
        create(folder, "quotes.xlsx", g_bytes_get_data(form, NULL), g_bytes_get_size(form),
               "Send it to vendors, and put what comes back among the inputs.", problems);
}

/* How a briefing in `folder` names `path`, so that the two can be moved together. */
static const char *path_from(const char *folder, const char *path) {
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *real_path = realpath(path, NULL);
    if (!real_folder || !real_path)
        return value_text(path).text;
    g_auto(GStrv) from = g_strsplit(real_folder, "/", -1);
    g_auto(GStrv) to = g_strsplit(real_path, "/", -1);
    guint shared = 0;
    while (from[shared] && text_is(from[shared], to[shared]))
        shared++;
    g_autoptr(GString) relative = g_string_new(NULL);
    for (guint i = shared; from[i] && *from[i]; i++)
        g_string_append(relative, "../");
    g_autofree char *rest = g_strjoinv("/", to + shared);
    return value_text(g_string_append(relative, rest)->str).text;
}

/* GPUs are weighed by last quarter's speeds, or else counted alike. */
static void find_trend(const Briefing *briefing, DraftOptions *options) {
    g_autoptr(Levels) levels = levels_new(briefing);
    options->has_use = levels != NULL;
    if (!levels)
        return;
    g_autofree double *speeds = g_new(double, levels->tracks->len);
    for (guint i = 0; i < levels->tracks->len; i++) {
        const char *accelerator = ((Track *)levels->tracks->pdata[i])->accelerator;
        double speed = options->previous && accelerator ? saved_briefing_speed_of(options->previous, accelerator) : NAN;
        speeds[i] = speed > 0 ? speed : 1;
    }
    Hours hours = levels_hours(levels, speeds);
    options->trend = hours_trend(hours, &options->trend_weeks);
    g_free(hours.at);
}

static void write_briefing(const char *folder, const char *previous_path, Problems *problems) {
    g_autofree char *existing = briefing_find_file(folder);
    if (existing) {
        problems_add(problems, (Place){0}, "%s already exists, and is left as it is. Move it away to start again.",
                     existing);
        return;
    }
    g_autoptr(SavedBriefing) previous =
        previous_path ? saved_briefing_read(previous_path, value_text(previous_path).text, problems) : NULL;
    const LoadOptions load = {.progress = terminal_progress, .allow_empty = TRUE};
    g_autoptr(Briefing) briefing = problems->len ? NULL : briefing_load(folder, &load, problems);
    if (!briefing)
        return;
    DraftOptions options = {previous, previous ? path_from(folder, previous_path) : NULL, .trend = NAN};
    find_trend(briefing, &options);
    g_autofree char *text = briefing_draft(briefing, &options);
    create(folder, "briefing.yaml", text, strlen(text),
           previous ? "Settle the lines marked CONFIRM, CHECK and GAP, then run 'gpubrief build'."
                    : "Fill in the lines marked GAP, then run 'gpubrief build'.",
           problems);
}

Status command_init(char **argv) {
    g_autofree char *name = NULL;
    g_autofree char *previous = NULL;
    gboolean quotes = FALSE;
    const GOptionEntry entries[] = {
        {"previous", 0, 0, G_OPTION_ARG_FILENAME, &previous, "Carry last quarter's briefing.json into the next",
         "FILE"},
        {"template", 0, 0, G_OPTION_ARG_FILENAME, &name, "Write a copy of a built-in template instead", "NAME"},
        {"quotes", 0, 0, G_OPTION_ARG_NONE, &quotes, "Write a blank quotes.xlsx for vendors instead", NULL},
        {0}};
    const Usage usage = {"[DIR]", "Writes a briefing.yaml for the files in a folder, with the gaps marked.", entries, 0,
                         1};
    Status status = STATUS_DONE;
    g_auto(GStrv) arguments = terminal_parse(argv, &usage, &status);
    if (!arguments)
        return status;
    const char *folder = arguments[0] ? arguments[0] : ".";
    g_autofree char *suggestion = NULL;
    g_autofree char *template = name ? template_copy(name, &suggestion) : NULL;
    if (name && !template)
        return terminal_usage_error("init", "There is no template '%s'. %s", name, suggestion);

    g_autoptr(Problems) problems = problems_new();
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        problems_add(problems, (Place){0}, "%s cannot be used as a folder: %s. Name another.", folder,
                     g_strerror(errno));
        return terminal_fail(problems);
    }
    if (template) {
        g_autofree char *file = g_strconcat(name, ".xml", NULL);
        create(folder, file, template, strlen(template),
               text_intern("Edit it, and give 'template: %s' in briefing.yaml.", file), problems);
    }
    if (quotes)
        write_quote_form(folder, problems);
    if (previous || (!template && !quotes))
        write_briefing(folder, previous, problems);
    return problems->len ? terminal_fail(problems) : STATUS_DONE;
}
