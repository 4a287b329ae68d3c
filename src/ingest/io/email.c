#include "ingest/io/email.h"

#include "base/charset.h"
#include "base/limits.h"
#include "base/text.h"

#include <gmime/gmime.h>
#include <string.h>

static void unref_object(void *variable) {
    g_clear_object((GObject **)variable);
}

/* In place of g_autoptr, which Debian 12's GMime does not provide for. */
#define OWNED __attribute__((cleanup(unref_object)))

/* The header fields that GMime parses into an object for each address or parameter. */
#define LIST_FIELDS "from sender reply-to to cc bcc content-type content-disposition"

enum { LONGEST_FIELD_NAME = 998, BYTES_IN_AN_ADDRESS = 4 };

/* Any line that could be a boundary or a header field counts, since only parsing would tell. */
gboolean email_is_too_large(const char *bytes, gsize length) {
    gsize weight = 0;
    gboolean is_list = FALSE;
    for (const char *at = bytes, *end = bytes + length, *next; at < end && weight <= LIMIT_EMAIL_WEIGHT; at = next) {
        next = memchr(at, '\n', end - at);
        next = next ? next + 1 : end;
        const char *colon = memchr(at, ':', MIN(next - at, LONGEST_FIELD_NAME));
        if (*at != ' ' && *at != '\t') {
            g_autofree char *name = colon ? g_strchomp(g_ascii_strdown(at, colon - at)) : NULL;
            is_list = text_among(name, LIST_FIELDS);
            weight += (name && !strchr(name, ' ')) || (next - at > 2 && at[0] == '-' && at[1] == '-');
        }
        weight += is_list ? (next - at) / BYTES_IN_AN_ADDRESS : 0;
    }
    return weight > LIMIT_EMAIL_WEIGHT;
}

static GMimeMessage *parse(const char *bytes, gsize length) {
    if (email_is_too_large(bytes, length))
        return NULL;
    static gsize started;
    if (g_once_init_enter(&started)) {
        g_mime_init();
        g_once_init_leave(&started, 1);
    }
    gsize mark = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    OWNED GMimeStream *stream = g_mime_stream_mem_new_with_buffer(bytes + mark, length - mark);
    OWNED GMimeParser *parser = g_mime_parser_new_with_stream(stream);
    return g_mime_parser_construct_message(parser, NULL);
}

static gboolean is_type(GMimeObject *part, const char *type, const char *subtype) {
    return g_mime_content_type_is_type(g_mime_object_get_content_type(part), type, subtype);
}

static gboolean is_body(GMimeObject *part) {
    return GMIME_IS_PART(part) && (is_type(part, "text", "plain") || is_type(part, "text", "html")) &&
           !g_mime_part_is_attachment(GMIME_PART(part)) && !g_mime_part_get_filename(GMIME_PART(part));
}

/* Out of base64 or quoted-printable; or a forwarded message as a file. */
static GBytes *content_of(GMimeObject *part) {
    GByteArray *content = g_byte_array_new();
    OWNED GMimeStream *stream = g_mime_stream_mem_new_with_byte_array(content);
    g_mime_stream_mem_set_owner(GMIME_STREAM_MEM(stream), FALSE);
    GMimeMessage *message = GMIME_IS_MESSAGE_PART(part) ? GMIME_MESSAGE_PART(part)->message : NULL;
    if (message)
        g_mime_object_write_to_stream(GMIME_OBJECT(message), NULL, stream);
    else if (GMIME_IS_PART(part) && GMIME_PART(part)->content)
        g_mime_data_wrapper_write_to_stream(GMIME_PART(part)->content, stream);
    return g_byte_array_free_to_bytes(content);
}

typedef struct {
    GString *plain, *html;
    gint64 plain_start, html_start; /* of the first such part, in the file */
} Bodies;

