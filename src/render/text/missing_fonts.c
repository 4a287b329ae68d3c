/* Says which font to install for characters that no font has. */
#include "base/text.h"
#include "render/text/shaping.h"

static const struct {
    GUnicodeScript script;
    const char *characters, *package;
} remedies[] = {
    {G_UNICODE_SCRIPT_HAN, "Chinese or Japanese characters", "fonts-noto-cjk"},
    {G_UNICODE_SCRIPT_HIRAGANA, "Chinese or Japanese characters", "fonts-noto-cjk"},
    {G_UNICODE_SCRIPT_KATAKANA, "Chinese or Japanese characters", "fonts-noto-cjk"},
    {G_UNICODE_SCRIPT_BOPOMOFO, "Chinese or Japanese characters", "fonts-noto-cjk"},
    {G_UNICODE_SCRIPT_HANGUL, "Korean characters", "fonts-noto-cjk"},
    {G_UNICODE_SCRIPT_ARABIC, "Arabic characters", "fonts-noto-core"},
    {G_UNICODE_SCRIPT_HEBREW, "Hebrew characters", "fonts-noto-core"},
    {G_UNICODE_SCRIPT_DEVANAGARI, "Devanagari characters", "fonts-noto-core"},
    {G_UNICODE_SCRIPT_THAI, "Thai characters", "fonts-noto-core"},
    {G_UNICODE_SCRIPT_COMMON, "symbols or emoji", "fonts-symbola"},
};

static void report_missing(gunichar character, Findings *findings) {
    GUnicodeScript script = g_unichar_get_script(character);
    if (script == G_UNICODE_SCRIPT_COMMON && character < 0x10000 && g_unichar_iswide(character) && character >= 0x3000)
        script = G_UNICODE_SCRIPT_HAN;
    char code[5] = {0};
    hb_tag_to_string(g_unicode_script_to_iso15924(script), code);
    const char *characters = text_intern("characters (of the script %s)", code), *package = "fonts-noto-core";
    for (guint i = 0; i < G_N_ELEMENTS(remedies); i++)
        if (remedies[i].script == script) {
            characters = remedies[i].characters;
            package = remedies[i].package;
        }
    g_autofree char *message = g_strdup_printf("No installed font has some %s in this briefing, so they print as "
                                               "boxes. Install the package %s and build again.",
                                               characters, package);
    for (guint i = 0; i < findings->len; i++)
        if (text_is(((const Finding *)findings->pdata[i])->message, message))
            return;
    findings_add(findings, "missing-font", SEVERITY_WARNING, "briefing", (Place){0}, "%s", message);
}

void typesetter_check(Typesetter *typesetter, const char *text, Findings *findings) {
    if (!text || g_str_is_ascii(text))
        return;
    const Shaped *shaped = shaped_get(typesetter, &(StyledText){.text = text}, 1);
    for (guint i = 0; i < shaped->clusters->len; i++) {
        const Cluster *cluster = &g_array_index(shaped->clusters, Cluster, i);
        for (guint n = 0; n < cluster->glyph_count; n++)
            if (g_array_index(shaped->glyphs, ShapedGlyph, cluster->first_glyph + n).id == 0)
                report_missing(g_utf8_get_char(shaped->text + cluster->start), findings);
    }
}
