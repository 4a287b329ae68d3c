#include "base/text.h"
#include "base/json.h"
#include "base/problems.h"
#include "support/support.h"

Test(text, control_characters_are_made_visible) {
    g_autofree char *shown = text_for_terminal("a\033[2Jb\xc2\x9b\xff\n", FALSE);
    cr_expect_str_eq(shown, "a\\x1b[2Jb\\x9b\\xff\\x0a");
}

Test(text, ids_and_suggestions) {
    g_autofree char *slug = text_slug("Müller GmbH / ../H100");
    cr_expect_str_eq(slug, "muller-gmbh-h100");
    cr_expect_not(text_is_id("a.b"));
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_ptr_array_add(keys, "prepay");
    g_ptr_array_add(keys, "price");
    g_autofree char *near = text_suggest("pirce", keys);
    g_autofree char *far = text_suggest("colour", keys);
    cr_expect_str_eq(near, "Did you mean 'price'?");
    cr_expect_str_eq(far, "Use one of: prepay, price.");
}

Test(problems, show_the_line_with_a_caret_once) {
    g_autoptr(Problems) problems = problems_new();
    for (int twice = 0; twice < 2; twice++)
        problems_add(problems, (Place){intern("b.yaml"), 2, 7}, "Not %s.", "so");
    problems_quote(problems, "b.yaml", "a: 1\ngpus: 0\n");
    g_autofree char *text = problems_describe(problems);
    cr_expect_str_eq(text, "b.yaml:2: error: Not so.\n    gpus: 0\n          ^\n");
}

Test(json, escapes_text_and_never_writes_nan) {
    JsonWriter json = json_begin(0);
    json_open(&json, NULL, '{');
    json_text(&json, "a", "\"\\\n\xc2\x9b");
    json_number(&json, "b", NAN);
    json_place(&json, "c", (Place){"q.xlsx", 4, 28, .sheet = "Quotes"});
    json_close(&json, '}');
    g_autofree char *text = json_finish(&json);
    cr_expect_str_eq(text, "{\"a\": \"\\\"\\\\\\u000a\\u009b\", \"b\": null, \"c\": {\"file\": \"q.xlsx\", \"sheet\": "
                           "\"Quotes\", \"cell\": \"AB4\"}}\n");
}
