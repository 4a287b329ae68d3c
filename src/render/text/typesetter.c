/* Finds fonts, and owns them and all that has been shaped with them. */
#include "render/text/shaping.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-font.h>
#include <pango/pangofc-fontmap.h>

/* Fonts are loaded at this one size and scaled, since each further size would search the installed fonts again. */
#define LOADED_SIZE 64.0

/* Colour and bitmap fonts cannot be embedded in the PDF. */
static const char rejections[] = "<fontconfig><selectfont><rejectfont>"
                                 "<pattern><patelt name='color'><bool>true</bool></patelt></pattern>"
                                 "<pattern><patelt name='outline'><bool>false</bool></patelt></pattern>"
                                 "</rejectfont></selectfont></fontconfig>";

static PangoFontMap *font_map_new(void) {
    FcConfig *config = FcInitLoadConfig();
    if (!config)
        return NULL;
    FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)rejections, FcFalse);
    /* As the current one, it also spares Pango and Cairo from reading the configuration again. */
    const FcFontSet *fonts = FcConfigSetCurrent(config) ? FcConfigGetFonts(config, FcSetSystem) : NULL;
    PangoFontMap *map = fonts && fonts->nfont > 0 ? pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT) : NULL;
    if (map)
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    FcConfigDestroy(config);
    return map;
}

cairo_font_options_t *unhinted_options_new(void) {
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    return options;
}

static PangoContext *context_new(PangoFontMap *map, const PangoFontDescription *description) {
    PangoContext *context = pango_font_map_create_context(map);
    cairo_font_options_t *options = unhinted_options_new();
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_language(context, pango_language_from_string("en"));
    pango_context_set_font_description(context, description);
    return context;
}

static void shaped_free(Shaped *shaped) {
    g_free(shaped->text);
    g_array_unref(shaped->clusters);
    g_array_unref(shaped->glyphs);
    g_free(shaped);
}

Typesetter *typesetter_new(const char *family, Problems *problems) {
    g_autoptr(Typesetter) typesetter = g_new0(Typesetter, 1);
    typesetter->faces = g_hash_table_new_full(NULL, NULL, g_object_unref, g_free);
    typesetter->shaped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)shaped_free);
    typesetter->buffer = hb_buffer_create();
    typesetter->description = pango_font_description_new();
    g_autofree char *families = g_strconcat(family && *family ? family : "Lato", ",Lato,DejaVu Sans,sans-serif", NULL);
    pango_font_description_set_family(typesetter->description, families);
    pango_font_description_set_absolute_size(typesetter->description, LOADED_SIZE * PANGO_SCALE);
    typesetter->map = font_map_new();
    if (typesetter->map) {
        typesetter->context = context_new(typesetter->map, typesetter->description);
        if (typesetter_first_face(typesetter, 0))
            return g_steal_pointer(&typesetter);
    }
    problems_add(problems, (Place){0},
                 "No fonts are installed, so the PDF and the charts cannot be drawn. Install the packages fonts-lato "
                 "and fonts-dejavu-core, then build again.");
    return NULL;
}

void typesetter_free(Typesetter *typesetter) {
    g_hash_table_unref(typesetter->shaped);
    g_hash_table_unref(typesetter->faces);
    hb_buffer_destroy(typesetter->buffer);
    pango_font_description_free(typesetter->description);
    g_clear_object(&typesetter->context);
    g_clear_object(&typesetter->map);
    g_free(typesetter);
}

static gboolean pattern_says(FcPattern *pattern, const char *property) {
    FcBool truth = FcFalse;
    return FcPatternGetBool(pattern, property, 0, &truth) == FcResultMatch && truth;
}

const Face *typesetter_face(Typesetter *typesetter, PangoFont *font) {
    Face *face = font ? g_hash_table_lookup(typesetter->faces, font) : NULL;
    if (face || !font)
        return face;
    cairo_scaled_font_t *scaled = pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font));
    if (!scaled || cairo_scaled_font_status(scaled) != CAIRO_STATUS_SUCCESS)
        return NULL;
    face = g_new0(Face, 1);
    face->font = pango_font_get_hb_font(font);
    face->em = LOADED_SIZE * PANGO_SCALE;
    face->cairo_face = cairo_scaled_font_get_font_face(scaled);
    cairo_scaled_font_get_font_matrix(scaled, &face->slant);
    cairo_matrix_scale(&face->slant, 1 / LOADED_SIZE, 1 / LOADED_SIZE);
    hb_blob_t *axes = hb_face_reference_table(hb_font_get_face(face->font), HB_TAG('f', 'v', 'a', 'r'));
    face->altered = hb_blob_get_length(axes) > 0 || face->slant.xy != 0 ||
                    pattern_says(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), FC_EMBOLDEN);
    hb_blob_destroy(axes);
    g_hash_table_insert(typesetter->faces, g_object_ref(font), face);
    return face;
}

const Face *typesetter_first_face(Typesetter *typesetter, guint style) {
    if (!typesetter->first_faces[style]) {
        PangoFontDescription *description = pango_font_description_copy_static(typesetter->description);
        pango_font_description_set_weight(description, style & STYLE_BOLD ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
        pango_font_description_set_style(description, style & STYLE_ITALIC ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
        g_autoptr(PangoFont) font = pango_context_load_font(typesetter->context, description);
        pango_font_description_free(description);
        const Face *face = typesetter_face(typesetter, font);
        typesetter->first_faces[style] = face ? face : typesetter->first_faces[0];
    }
    return typesetter->first_faces[style];
}
