#include "base/charset.h"

#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <unicode/ucsdet.h>

#define WESTERN "windows-1252"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define REPLACEMENT "\xEF\xBF\xBD"

enum { SAMPLE_BYTES = 16 * 1024, LONGEST_CHARACTER = 4, ESCAPE = 0x1B };
enum { CONFIDENCE_SURE = 100, CONFIDENCE_LEAST = 30 };

struct Decoder {
    GIConv converter;
    GString *held; /* the start of a character whose end is still to come */
    gsize unit;    /* how far to go past a broken character */
    gboolean started;
};

/* ICU ranks character sets by their letters, of which a table has few: it takes the yen sign of a short one for a
 * Slovak letter. So short of being sure, it must prefer another set clearly to UTF-8 and to Excel's usual code page. */
static const char *likeliest(const UCharsetMatch **matches, int count, gboolean starts_as_utf8) {
    UErrorCode status = U_ZERO_ERROR;
    int best = count ? ucsdet_getConfidence(matches[0], &status) : 0, western = 0;
    for (int i = 0; i < count; i++) {
        starts_as_utf8 |= text_is(ucsdet_getName(matches[i], &status), CHARSET_UTF8);
        if (text_among(ucsdet_getName(matches[i], &status), "ISO-8859-1 " WESTERN))
            western = ucsdet_getConfidence(matches[i], &status);
    }
    if (best < CONFIDENCE_SURE && starts_as_utf8)
        return CHARSET_UTF8;
    gboolean is_clear = best == CONFIDENCE_SURE || (best >= CONFIDENCE_LEAST && best > 2 * western);
    const char *first = is_clear ? ucsdet_getName(matches[0], &status) : WESTERN;
    return charset_is_known(first) ? first : WESTERN;
}

const char *charset_detect(const char *bytes, gsize length) {
    const char *odd = bytes;
    if (g_utf8_validate_len(bytes, length, &odd))
        return intern(CHARSET_UTF8);
    const char *sample = odd - MIN(odd - bytes, SAMPLE_BYTES / 4), *high = bytes;
    while (high < odd && (guchar)*high < 0x80)
        high++;
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&status);
    ucsdet_setText(detector, sample, (int)MIN(bytes + length - sample, SAMPLE_BYTES), &status);
    int count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &status);
    const char *charset = intern(likeliest(matches, matches ? count : 0, high < odd));
    ucsdet_close(detector);
    return charset;
}

static gboolean is_open(GIConv converter) {
    return (gintptr)converter != -1;
}

gboolean charset_is_known(const char *charset) {
    GIConv converter = g_iconv_open(CHARSET_UTF8, charset);
    if (is_open(converter))
        g_iconv_close(converter);
    return *charset && is_open(converter);
}

gboolean charset_is_legacy(const char *charset) {
    return charset && g_ascii_strncasecmp(charset, "UTF", 3) != 0;
}

gboolean charset_is_binary(const char *bytes, gsize length) {
    gsize controls = 0, others = 0;
    for (gsize i = 0; i < MIN(length, SAMPLE_BYTES); i++) {
        guchar byte = bytes[i];
        gboolean starts_nuls = byte == 0 && i > 0 && bytes[i - 1] != 0;
        controls += starts_nuls || (byte != 0 && byte < ' ' && byte != ESCAPE && (byte < '\a' || byte > '\r'));
        others += byte != 0;
    }
    return length > 0 && (others == 0 || controls * 25 > others);
}

Decoder *decoder_new(const char *charset) {
    Decoder *decoder = g_new(Decoder, 1);
    *decoder = (Decoder){g_iconv_open(CHARSET_UTF8, charset), g_string_new(NULL), strstr(charset, "16") ? 2 : 1};
    g_assert(is_open(decoder->converter));
    return decoder;
}

void decoder_append(Decoder *decoder, const char *bytes, gsize length, GString *text) {
    GString *held = g_string_append_len(decoder->held, bytes, (gssize)length);
    char *from = held->str;
    gsize left = held->len, start = text->len;
    for (int error = 0; left > 0 && error != EINVAL;) {
        char block[SAMPLE_BYTES], *to = block;
        gsize room = sizeof block;
        error = g_iconv(decoder->converter, &from, &left, &to, &room) == (gsize)-1 ? errno : 0;
        g_string_append_len(text, block, to - block);
        if (error == EILSEQ) {
            g_string_append(text, REPLACEMENT);
            from += MIN(left, decoder->unit);
            left -= MIN(left, decoder->unit);
        }
    }
    g_string_erase(held, 0, from - held->str);
    if (!decoder->started && g_str_has_prefix(text->str + start, BYTE_ORDER_MARK))
        g_string_erase(text, (gssize)start, strlen(BYTE_ORDER_MARK));
    decoder->started |= text->len > start;
}

void decoder_free(Decoder *decoder) {
    g_iconv_close(decoder->converter);
    g_string_free(decoder->held, TRUE);
    g_free(decoder);
}

char *charset_decode(const char *bytes, gsize length, const char *charset) {
    g_autoptr(Decoder) decoder = decoder_new(charset ? charset : charset_detect(bytes, length));
    g_autoptr(GString) text = g_string_sized_new(length);
    for (gsize done = 0; done < length; done += SAMPLE_BYTES) {
        decoder_append(decoder, bytes + done, MIN(length - done, SAMPLE_BYTES), text);
        if (done == 0 && charset_is_binary(text->str, text->len))
            return NULL;
    }
    g_string_append(text, decoder->held->len > 0 ? REPLACEMENT : "");
    char *to = text->str + strlen(text->str);
    for (const char *from = to; from < text->str + text->len; from++)
        if (*from)
            *to++ = *from;
    *to = '\0';
    return g_utf8_validate(text->str, -1, NULL) ? g_string_free(g_steal_pointer(&text), FALSE)
                                                : g_utf8_make_valid(text->str, -1);
}
