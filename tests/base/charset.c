#include "base/charset.h"
#include "support/support.h"

#define DECODE(bytes) charset_decode(bytes, sizeof(bytes) - 1, NULL)

Test(charset, every_encoding_gives_the_same_text) {
    char *decoded[] = {DECODE("Vendors Mü €5"), DECODE("\xef\xbb\xbfVendors Mü €5"), DECODE("Vendors M\xfc \x80\x35"),
                       DECODE("\xff\xfeV\0e\0n\0d\0o\0r\0s\0 \0M\0\xfc\0 \0\xac\x20\x35\0"),
                       DECODE("\0V\0e\0n\0d\0o\0r\0s\0 \0M\0\xfc\0 \x20\xac\0\x35")};
    for (guint i = 0; i < G_N_ELEMENTS(decoded); i++) {
        cr_expect_str_eq(decoded[i], "Vendors Mü €5", "encoding %u", i);
        g_free(decoded[i]);
    }
    cr_expect_null(DECODE("\x7f\x45LF\2\1\1\0\0\0\0\0\0\0\0\0"));
}

Test(charset, tells_code_pages_apart) {
    static const char *const cases[][2] = {
        {"WINDOWS-1252", "GPU,Price\nH100,£2.35\n"},
        {"WINDOWS-1252", "GPU,Price\nH100,¥235\n"},
        {"WINDOWS-1252", "BF16¹,1979\nFP8²,3958\n"},
        {"WINDOWS-1252", "Item,Qty\n8×H100 server – Müller,3\u00a0383\n"},
        {"WINDOWS-1251", "Поставщик;GPU;Цена за час\nОблако Север;H100;235\n"},
        {"SHIFT_JIS", "品名,数量,単価\nGPUサーバー H100 お見積り,2,35000000\n"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        gsize length = 0;
        g_autofree char *bytes = g_convert(cases[i][1], -1, cases[i][0], "UTF-8", NULL, &length, NULL);
        g_autofree char *text = charset_decode(bytes, length, NULL);
        cr_expect_str_eq(text, cases[i][1]);
    }
}

Test(charset, a_broken_character_does_not_spoil_the_rest) {
    g_autofree char *text = DECODE("Müller,€2.35\nMüller,€3.35\ncaf\xe9\n");
    cr_expect_str_eq(text, "Müller,€2.35\nMüller,€3.35\ncaf\xEF\xBF\xBD\n");
}

Test(charset, a_character_may_come_in_pieces) {
    g_autoptr(Decoder) decoder = decoder_new("UTF-16LE");
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 8; i++)
        decoder_append(decoder, &"\xFF\xFE\x3D\xD8\x80\xDEz\0"[i], 1, text);
    cr_expect_str_eq(text->str, "🚀z");
}
