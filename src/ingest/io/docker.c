/* Takes a job's lines out of Docker's JSON records. */
#include "ingest/io/docker.h"

#include <string.h>

#define OPENING "{\"log\":\""

enum { HEX_DIGITS = 4 };

static gboolean is_wrapped(const char *at, const char *end) {
    return (gsize)(end - at) >= strlen(OPENING) && memcmp(at, OPENING, strlen(OPENING)) == 0;
}

/* 0 unless there are four hexadecimal digits. */
static gunichar code_at(const char *at, const char *end) {
    gunichar code = 0;
    for (int i = 0; i < HEX_DIGITS; i++) {
        if (at + i >= end || !g_ascii_isxdigit(at[i]))
            return 0;
        code = code * 16 + g_ascii_xdigit_value(at[i]);
    }
    return code;
}

/* A line end within a record becomes a carriage return, so that lines keep the file's numbers. */
static char *unescape(char *out, const char *at, const char *end) {
    while (at < end && *at != '"') {
        if (*at != '\\' || at + 1 == end) {
            *out++ = *at++;
            continue;
        }
        char letter = at[1];
        at += 2;
        gunichar code = letter == 'u' ? code_at(at, end) : 0;
        if (code > 0) {
            out += g_unichar_to_utf8(code == '\n' ? '\r' : g_unichar_validate(code) ? code : '?', out);
            at += HEX_DIGITS;
        } else {
            *out++ = (char)(letter == 'n' || letter == 'r' ? '\r' : letter == 't' ? '\t' : letter);
        }
    }
    return out;
}

gsize docker_unwrap(char *text, gsize length) {
    const char *end = text + length;
    if (!is_wrapped(text, end))
        return length;
    char *out = text;
    for (const char *at = text; at < end;) {
        const char *new_line = memchr(at, '\n', end - at);
        const char *stop = new_line ? new_line : end;
        if (is_wrapped(at, stop))
            out = unescape(out, at + strlen(OPENING), stop);
        else
            out = (char *)memmove(out, at, stop - at) + (stop - at);
        if (new_line)
            *out++ = '\n';
        at = stop + (new_line != NULL);
    }
    return out - text;
}
