/* Offers stretches of a file to every reader's probe, and lets the surest read it. */
#include "ingest/recognise.h"

#include "base/charset.h"
#include "base/limits.h"
#include "base/text.h"
#include "ingest/io/email.h"
#include "ingest/io/signature.h"
#include "ingest/options.h"
#include "ingest/proof/proof.h"
#include "ingest/proof/prove.h"
#include "ingest/proof/unread.h"

#include <string.h>

enum { STRETCH_BYTES = 256 * 1024, OVERLAP_BYTES = 4096 };

/* A reader that is less than sure waits this long, in case a surer one's lines come later. */
#define WAIT_UNSURE_BYTES (2 * MEBIBYTE)
#define WAIT_LAST_RESORT_BYTES (16 * MEBIBYTE)

typedef struct {
    Input *input;
    Reading *reading;
    guint count;
    Probe *probes; /* the best so far, for each reader */
    gboolean *tried;
    const char *reason;  /* from the surest reader that gave up */
    const char *format;  /* of that reader */
    gboolean is_refused; /* by a reader that was sure, so the faults that another finds are beside the point */
    gboolean is_past_limit;
} Search;

static char *clean_stretch(const char *bytes, gsize length) {
    g_autofree char *text = g_memdup2(bytes, length + 1);
    return g_utf8_make_valid(text, (gssize)scanner_clean(text, length));
}

static gsize fill(Stream *stream, char *buffer, gsize length) {
    length += stream_read(stream, buffer + length, STRETCH_BYTES - length);
    buffer[length] = '\0';
    return length;
}

static gboolean try_reader(Search *search, const Reader *reader) {
    Reading *reading = search->reading;
    Source *source = input_source(search->input);
    reading->format = intern(reader->format);
    reader->read(search->input, reading);
    if (!source->fault && (reading->problems->len > 0 ? !search->is_refused : options_are_met(reading))) {
        reading->reason = NULL;
        return TRUE;
    }
    if (!search->reason && (source->fault || reading->reason)) {
        search->reason = source->fault ? source->fault : intern(reading->reason);
        search->format = reading->format;
    }
    source->fault = NULL; /* a limit that stops one reader need not stop another */
    reading_clear(reading);
    return FALSE;
}

static gboolean try_readers(Search *search, Probe least) {
    for (int probe = PROBE_SURE; probe >= (int)least; probe--) {
        for (guint i = 0; i < search->count; i++) {
            if (search->tried[i] || (int)search->probes[i] != probe)
                continue;
            search->tried[i] = TRUE;
            if (try_reader(search, reader_registry[i]))
                return TRUE;
            search->is_refused |= probe == PROBE_SURE && text_is(search->format, reader_registry[i]->format);
        }
    }
    return FALSE;
}

static void probe_readers(Search *search, const Sample *sample) {
    for (guint i = 0; i < search->count; i++) {
        Probe probe = search->tried[i] ? PROBE_NO : reader_registry[i]->probe(sample);
        search->probes[i] = MAX(search->probes[i], probe);
    }
}

static const char *reason_to_refuse(const Sample *start, Signature signature) {
    if (start->length == 0 || (start->text[0] && start->text[strspn(start->text, " \t\r\n")] == '\0'))
        return "It is empty. If a job wrote it, capture standard error as well, with 2>&1.";
    if (start->text[0] == '{' && g_strstr_len(start->text, 200, "\"generator\": \"gpubrief"))
        return "It is gpubrief's own output. To compare with it, give it to --previous.";
    return signature_refusal(signature);
}

static const char *reason_unknown(const Search *search, Signature signature, gboolean is_binary) {
    const char *as = search->reading->options.as;
    if (as)
        return text_intern("It could not be read as '%s', which the briefing says it is. Check that entry of 'inputs'.",
                           as);
    if (search->is_past_limit)
        return text_intern(
            "No line that gpubrief knows is in its first %lld MiB, which is the limit of the search. If it "
            "is a log, cut off its start, or say what it is with 'as' under 'inputs'.",
            LIMIT_WHOLE_FILE_BYTES / MEBIBYTE);
    if (signature == SIGNATURE_ZIP)
        return "It is an office document that is empty, or of a kind that is not read. Give DOCX, XLSX, ODS or PDF.";
    if (is_binary)
        return "It is a binary file, not a log or a table. Give text, CSV, JSON, XML, XLSX, ODS, DOCX, HTML, PDF or an "
               "e-mail: plain, compressed, or in a zip or tar archive.";
    return "It is not a log, table or spec sheet that gpubrief knows. If it is a log of your own, give its run a "
           "'pattern', or type the run's figures in briefing.yaml.";
}

/* Keeps the last whole lines of a stretch, so that the next holds any line that this one cut. */
static gsize keep_overlap(char *buffer, gsize length) {
    const char *from = buffer + length - OVERLAP_BYTES;
    const char *new_line = memchr(from, '\n', OVERLAP_BYTES);
    from = new_line ? new_line + 1 : from;
    gsize kept = buffer + length - from;
    memmove(buffer, from, kept);
    return kept;
}

