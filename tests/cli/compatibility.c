/* What version 1 stored still opens, and gives the same figures under the same ids and keys. */
#include "base/text.h"
#include "support/support.h"

#include <json-c/json.h>

#define V1 "tests/compatibility/v1"
/* See docs/upgrading.md. */
#define CORRECTED "option.rent.units option.rent.gpus option.rent.it_kw option.rent.facility_kw"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

static void expect_same_figure(const char *id, json_object *was, json_object *now) {
    cr_assert_not_null(now, "%s is gone", id);
    json_object_object_foreach(was, key, member) {
        cr_expect_eq(json_object_get_type(member) == json_type_string,
                     json_object_get_type(json_object_object_get(now, key)) == json_type_string, "%s: %s", id, key);
        cr_expect_not_null(json_object_object_get(now, key), "%s has lost '%s'", id, key);
    }
    if (text_among(id, CORRECTED))
        return;
    json_object *value = json_object_object_get(was, "value"), *got = json_object_object_get(now, "value");
    double want = json_object_get_double(value);
    if (json_object_is_type(value, json_type_string))
        cr_expect(json_object_equal(value, got), "%s", id);
    else
        cr_expect(fabs(json_object_get_double(got) - want) <= 1e-9 * fmax(1, fabs(want)), "%s", id);
}

Test(compatibility, version_1_opens_whole) {
    g_autoptr(Scratch) scratch = scratch_new();
    output_of(GPUBRIEF("build", V1, "--previous", V1 "/briefing.json", "-o", scratch->path));
    g_autoptr(json_object) was = json_object_from_file(V1 "/briefing.json");
    g_autoptr(json_object) now = json_object_from_file(scratch_path(scratch, "briefing.json"));
    json_object_object_foreach(was, key, member) {
        cr_expect_eq(json_object_get_type(json_object_object_get(now, key)), json_object_get_type(member), "%s", key);
    }
    cr_assert_gt(json_object_object_length(json_object_object_get(was, "figures")), 400);
    json_object_object_foreach(json_object_object_get(was, "figures"), id, figure) {
        expect_same_figure(id, figure, json_object_object_get(json_object_object_get(now, "figures"), id));
    }

    g_autofree char *text = pdf_text(scratch_path(scratch, "briefing.pdf"));
    expect_contains(text, "Three offers; the top speed is 327,680."); /* 256 x 4,096 / 3.2 */
    expect_contains(text, "We measured 328k tokens/s.");
    expect_contains(text, "The headline cost is unchanged");
    g_autofree char *chart = scratch_read(scratch, "charts/hourly.svg");
    expect_contains(chart, "rgb(53.33"); /* the red of #884400 */
}

Test(compatibility, a_template_may_use_every_name_of_version_1) {
    g_autofree char *listed = NULL;
    cr_assert(g_file_get_contents(V1 "/names.txt", &listed, NULL, NULL));
    g_auto(GStrv) names = g_strsplit_set(g_strstrip(listed), " \n", -1);
    g_autoptr(GString) template = g_string_new("<template version='1'><p>Still here.</p>\n");
    for (char **name = names; *name; name++)
        g_string_append_printf(template, "<p test='none'>{all.run.%s}</p>\n", *name);
    g_string_append(template, "</template>");
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "names.xml", template->str);
    output_of(GPUBRIEF("build", "inputs/examples/no-set-up", "--template", scratch_path(scratch, "names.xml"), "--only",
                       "pdf", "-o", scratch->path));
    cr_expect_gt(g_strv_length(names), 400);
}
