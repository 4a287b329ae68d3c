/* Streams a log's lines. Text is cleaned and searched a block at a time, so a line that holds no keyword costs little.
 */
#include "ingest/io/input.h"

#include "base/limits.h"
#include "ingest/io/docker.h"
#include "ingest/io/keywords.h"

#include <string.h>

enum { BLOCK_BYTES = 128 * 1024, ESCAPE = 0x1B };

struct Scanner {
    Source *source;
    Stream *stream;
    Keywords *keywords;
    char *buffer;
    gsize capacity;
    gsize position; /* the start of the next line */
    gsize complete; /* the end of the cleaned, whole lines */
    gsize rest;     /* from here to `filled` is a line whose end is still to be read */
    gsize filled;
    guint number;
    gboolean has_returns;
    gboolean ended;
};

static gboolean is_line_end(char byte) {
    return byte == '\n' || byte == '\r' || byte == '\0';
}

static const char *skip_escape(const char *at, const char *end) {
    at++;
    if (at < end && *at == ']') {
        while (at < end && *at != '\a' && *at != ESCAPE && !is_line_end(*at))
            at++;
        return at + (at < end && *at == '\a');
    }
    gboolean has_parameters = at < end && *at == '[';
    at += has_parameters;
    while (at < end && *at >= ' ' && *at < (has_parameters ? '@' : '0'))
        at++;
    return at + (at < end && *at >= '0' && *at <= '~');
}

gsize scanner_clean(char *text, gsize length) {
    length = docker_unwrap(text, length);
    if (!memchr(text, ESCAPE, length) && !memchr(text, '\0', length))
        return length;
    char *out = text;
    for (const char *at = text, *end = text + length; at < end;) {
        if (*at == ESCAPE) {
            at = skip_escape(at, end);
        } else if (*at == '\0') {
            while (at < end && *at == '\0')
                at++;
            *out++ = '\r';
        } else {
            *out++ = *at++;
        }
    }
    return out - text;
}

static guint count_new_lines(const char *at, const char *end) {
    typedef signed char Bytes __attribute__((vector_size(16)));
    guint count = 0;
    while (end - at >= (gssize)sizeof(Bytes)) {
        Bytes sums = {0};
        for (int round = 0; round < G_MAXINT8 && end - at >= (gssize)sizeof(Bytes); round++, at += sizeof(Bytes)) {
            Bytes bytes;
            memcpy(&bytes, at, sizeof bytes);
            sums -= bytes == '\n';
        }
        for (gsize i = 0; i < sizeof(Bytes); i++)
            count += sums[i];
    }
    for (; at < end; at++)
        count += *at == '\n';
    return count;
}

/* Just past the last line end from `from` on, or 0. A final CR waits, since an LF may follow it. */
static gsize last_line_end(const Scanner *scanner, gsize from) {
    gsize end = scanner->filled - (scanner->buffer[scanner->filled - 1] == '\r');
    while (end > from && !is_line_end(scanner->buffer[end - 1]))
        end--;
    return end > from ? end : 0;
}

static gboolean read_block(Scanner *scanner) {
    scanner->filled -= scanner->rest;
    memmove(scanner->buffer, scanner->buffer + scanner->rest, scanner->filled);
    scanner->position = scanner->complete = scanner->rest = 0;
    while (scanner->rest == 0 && !scanner->ended) {
        if (scanner->filled > LIMIT_LINE_BYTES)
            source_fail(scanner->source, "Line %u is longer than the limit of %lld MiB. Remove it or split it.",
                        scanner->number, LIMIT_LINE_BYTES / MEBIBYTE);
        if (scanner->filled + BLOCK_BYTES > scanner->capacity) {
            scanner->capacity *= 2;
            scanner->buffer = g_realloc(scanner->buffer, scanner->capacity + KEYWORDS_OVERREAD);
        }
        gsize searched = scanner->filled - (scanner->filled > 0);
        gsize got = stream_read(scanner->stream, scanner->buffer + scanner->filled, BLOCK_BYTES);
        scanner->filled += got;
        scanner->ended = got == 0;
        scanner->rest = scanner->ended ? scanner->filled : last_line_end(scanner, searched);
    }
    if (scanner->source->fault || scanner->rest == 0)
        return FALSE;
    memset(scanner->buffer + scanner->filled, 0, KEYWORDS_OVERREAD);
    scanner->complete = scanner_clean(scanner->buffer, scanner->rest);
    scanner->has_returns = memchr(scanner->buffer, '\r', scanner->complete) != NULL;
    return TRUE;
}

static const char *after_digits(const char *at, int *number) {
    const char *start = at;
    for (*number = 0; g_ascii_isdigit(*at) && at - start < 7; at++)
        *number = *number * 10 + (*at - '0');
    return at > start ? at : NULL;
}

