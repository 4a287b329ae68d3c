#include "cli/headlines.h"

#include "base/text.h"
#include "cli/terminal.h"
#include "document/template/template.h"

static void print_prose(const char *indent, const Prose *prose) {
    g_autofree char *text = prose_text(prose);
    g_autofree char *line = text_for_terminal(text, FALSE);
    if (*line)
        terminal_out("%s%s\n", indent, line);
}

void headlines_print(const Ledger *ledger) {
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Document) document = template_render_console(ledger, problems);
    if (!document)
        terminal_fail(problems);
    for (guint i = 0; document && i < document->blocks->len; i++) {
        const Block *block = document->blocks->pdata[i];
        if (block->kind == BLOCK_HEADING)
            terminal_out("\n%s\n", block->title);
        print_prose("", block->text);
        for (guint k = 0; k < block->items->len; k++)
            print_prose(block->section ? "  " : "", block->items->pdata[k]);
    }
    if (ledger->findings->len)
        terminal_out("\nFindings\n");
    terminal_findings(ledger->findings);
}
