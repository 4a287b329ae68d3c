#include "ingest/io/json_splitter.h"

#include "base/limits.h"

enum { BULK_BYTES = 64 * 1024, CONTAINER_WEIGHT = 10 };

typedef struct {
    char bracket;
    gsize start;   /* of its contents, in the text */
    gint64 weight; /* of the text before them: see json_weight */
} Level;

struct JsonSplitter {
    void (*sink)(const JsonPiece *piece, void *data);
    void *data;
    GString *text;
    JsonPiece piece;
    guint line, column;
    Level levels[LIMIT_NESTING];
    int depth;          /* 0 outside an object */
    int dropping_depth; /* of the array that is being dropped, or 0 */
    gint64 weight;
    gsize string_start;
    gboolean in_string, escaped, string_dropped;
    gboolean in_list; /* in an array of objects at the top */
    gint64 list_length;
    gboolean line_is_prose; /* nothing more on this line can open an object */
    gboolean after_broken;  /* the indented objects inside a broken one are not documents */
    gboolean waiting;       /* the piece is whole, and it remains to be seen whether it is the last */
    gboolean has_documents;
};

JsonSplitter *json_splitter_new(void (*sink)(const JsonPiece *piece, void *data), void *data) {
    JsonSplitter *splitter = g_new(JsonSplitter, 1);
    *splitter = (JsonSplitter){sink, data, g_string_new(NULL), .line = 1};
    return splitter;
}

void json_splitter_free(JsonSplitter *splitter) {
    g_string_free(splitter->text, TRUE);
    g_free(splitter);
}

static void deliver(JsonSplitter *splitter, JsonState state) {
    splitter->piece.state = state;
    splitter->piece.text = splitter->text->str;
    splitter->sink(&splitter->piece, splitter->data);
    splitter->waiting = FALSE;
    splitter->after_broken = state != JSON_WHOLE;
    splitter->has_documents |= !splitter->in_list;
}

/* Braces that open with no key, such as a line of Python's, are only prose. */
static void abandon(JsonSplitter *splitter, JsonState state) {
    splitter->in_list = FALSE;
    if (splitter->text->str[1] == '"')
        deliver(splitter, state);
    splitter->depth = splitter->dropping_depth = 0;
    splitter->in_string = splitter->escaped = FALSE;
    splitter->line_is_prose = TRUE;
}

static void keep(JsonSplitter *splitter, char byte) {
    if (!splitter->dropping_depth)
        g_string_append_c(splitter->text, byte);
}

static void open_level(JsonSplitter *splitter, char bracket) {
    if (splitter->depth == LIMIT_NESTING) {
        abandon(splitter, JSON_BROKEN);
        return;
    }
    keep(splitter, bracket);
    splitter->weight += splitter->dropping_depth ? 0 : CONTAINER_WEIGHT;
    splitter->levels[splitter->depth++] = (Level){bracket, splitter->text->len, splitter->weight};
}

static void open_object(JsonSplitter *splitter) {
    g_string_truncate(splitter->text, 0);
    splitter->weight = 0;
    splitter->piece = (JsonPiece){.line = splitter->line,
                                  .index = splitter->in_list ? splitter->list_length++ : -1,
                                  .is_first = !splitter->has_documents};
    open_level(splitter, '{');
}

static void close_level(JsonSplitter *splitter, char bracket) {
    if (splitter->levels[splitter->depth - 1].bracket != (bracket == '}' ? '{' : '[')) {
        abandon(splitter, JSON_BROKEN);
        return;
    }
    if (splitter->depth-- == splitter->dropping_depth)
        splitter->dropping_depth = 0;
    keep(splitter, bracket);
    splitter->waiting = splitter->depth == 0 && splitter->text->str[1] == '"';
}

static void end_value(JsonSplitter *splitter) {
    const Level *level = &splitter->levels[splitter->depth - 1];
    if (splitter->dropping_depth)
        return;
    gboolean lists_results = splitter->depth == 2 && splitter->text->str[level->start] == '{';
    if (level->bracket == '[' && !lists_results && splitter->text->len - level->start > BULK_BYTES) {
        g_string_truncate(splitter->text, level->start);
        splitter->weight = level->weight;
        splitter->dropping_depth = splitter->depth;
        return;
    }
    keep(splitter, ',');
    splitter->weight++;
}