static const char *after_text(const char *at, const char *text) {
    return at && strncmp(at, text, strlen(text)) == 0 ? at + strlen(text) : NULL;
}

/* torchrun's "[rank3]:" and "[default0]:", and Open MPI's "[1,3]<stdout>:". */
static const char *after_bracket(const char *at, int *rank) {
    const char *named = after_text(at, "[rank");
    named = named ? named : after_text(at, "[default");
    if (named)
        return after_text(after_digits(named, rank), "]:");
    at = after_text(after_digits(at + 1, rank), ",");
    at = at ? after_text(after_digits(at, rank), "]<std") : NULL;
    return after_text(at, "out>:") ? after_text(at, "out>:") : after_text(at, "err>:");
}

/* Ray's and vLLM's "(Worker pid=12, ip=10.0.0.1)". */
static const char *after_process(const char *at) {
    const char *close = memchr(at, ')', strnlen(at, 100));
    return close && memmem(at, close - at, "pid=", 4) ? close + 1 : NULL;
}

/* One prefix, or NULL. Slurm's is " 12: ". */
static const char *after_prefix(const char *at, int *rank) {
    while (*at == ' ')
        at++;
    if (*at == '[')
        return after_bracket(at, rank);
    if (*at == '(')
        return after_process(at);
    at = after_text(after_digits(at, rank), ":");
    return at && (*at == ' ' || *at == '\0') ? at : NULL;
}

static void fill_line(Line *line, const char *start, const char *end) {
    line->whole = line->text = start;
    line->rank = -1;
    int rank = -1;
    for (const char *next; (next = after_prefix(line->text, &rank));) {
        line->text = next + (*next == ' ');
        line->rank = rank;
    }
    line->length = end - line->text;
}

/* Moves to the start of the next line that holds a keyword, or to the end of the block. */
static void skip_to_keyword(Scanner *scanner) {
    const char *from = scanner->buffer + scanner->position;
    const char *to = scanner->buffer + scanner->complete;
    const char *hit = keywords_find(scanner->keywords, from, to);
    if (hit) {
        const char *new_line = memrchr(from, '\n', hit - from);
        to = new_line ? new_line + 1 : from;
        const char *carriage_return = scanner->has_returns ? memrchr(to, '\r', hit - to) : NULL;
        to = carriage_return ? carriage_return + 1 : to;
    }
    scanner->number += count_new_lines(from, to);
    scanner->position = to - scanner->buffer;
}

static gsize length_to_new_line(const char *start, gsize most) {
    const char *new_line = memchr(start, '\n', most);
    return new_line ? (gsize)(new_line - start) : most;
}

/* FALSE for the empty stretch before a carriage return. */
static gboolean take_line(Scanner *scanner, Line *line) {
    char *start = scanner->buffer + scanner->position;
    char *limit = scanner->buffer + scanner->complete;
    char *end = start + (scanner->has_returns ? 0 : length_to_new_line(start, limit - start));
    while (end < limit && !is_line_end(*end))
        end++;
    char *next = end;
    while (next < limit && *next == '\r')
        next++;
    gboolean is_new_line = next < limit && *next == '\n';
    line->number = scanner->number;
    line->cut = end == limit;
    scanner->number += is_new_line;
    scanner->position = next + is_new_line - scanner->buffer;
    *end = '\0';
    fill_line(line, start, end);
    return end > start || is_new_line;
}

Scanner *scanner_new(Input *input, const char *const *keywords) {
    Scanner *scanner = g_new0(Scanner, 1);
    scanner->source = input_source(input);
    scanner->stream = stream_new(scanner->source, STREAM_TEXT);
    scanner->capacity = 2 * (gsize)BLOCK_BYTES;
    scanner->buffer = g_malloc(scanner->capacity + KEYWORDS_OVERREAD);
    scanner->number = 1;
    scanner_look_for(scanner, keywords);
    return scanner;
}

void scanner_look_for(Scanner *scanner, const char *const *keywords) {
    g_clear_pointer(&scanner->keywords, keywords_free);
    scanner->keywords = keywords ? keywords_new(keywords) : NULL;
}

gboolean scanner_next(Scanner *scanner, Line *line) {
    while (scanner->position < scanner->complete || read_block(scanner)) {
        if (scanner->keywords)
            skip_to_keyword(scanner);
        if (scanner->position < scanner->complete && take_line(scanner, line))
            return TRUE;
    }
    return FALSE;
}

void scanner_free(Scanner *scanner) {
    scanner_look_for(scanner, NULL);
    stream_free(scanner->stream);
    g_free(scanner->buffer);
    g_free(scanner);
}