static gboolean search_later_stretches(Search *search, Stream *stream, char *buffer, gsize length) {
    for (gint64 searched = 0; length == STRETCH_BYTES;) {
        search->is_past_limit = searched >= LIMIT_WHOLE_FILE_BYTES;
        if (search->is_past_limit)
            break;
        searched += (gint64)length;
        Probe least = searched > WAIT_LAST_RESORT_BYTES ? PROBE_LAST_RESORT
                      : searched > WAIT_UNSURE_BYTES    ? PROBE_MAYBE
                                                        : PROBE_SURE;
        if (try_readers(search, least))
            return TRUE;
        if (search->reason && least == PROBE_LAST_RESORT)
            break;
        length = fill(stream, buffer, keep_overlap(buffer, length));
        g_autofree char *text = clean_stretch(buffer, length);
        probe_readers(search, &(Sample){text, buffer, length, FALSE});
    }
    return FALSE;
}

static gboolean try_format(Search *search, const char *format) {
    for (guint i = 0; i < search->count; i++)
        if (text_is(reader_registry[i]->format, format))
            return try_reader(search, reader_registry[i]);
    return FALSE;
}

static gboolean find_reader(Search *search, const Sample *start, Stream *stream, char *buffer, gsize length) {
    const char *format = options_format(&search->reading->options);
    if (format)
        return try_format(search, format);
    probe_readers(search, start);
    if (*start->text && search_later_stretches(search, stream, buffer, length))
        return TRUE;
    return !input_source(search->input)->fault && try_readers(search, PROBE_LAST_RESORT);
}

/* Returns NULL once a reader has taken the file; else the reason to give if no reader has a better one. */
static const char *search_file(Search *search, const GString *head, Signature signature) {
    Reading *reading = search->reading;
    Source *source = input_source(search->input);
    g_autofree char *buffer = g_malloc(STRETCH_BYTES + 1);
    g_autoptr(Stream) stream = stream_new(source, STREAM_TEXT);
    gsize length = fill(stream, buffer, 0);
    gboolean is_binary = signature != SIGNATURE_NONE || charset_is_binary(buffer, length);
    g_autofree char *text = is_binary ? g_strdup("") : clean_stretch(buffer, length);
    Sample start = {text, head->str, length > 0 ? head->len : 0, TRUE};
    const char *refusal = source->fault ? source->fault : reason_to_refuse(&start, signature);
    reading->is_opaque = is_binary || source->fault;
    if (refusal)
        return refusal;
    if (reading->options.pattern && !is_binary)
        return try_format(search, "pattern") ? NULL : "No line matches the run's pattern.";
    if (find_reader(search, &start, stream, buffer, length))
        return NULL;
    if (!is_binary)
        reading->seems_to_hold = unread_seems_to_hold(text);
    return source->fault ? source->fault : reason_unknown(search, signature, is_binary);
}

static void note_encoding(Reading *reading, const char *charset) {
    g_autofree char *name = g_ascii_strdown(charset, -1);
    Finding *finding =
        findings_add(reading->findings, "encoding", SEVERITY_NOTE, reading->file, place_line(reading->file, 0),
                     "%s is not Unicode, and was read as %s.", reading->file, name);
    finding_advise(finding, "That is a guess, so check its names and currency signs. %s",
                   proof_entry_advice(reading, text_is(name, "windows-1250") ? "encoding: windows-1252"
                                                                             : "encoding: windows-1250"));
}

static void read_content(Input *input, Reading *reading, const GString *head, Signature signature) {
    guint count = 0;
    while (reader_registry[count])
        count++;
    g_autofree Probe *probes = g_new0(Probe, count);
    g_autofree gboolean *tried = g_new0(gboolean, count);
    Search search = {input, reading, count, probes, tried};
    const char *reason = search_file(&search, head, signature);
    if (reason) {
        reading->reason = intern(search.reason && !search.is_past_limit ? search.reason : reason);
        reading->format = search.format;
    } else if (signature == SIGNATURE_NONE && charset_is_legacy(input_source(input)->detected_charset)) {
        note_encoding(reading, input_source(input)->detected_charset);
    }
    for (guint i = 0; i < reading->records->len; i++) {
        Record *record = reading->records->pdata[i];
        record->format = record->format ? record->format : reading->format;
        options_fill_run(reading, record);
    }
    prove(reading);
}

void recognise(Input *input, Reading *reading) {
    Source *source = input_source(input);
    g_autoptr(GString) head = stream_head(source, STREAM_UNPACKED, STRETCH_BYTES);
    Signature signature = signature_of(head->str, head->len);
    gsize length = 0;
    const char *email = signature == SIGNATURE_EMAIL ? input_bytes(input, &length) : NULL;
    g_autoptr(GString) body = email ? email_body(email, length) : NULL;
    if (body) {
        g_autoptr(Input) inner =
            input_new(source_in_memory(body->str, body->len), input_disk_path(input), reading->file);
        read_content(inner, reading, body, SIGNATURE_NONE);
    } else {
        source->stated_charset = reading->options.encoding;
        read_content(input, reading, head, signature == SIGNATURE_EMAIL ? SIGNATURE_NONE : signature);
    }
}

static Reading *read_source(Source source, const char *disk_path, const char *name, const ReadOptions *options) {
    Reading *reading = reading_new(name, options);
    g_autoptr(Input) input = input_new(source, disk_path, reading->file);
    recognise(input, reading);
    return reading;
}

Reading *read_file(const char *disk_path, const char *name, const ReadOptions *options) {
    return read_source(source_open(disk_path), disk_path, name, options);
}

Reading *read_memory(const char *bytes, gsize length, const char *name, const ReadOptions *options) {
    return read_source(source_in_memory(bytes, length), NULL, name, options);
}
