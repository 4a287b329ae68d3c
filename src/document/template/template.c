/* Compiles the chosen template and writes the document. */
#include "document/template/writer.h"

#include "base/text.h"

static Document *begin_document(const Ledger *ledger) {
    const Entity *briefing = ledger_entity(ledger, "briefing");
    const char *title = entity_text(briefing, "title");
    Document *document = document_new();
    document->title = title ? title : "GPU briefing";
    document->organisation = entity_text(briefing, "organisation");
    document->confidentiality = entity_text(briefing, "confidentiality");
    document->letter = text_is(entity_text(briefing, "paper"), "letter");
    document->date = ledger->date;
    return document;
}

typedef enum { FOR_PAGES, FOR_PAGES_WITH_NO_CHARTS, FOR_CONSOLE } Purpose;

static Document *write_document(const Template *template, const Ledger *ledger, Purpose purpose, Problems *problems) {
    guint before = problems->len;
    g_autoptr(Document) document = begin_document(ledger);
    g_autoptr(Index) index = index_new(ledger);
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(Named));
    if (purpose == FOR_PAGES_WITH_NO_CHARTS)
        g_array_append_vals(names, &(Named){intern("no_charts"), item_text("yes")}, 1);
    g_autoptr(GHashTable) said = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) chart_ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) sections = g_string_new(NULL);
    Writer writer = {template, {index, .names = names}, document, problems, said, chart_ids, placed, sections};
    write_blocks(&writer, template->root);
    if (index_is_exhausted(index))
        problems_add(problems, writer.at,
                     "The template makes too much by this line. Give its repeats a 'limit', or nest fewer of them.");
    else if (purpose != FOR_CONSOLE)
        check_notes_placed(&writer);
    return problems->len > before ? NULL : g_steal_pointer(&document);
}

static gboolean has_chart(const Document *document) {
    for (guint i = 0; i < document->blocks->len; i++)
        if (((const Block *)document->blocks->pdata[i])->kind == BLOCK_CHART)
            return TRUE;
    return FALSE;
}

/* A document that comes out with no chart is written again, with `no_charts` set, so that it can draw a plainer one. */
Document *template_render(const TemplateChoice *choice, const Ledger *ledger, Problems *problems) {
    guint before = problems->len;
    g_autoptr(Template) template = template_compile(choice, problems);
    if (template)
        template_check_names(template, ledger, problems);
    if (!template || problems->len > before)
        return NULL;
    g_autoptr(Document) document = write_document(template, ledger, FOR_PAGES, problems);
    return document && !has_chart(document) ? write_document(template, ledger, FOR_PAGES_WITH_NO_CHARTS, problems)
                                            : g_steal_pointer(&document);
}

Document *template_render_console(const Ledger *ledger, Problems *problems) {
    g_autoptr(Template) template = template_compile(&(TemplateChoice){"console", .for_console = TRUE}, problems);
    return template ? write_document(template, ledger, FOR_CONSOLE, problems) : NULL;
}