static void read_in_string(JsonSplitter *splitter, char byte) {
    if (byte == '\n') {
        abandon(splitter, JSON_BROKEN);
        return;
    }
    splitter->in_string = byte != '"' || splitter->escaped;
    splitter->escaped = byte == '\\' && !splitter->escaped;
    if (splitter->text->len - splitter->string_start > LIMIT_LINE_BYTES) {
        g_string_truncate(splitter->text, splitter->string_start);
        splitter->string_dropped = TRUE;
    }
    if (!splitter->string_dropped || !splitter->in_string)
        keep(splitter, byte);
}

/* A brace in the first column starts another object where this one cannot hold it there, or was to be one line. */
static gboolean starts_afresh(const JsonSplitter *splitter) {
    return splitter->column == 0 &&
           (splitter->levels[splitter->depth - 1].bracket == '{' || splitter->line == splitter->piece.line + 1) &&
           !(splitter->text->str[splitter->text->len - 1] == '[' && splitter->depth == 2);
}

static void read_in_object(JsonSplitter *splitter, char byte) {
    if (splitter->text->len == 1 && byte != '"') {
        gboolean in_list = splitter->in_list && byte == '}';
        abandon(splitter, JSON_BROKEN);
        splitter->in_list = in_list;
        splitter->line_is_prose = !in_list;
    } else if (byte == '{' && starts_afresh(splitter)) {
        abandon(splitter, JSON_BROKEN);
        splitter->line_is_prose = FALSE;
        open_object(splitter);
    } else if (byte == '{' || byte == '[') {
        open_level(splitter, byte);
    } else if (byte == '}' || byte == ']') {
        close_level(splitter, byte);
    } else if (byte == ',') {
        end_value(splitter);
    } else {
        keep(splitter, byte);
        splitter->in_string = byte == '"';
        splitter->string_start = splitter->text->len;
        splitter->string_dropped = FALSE;
    }
}

static void read_between(JsonSplitter *splitter, char byte) {
    if (splitter->waiting)
        deliver(splitter, JSON_WHOLE);
    gboolean may_open = !splitter->line_is_prose && (!splitter->after_broken || splitter->column == 0);
    if (byte == '{' && (may_open || splitter->in_list)) {
        open_object(splitter);
    } else if (byte == '[' && may_open) {
        splitter->in_list = TRUE;
        splitter->list_length = 0;
    } else if (byte == ']' && splitter->in_list) {
        splitter->in_list = FALSE;
        splitter->has_documents |= splitter->list_length > 0;
    } else if (byte != ',' || !splitter->in_list) {
        /* A tool's messages may fall between the objects of its array. */
        splitter->in_list &= splitter->list_length > 0;
        splitter->line_is_prose = TRUE;
    }
}

void json_splitter_feed(JsonSplitter *splitter, const char *bytes, gsize length) {
    for (const char *at = bytes; at < bytes + length; at++) {
        if (splitter->in_string)
            read_in_string(splitter, *at);
        else if ((guchar)*at > ' ' && splitter->depth)
            read_in_object(splitter, *at);
        else if ((guchar)*at > ' ' && !(splitter->line_is_prose && !splitter->waiting))
            read_between(splitter, *at);
        if (splitter->depth &&
            (splitter->weight > LIMIT_JSON_OBJECT_WEIGHT || splitter->text->len > LIMIT_JSON_OBJECT_BYTES))
            abandon(splitter, JSON_TOO_LARGE);
        splitter->column++;
        if (*at == '\n') {
            splitter->line++;
            splitter->column = 0;
            splitter->line_is_prose = FALSE;
        }
    }
}

void json_splitter_end(JsonSplitter *splitter) {
    if (splitter->waiting) {
        splitter->piece.is_last = TRUE;
        deliver(splitter, JSON_WHOLE);
    } else if (splitter->depth) {
        abandon(splitter, JSON_CUT_SHORT);
    }
}
