/* Pango parts text by font, script and direction, and HarfBuzz gives each stretch its glyphs. */
#include "render/text/shaping.h"

#include "base/text.h"
#include "render/text/direction.h"

#include <string.h>

/* Text of one style, face, script and direction. */
typedef struct {
    guint start, length, part;
    const Face *face;
    hb_script_t script;
    guint8 level;
} Stretch;

/* Latin text takes all of these, and other scripts, whose letters must join, only the first. */
static const hb_feature_t features[] = {
    {HB_TAG('t', 'n', 'u', 'm'), 1, 0, HB_FEATURE_GLOBAL_END},
    {HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END},
    {HB_TAG('c', 'a', 'l', 't'), 0, 0, HB_FEATURE_GLOBAL_END},
};

static guint style_index(TextStyle style) {
    return (style.bold ? STYLE_BOLD : 0) | (style.italic ? STYLE_ITALIC : 0);
}

/* Adds the cluster whose glyphs are `first` up to `last` of the buffer, and whose text ends at `end`. */
static void add_cluster(Shaped *shaped, hb_buffer_t *buffer, const Stretch *stretch, guint first, guint last,
                        guint end) {
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, NULL);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    Cluster cluster = {.face = stretch->face,
                       .start = infos[first].cluster,
                       .length = end - infos[first].cluster,
                       .first_glyph = shaped->glyphs->len,
                       .part = stretch->part,
                       .level = stretch->level};
    gunichar character = g_utf8_get_char(shaped->text + cluster.start);
    cluster.new_line = character == '\n' || character == 0x2028 || character == 0x2029;
    cluster.space = character == ' ' || cluster.new_line;
    for (guint i = first; i < last && !cluster.new_line; i++) {
        hb_glyph_position_t position = positions[i];
        /* The box for a missing accent stands beside its neighbours, not on them. */
        if (infos[i].codepoint == 0)
            position = (hb_glyph_position_t){.x_advance = hb_font_get_glyph_h_advance(stretch->face->font, 0)};
        ShapedGlyph glyph = {infos[i].codepoint, cluster.advance + position.x_offset / stretch->face->em,
                             -position.y_offset / stretch->face->em};
        g_array_append_val(shaped->glyphs, glyph);
        cluster.advance += position.x_advance / stretch->face->em;
        cluster.glyph_count++;
    }
    g_array_append_val(shaped->clusters, cluster);
}

static void shape_stretch(Shaped *shaped, hb_buffer_t *buffer, guint text_length, const Stretch *stretch) {
    gboolean backwards = stretch->level % 2;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf8(buffer, shaped->text, text_length, stretch->start, stretch->length);
    hb_buffer_set_direction(buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, stretch->script);
    hb_buffer_set_language(buffer, hb_language_from_string("en", -1));
    gboolean latin = stretch->script == HB_SCRIPT_LATIN || stretch->script == HB_SCRIPT_COMMON;
    hb_shape(stretch->face->font, buffer, features, latin ? G_N_ELEMENTS(features) : 1);
    if (backwards)
        hb_buffer_reverse_clusters(buffer);
    guint count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    for (guint first = 0, last = 0; first < count; first = last) {
        while (last < count && infos[last].cluster == infos[first].cluster)
            last++;
        add_cluster(shaped, buffer, stretch, first, last,
                    last < count ? infos[last].cluster : stretch->start + stretch->length);
    }
}

/* Whether the text is Latin and all in this face, and so needs no search for fonts or directions. */
static gboolean is_simple(const char *text, guint length, const Face *face) {
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean latin = character < 0x250 || (character >= 0x2010 && character <= 0x2027) ||
                         (character >= 0x2070 && character < 0x2300);
        hb_codepoint_t glyph = 0;
        if (character != '\n' && !(latin && hb_font_get_nominal_glyph(face->font, character, &glyph)))
            return FALSE;
    }
    return TRUE;
}

static void add_attribute(PangoAttrList *list, PangoAttribute *attribute, const Stretch *stretch) {
    attribute->start_index = stretch->start;
    attribute->end_index = stretch->start + stretch->length;
    pango_attr_list_insert(list, attribute);
}

