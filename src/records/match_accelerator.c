/* Tells which accelerators a name can mean, by its family (H100), form (SXM) and memory. */
#include "base/text.h"
#include "records/catalog.h"

#include <math.h>
#include <string.h>

enum { MOST_WORDS = 24, WORD_BYTES = 24 };

/* Vendors round one product's memory differently: a B200 is sold as 180 GB and as 192 GB. */
static const double NAMED_MEMORY_SLACK = 0.09;
/* A driver's figure also differs by GiB against GB. */
static const double MEASURED_MEMORY_SLACK = 0.15;

static const double MOST_GPU_GB = 300;

static const char NOISE[] = "nvidia amd intel google aws amazon tesla instinct gpu gpus tensor core accelerator card x";

typedef enum { FORM_NONE, FORM_SXM, FORM_OAM, FORM_PCIE, FORM_NVL } Form;

/* A name in lower-case words, without makers or counts: "8x NVIDIA H100-SXM5 80 GB" is h100, sxm5, 80gb. */
typedef struct {
    char words[MOST_WORDS][WORD_BYTES];
    guint count;
} Name;

static gsize digits_at(const char *text) {
    return strspn(text, "0123456789");
}

static gboolean is_number(const char *word) {
    return *word && !word[digits_at(word)];
}

/* Puts together what a space or a hyphen may have parted: "80 gb", "gaudi 3", "pci e", "h 100". */
static gboolean continues(const char *previous, const char *word) {
    if (is_number(previous))
        return text_among(word, "gb gib");
    if (text_is(previous, "pci"))
        return text_is(word, "e");
    return g_ascii_isdigit(*word) && text_among(previous, "gaudi trainium pro mi a b h l v gb gh");
}

static void add_word(Name *name, const char *text, gsize length) {
    char word[WORD_BYTES];
    g_strlcpy(word, text, MIN(length + 1, sizeof word));
    if (!*word || text_among(word, NOISE))
        return;
    if (name->count && continues(name->words[name->count - 1], word))
        g_strlcat(name->words[name->count - 1], word, WORD_BYTES);
    else if (name->count < MOST_WORDS)
        g_strlcpy(name->words[name->count++], word, WORD_BYTES);
}

/* Drops a count ("8xh100", "h100x8") and parts a family from its form ("h100sxm5") or its range ("tpuv4"). */
static void add_glued_word(Name *name, char *word) {
    gsize count = digits_at(word);
    if (count && word[count] == 'x')
        word += count + 1;
    if (g_str_has_prefix(word, "tpu") || g_str_has_prefix(word, "rtx")) {
        add_word(name, word, 3);
        word += 3;
    }
    if (text_is(word, "7x") && name->count && text_is(name->words[name->count - 1], "tpu")) {
        add_word(name, "v7x", 3);
        return;
    }
    char *times = strrchr(word, 'x');
    if (times && is_number(times + 1) && strlen(times + 1) <= 2 && (times == word || times - word > 1))
        *times = '\0';
    static const char *const forms[] = {"sxm", "pcie", "nvl"};
    for (guint i = 0; i < G_N_ELEMENTS(forms); i++) {
        char *form = strstr(word, forms[i]);
        if (form && form > word) {
            add_word(name, word, form - word);
            word = form;
        }
    }
    add_word(name, word, strlen(word));
}

static void read_name(const char *text, Name *name) {
    name->count = 0;
    while (*text) {
        char word[WORD_BYTES];
        gsize length = 0;
        for (; g_ascii_isalnum(*text); text++)
            if (length < sizeof word - 1)
                word[length++] = g_ascii_tolower(*text);
        word[length] = '\0';
        if (length)
            add_glued_word(name, word);
        else
            text++;
    }
}

static int word_index(const Name *name, const char *word) {
    for (guint i = 0; i < name->count; i++)
        if (text_is(name->words[i], word))
            return (int)i;
    return -1;
}

static gboolean same_words(const Name *a, const Name *b) {
    for (guint i = 0; i < a->count; i++)
        if (word_index(b, a->words[i]) < 0)
            return FALSE;
    return a->count == b->count;
}

static Form word_form(const char *word) {
    if (g_str_has_prefix(word, "sxm") || text_among(word, "hgx dgx"))
        return FORM_SXM;
    if (g_str_has_prefix(word, "pcie") || text_is(word, "pci"))
        return FORM_PCIE;
    return text_is(word, "nvl") ? FORM_NVL : text_is(word, "oam") ? FORM_OAM : FORM_NONE;
}