static void add_body(G_GNUC_UNUSED GMimeObject *parent, GMimeObject *part, void *data) {
    Bodies *bodies = data;
    if (!is_body(part) || !GMIME_PART(part)->content)
        return;
    g_autoptr(GBytes) content = content_of(part);
    const char *declared = g_mime_object_get_content_type_parameter(part, "charset");
    const char *charset = declared && !strcasestr(declared, "ascii") ? g_mime_charset_iconv_name(declared) : "";
    gsize length = 0;
    const char *bytes = g_bytes_get_data(content, &length);
    g_autofree char *text = length ? charset_decode(bytes, length, charset_is_known(charset) ? charset : NULL) : NULL;
    gboolean is_html = is_type(part, "text", "html");
    GString *body = is_html ? bodies->html : bodies->plain;
    if (body->len == 0)
        *(is_html ? &bodies->html_start : &bodies->plain_start) = GMIME_PART(part)->content->stream->bound_start;
    if (text)
        g_string_append_printf(body, "%s%s", body->len ? "\n" : "", text);
}

/* Returns how many lines it added. */
static guint append_header(GString *out, GMimeMessage *message, const char *name, gboolean is_html) {
    const char *value = g_mime_object_get_header(GMIME_OBJECT(message), name);
    if (!value)
        return 0;
    g_autofree char *line = g_strdelimit(g_utf8_make_valid(value, -1), "\r\n\t", ' ');
    g_autofree char *escaped = g_markup_escape_text(line, -1);
    g_string_append_printf(out, is_html ? "<p>%s: %s</p>\n" : "%s: %s\n", name, is_html ? escaped : line);
    return 1;
}

GString *email_body(const char *bytes, gsize length) {
    OWNED GMimeMessage *message = parse(bytes, length);
    if (!message)
        return NULL;
    g_autoptr(GString) plain = g_string_new(NULL);
    g_autoptr(GString) html = g_string_new(NULL);
    Bodies bodies = {plain, html};
    if (g_mime_message_get_mime_part(message))
        g_mime_message_foreach(message, add_body, &bodies);
    gboolean is_html = html->len > 0 && (!plain->str[strspn(plain->str, " \t\r\n")] || strcasestr(html->str, "<table"));

    GString *document = g_string_new(is_html ? "<html>" : "");
    guint lines = append_header(document, message, "From", is_html);
    lines += append_header(document, message, "Subject", is_html);
    lines += append_header(document, message, "Date", is_html);
    gint64 start = MIN(is_html ? bodies.html_start : bodies.plain_start, (gint64)length);
    for (gint64 i = 0, line = 0; i < start; i++)
        if (bytes[i] == '\n' && ++line > lines)
            g_string_append_c(document, '\n');
    return g_string_append(document, is_html ? html->str : plain->str);
}

typedef struct {
    void (*visit)(const char *name, const char *bytes, gsize length, void *data);
    void *data;
} Visitor;

static void visit_attachment(G_GNUC_UNUSED GMimeObject *parent, GMimeObject *part, void *data) {
    const Visitor *visitor = data;
    gboolean is_message = GMIME_IS_MESSAGE_PART(part);
    if (!is_message && (!GMIME_IS_PART(part) || is_body(part) ||
                        (is_type(part, "image", "*") && !g_mime_part_is_attachment(GMIME_PART(part)))))
        return;
    const char *name = is_message ? g_mime_object_get_content_disposition_parameter(part, "filename")
                                  : g_mime_part_get_filename(GMIME_PART(part));
    g_autoptr(GBytes) content = content_of(part);
    gsize length = 0;
    const char *bytes = g_bytes_get_data(content, &length);
    visitor->visit(name         ? name
                   : is_message ? "forwarded.eml"
                                : "attachment",
                   bytes ? bytes : "", length, visitor->data);
}

void email_each_attachment(const char *bytes, gsize length,
                           void (*visit)(const char *name, const char *bytes, gsize length, void *data), void *data) {
    OWNED GMimeMessage *message = parse(bytes, length);
    if (message && g_mime_message_get_mime_part(message))
        g_mime_message_foreach(message, visit_attachment, &(Visitor){visit, data});
}