static void shape_mixed(Typesetter *typesetter, Shaped *shaped, const StyledText *parts, const Stretch *wholes,
                        guint count) {
    guint length = strlen(shaped->text);
    PangoAttrList *attributes = pango_attr_list_new();
    for (guint i = 0; i < count; i++) {
        if (parts[i].style.bold)
            add_attribute(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD), &wholes[i]);
        if (parts[i].style.italic)
            add_attribute(attributes, pango_attr_style_new(PANGO_STYLE_ITALIC), &wholes[i]);
    }
    g_autofree char *masked = direction_mask_digits(shaped->text);
    GList *items =
        pango_itemize_with_base_dir(typesetter->context, PANGO_DIRECTION_LTR, masked, 0, length, attributes, NULL);
    guint part = 0;
    for (const GList *link = items; link; link = link->next) {
        const PangoItem *item = link->data;
        const Face *face = typesetter_face(typesetter, item->analysis.font);
        hb_script_t script = hb_script_from_iso15924_tag(g_unicode_script_to_iso15924(item->analysis.script));
        for (guint start = item->offset, end = start + item->length; start < end;) {
            while (wholes[part].start + wholes[part].length <= start)
                part++;
            guint stop = MIN(end, wholes[part].start + wholes[part].length);
            Stretch stretch = {start,  stop - start,        part, face ? face : wholes[part].face,
                               script, item->analysis.level};
            shape_stretch(shaped, typesetter->buffer, length, &stretch);
            start = stop;
        }
    }
    g_list_free_full(items, (GDestroyNotify)pango_item_free);
    pango_attr_list_unref(attributes);
}

static Shaped *shaped_new(Typesetter *typesetter, const StyledText *parts, guint count) {
    GString *text = g_string_new(NULL);
    g_autofree Stretch *wholes = g_new(Stretch, count);
    gboolean simple = TRUE;
    for (guint i = 0; i < count; i++) {
        g_autofree char *mended = text_for_document(parts[i].text ? parts[i].text : "");
        wholes[i] = (Stretch){text->len,
                              strlen(mended),
                              i,
                              typesetter_first_face(typesetter, style_index(parts[i].style)),
                              HB_SCRIPT_LATIN,
                              0};
        simple = simple && is_simple(mended, wholes[i].length, wholes[i].face);
        g_string_append(text, mended);
    }
    guint length = text->len;
    Shaped *shaped = g_new0(Shaped, 1);
    shaped->text = g_string_free(text, FALSE);
    shaped->clusters = g_array_sized_new(FALSE, FALSE, sizeof(Cluster), length);
    shaped->glyphs = g_array_sized_new(FALSE, FALSE, sizeof(ShapedGlyph), length);
    if (!simple)
        shape_mixed(typesetter, shaped, parts, wholes, count);
    for (guint i = 0; simple && i < count; i++)
        shape_stretch(shaped, typesetter->buffer, length, &wholes[i]);
    return shaped;
}

Shaped *shaped_get(Typesetter *typesetter, const StyledText *parts, guint count) {
    g_autoptr(GString) key = g_string_sized_new(64);
    for (guint i = 0; i < count; i++) {
        const char *text = parts[i].text ? parts[i].text : "";
        g_string_append_c(key, 'a' + style_index(parts[i].style));
        for (gsize length = strlen(text); length > 0; length /= 10)
            g_string_append_c(key, '0' + length % 10);
        g_string_append(g_string_append_c(key, ':'), text);
    }
    Shaped *shaped = g_hash_table_lookup(typesetter->shaped, key->str);
    if (!shaped) {
        shaped = shaped_new(typesetter, parts, count);
        g_hash_table_insert(typesetter->shaped, g_strdup(key->str), shaped);
    }
    return shaped;
}

/* "31 January" and "8 GPUs" stay whole: a number of one or two digits, a space and a capital. */
static gboolean follows_small_number(const char *text, const char *at) {
    if (at == text || at[-1] != ' ' || !g_ascii_isupper(*at))
        return FALSE;
    const char *start = at - 1;
    while (start > text && g_ascii_isdigit(start[-1]))
        start--;
    gssize digits = at - 1 - start;
    return digits >= 1 && digits <= 2 && (start == text || start[-1] == ' ');
}

void shaped_find_breaks(Shaped *shaped) {
    if (shaped->has_breaks)
        return;
    shaped->has_breaks = TRUE;
    guint count = g_utf8_strlen(shaped->text, -1) + 1;
    g_autofree PangoLogAttr *attributes = g_new0(PangoLogAttr, count);
    pango_default_break(shaped->text, -1, NULL, attributes, count);
    const char *at = shaped->text;
    for (guint i = 0, character = 0; i < shaped->clusters->len; i++) {
        Cluster *cluster = &g_array_index(shaped->clusters, Cluster, i);
        for (; at < shaped->text + cluster->start; at = g_utf8_next_char(at))
            character++;
        /* "GB/s" and "n/a" stay whole, while a path may break after a folder. */
        gboolean short_tail = i > 0 && at[-1] == '/' && strcspn(at, " \n,.;)") <= 3;
        /* So do "1-year" and "36-month". */
        gboolean counted = at - shaped->text >= 2 && at[-1] == '-' && g_ascii_isdigit(at[-2]) && g_ascii_islower(*at);
        cluster->may_start_line =
            attributes[character].is_line_break && !short_tail && !counted && !follows_small_number(shaped->text, at);
    }
}