/* An NVL card is a PCIe card too, so NVL prevails; a name with two other forms settles nothing. */
static Form name_form(const Name *name) {
    if (word_index(name, "nvl") >= 0)
        return FORM_NVL;
    Form found = FORM_NONE;
    for (guint i = 0; i < name->count; i++) {
        Form form = word_form(name->words[i]);
        if (form != FORM_NONE && found != FORM_NONE && form != found)
            return FORM_NONE;
        found = form == FORM_NONE ? found : form;
    }
    return found;
}

/* "H200 NLV" must not pass for a plain H200. */
static gboolean misspells_form(const Name *name) {
    static const char *const forms[] = {"sxm", "pcie", "nvl"};
    for (guint i = 0; i < name->count && name_form(name) == FORM_NONE; i++) {
        g_autofree char *word = g_strndup(name->words[i], strcspn(name->words[i], "0123456789"));
        for (guint k = 0; k < G_N_ELEMENTS(forms); k++)
            if (strlen(word) == strlen(forms[k]) && text_distance(word, forms[k]) == 1)
                return TRUE;
    }
    return FALSE;
}

/* 0 if the name gives none. */
static double name_memory_gb(const Name *name) {
    for (guint i = 0; i < name->count; i++) {
        gsize digits = digits_at(name->words[i]);
        if (digits && text_among(name->words[i] + digits, "g gb gib"))
            return g_ascii_strtod(name->words[i], NULL);
    }
    return 0;
}

/* The first word with letters and then digits, or NULL. */
static const char *name_family(const Name *name) {
    for (guint i = 0; i < name->count; i++) {
        const char *word = name->words[i];
        if (g_ascii_isalpha(*word) && strpbrk(word, "0123456789") && word_form(word) == FORM_NONE &&
            !g_str_has_prefix(word, "hbm") && !g_str_has_prefix(word, "nvl"))
            return word;
    }
    return NULL;
}

static void read_own_name(const Record *accelerator, Name *name) {
    const char *text = record_text(accelerator, "name");
    read_name(text ? text : accelerator->id, name);
}

static gboolean goes_by(const Record *accelerator, const Name *wanted) {
    g_autoptr(GPtrArray) names = catalog_names(accelerator);
    for (guint i = 0; i < names->len; i++) {
        Name name;
        read_name(names->pdata[i], &name);
        if (same_words(wanted, &name))
            return TRUE;
    }
    return FALSE;
}

/* Some families share their name with other things: a Xeon's or an instance's "v4", a workstation's edition of a
 * server's card, a desktop with a rack's chip. */
static gboolean is_namesake(const Name *own, const Name *wanted) {
    if (text_is(name_family(own), "v4"))
        return word_index(wanted, "tpu") < 0;
    const char *others = word_index(own, "server") >= 0  ? "workstation ws wk max maxq"
                         : word_index(own, "nvl72") >= 0 ? "station"
                                                         : "";
    for (guint i = 0; i < wanted->count; i++)
        if (text_among(wanted->words[i], others))
            return TRUE;
    return FALSE;
}

static GPtrArray *of_family(const GPtrArray *accelerators, const Name *wanted) {
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < accelerators->len; i++) {
        Name own;
        read_own_name(accelerators->pdata[i], &own);
        if (word_index(wanted, name_family(&own)) >= 0 && !is_namesake(&own, wanted))
            g_ptr_array_add(found, accelerators->pdata[i]);
    }
    return found;
}

static Form own_form(const Record *accelerator) {
    Name own;
    read_own_name(accelerator, &own);
    return name_form(&own);
}

/* Whether one of its names says that it is a module on a baseboard, and so no card. */
static gboolean is_module(const Record *accelerator) {
    g_autoptr(GPtrArray) names = catalog_names(accelerator);
    for (guint i = 0; i < names->len; i++) {
        Name name;
        read_name(names->pdata[i], &name);
        if (name_form(&name) == FORM_OAM)
            return TRUE;
    }
    return FALSE;
}

static void keep_form(GPtrArray *found, Form form) {
    gboolean exists = FALSE;
    for (guint i = 0; i < found->len; i++)
        exists |= own_form(found->pdata[i]) == form;
    Form stand_in = exists ? form : form == FORM_PCIE ? FORM_NVL : FORM_NONE;
    for (guint i = found->len; i-- > 0;) {
        Form own = own_form(found->pdata[i]);
        if ((own != stand_in && (exists || own != FORM_NONE)) || (form == FORM_PCIE && is_module(found->pdata[i])))
            g_ptr_array_remove_index(found, i);
    }
}

static double memory_distance(const Record *accelerator, double memory_gb) {
    return fabs(log(record_number(accelerator, "memory_gb", memory_gb) / memory_gb));
}

/* Keeps those nearest to `memory_gb`; or, where none is within `slack`, all, and returns FALSE. */
static gboolean keep_memory(GPtrArray *found, double memory_gb, double slack) {
    double least = INFINITY;
    for (guint i = 0; i < found->len; i++)
        least = fmin(least, memory_distance(found->pdata[i], memory_gb));
    if (least > slack)
        return FALSE;
    for (guint i = found->len; i-- > 0;)
        if (memory_distance(found->pdata[i], memory_gb) > least)
            g_ptr_array_remove_index(found, i);
    return TRUE;
}

/* A name may give the memory of a whole server: "DGX H100 640GB". A size that one GPU could have is never taken so. */
static void keep_named_memory(GPtrArray *found, const Name *wanted) {
    double memory_gb = name_memory_gb(wanted);
    for (guint i = 1; i < wanted->count && memory_gb == 0; i++)
        if (is_number(wanted->words[i]))
            keep_memory(found, g_ascii_strtod(wanted->words[i], NULL), 0);
    if (memory_gb == 0 || keep_memory(found, memory_gb, NAMED_MEMORY_SLACK))
        return;
    gboolean is_server = memory_gb > MOST_GPU_GB || word_index(wanted, "dgx") >= 0 || word_index(wanted, "hgx") >= 0;
    static const double counts[] = {8, 4, 2, 72};
    for (guint i = 0; i < G_N_ELEMENTS(counts) && is_server; i++)
        if (keep_memory(found, memory_gb / counts[i], NAMED_MEMORY_SLACK / 2))
            return;
    g_ptr_array_set_size(found, 0);
}

/* Where one variant goes by a part of the name ("H200", "H100 80GB HBM3") the rest is only description. */
static void keep_known_part(GPtrArray *found, const Name *wanted) {
    for (guint i = 0; i < found->len && found->len > 1; i++) {
        g_autoptr(GPtrArray) aliases = record_list(found->pdata[i], "aliases");
        for (guint k = 0; k < aliases->len; k++) {
            Name alias;
            read_name(((Fact *)aliases->pdata[k])->value.text, &alias);
            guint held = 0;
            while (held < alias.count && word_index(wanted, alias.words[held]) >= 0)
                held++;
            if (held && held == alias.count) {
                found->pdata[0] = found->pdata[i];
                g_ptr_array_set_size(found, 1);
                return;
            }
        }
    }
}

static GPtrArray *named_outright(const GPtrArray *accelerators, const char *text, const Name *wanted) {
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < accelerators->len && !found->len; i++)
        if (g_ascii_strcasecmp(((Record *)accelerators->pdata[i])->id, text) == 0)
            g_ptr_array_add(found, accelerators->pdata[i]);
    for (guint i = 0; i < accelerators->len && !found->len && wanted->count; i++)
        if (goes_by(accelerators->pdata[i], wanted))
            g_ptr_array_add(found, accelerators->pdata[i]);
    return found;
}

double catalog_named_memory_gb(const char *name) {
    Name read;
    read_name(name, &read);
    return name_memory_gb(&read) <= MOST_GPU_GB && word_index(&read, "gh200") < 0 ? name_memory_gb(&read) : 0;
}

GPtrArray *catalog_match_accelerator(const GPtrArray *accelerators, const char *name, double memory_gb) {
    Name wanted;
    read_name(name ? name : "", &wanted);
    g_autoptr(GPtrArray) outright = named_outright(accelerators, name ? name : "", &wanted);
    gboolean is_slice = word_index(&wanted, "mig") >= 0;
    if (outright->len || is_slice || misspells_form(&wanted))
        return g_steal_pointer(&outright);
    GPtrArray *found = of_family(accelerators, &wanted);
    if (name_form(&wanted) != FORM_NONE)
        keep_form(found, name_form(&wanted));
    keep_named_memory(found, &wanted);
    if (memory_gb > 0)
        keep_memory(found, memory_gb, MEASURED_MEMORY_SLACK);
    keep_known_part(found, &wanted);
    return found;
}
