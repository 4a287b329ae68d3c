/* Offers stretches of a file to every reader's probe, and lets the surest read it. */
#include "ingest/recognise.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/proof/proof.h"

#include <string.h>

enum { STRETCH_BYTES = 256 * 1024, OVERLAP_BYTES = 4096, TAR_MAGIC_OFFSET = 257 };

/* A reader that is less than sure waits this long, in case a surer one's lines come later. */
#define WAIT_UNSURE_BYTES (2 * MEBIBYTE)
#define WAIT_LAST_RESORT_BYTES (16 * MEBIBYTE)

typedef struct {
    Input *input;
    Reading *reading;
    guint count;
    Probe *probes; /* the best so far, for each reader */
    gboolean *tried;
    const char *reason; /* from the surest reader that gave up */
    const char *format; /* of that reader */
} Search;

static gboolean starts_with(const char *bytes, gsize length, const char *magic) {
    return length >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

/* NULs alone prove nothing: a crash leaves runs of them in a log. */
static gboolean is_binary(const char *bytes, gsize length) {
    gsize controls = 0;
    gsize others = 0;
    for (gsize i = 0; i < MIN(length, 16384); i++) {
        guchar byte = bytes[i];
        gboolean is_lone_nul = byte == 0 && i > 0 && bytes[i - 1] != 0;
        controls += is_lone_nul || (byte != 0 && byte < ' ' && byte != 0x1B && (byte < '\a' || byte > '\r'));
        others += byte != 0;
    }
    return others == 0 || controls * 25 > others || starts_with(bytes, length, "%PDF-") ||
           starts_with(bytes, length, "PK\3\4");
}

static char *decode_stretch(const char *bytes, gsize length) {
    g_autofree char *text = g_malloc(length + 1);
    memcpy(text, bytes, length);
    length = scanner_clean(text, length);
    text[length] = '\0';
    const char *valid_to = NULL;
    if (g_utf8_validate_len(text, length, &valid_to))
        return g_steal_pointer(&text);
    gboolean is_cut_character = length > STRETCH_BYTES / 2 && text + length - valid_to < 4;
    if (is_cut_character)
        return g_strndup(text, valid_to - text);
    char *decoded = text_decode(text, length);
    return decoded ? decoded : g_utf8_make_valid(text, (gssize)length);
}

static gsize fill(Stream *stream, char *buffer, gsize length) {
    for (gsize got = 1; got > 0 && length < STRETCH_BYTES - OVERLAP_BYTES; length += got)
        got = stream_read(stream, buffer + length, STRETCH_BYTES - length);
    buffer[length] = '\0';
    return length;
}

static void forget_reading(Reading *reading) {
    g_ptr_array_set_size(reading->records, 0);
    g_ptr_array_set_size(reading->findings, 0);
    g_array_set_size(reading->evidence, 0);
    g_ptr_array_set_size(reading->problems, 0);
    reading->format = reading->reason = NULL;
}

static gboolean try_reader(Search *search, const Reader *reader) {
    Reading *reading = search->reading;
    Source *source = input_source(search->input);
    reading->format = intern(reader->format);
    reader->read(search->input, reading);
    if (!source->fault && (reading->records->len > 0 || reading->problems->len > 0)) {
        reading->reason = NULL;
        return TRUE;
    }
    if (!search->reason && (source->fault || reading->reason)) {
        search->reason = source->fault ? source->fault : intern(reading->reason);
        search->format = reading->format;
    }
    source->fault = NULL; /* a limit that stops one reader need not stop another */
    forget_reading(reading);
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

static const char *reason_to_refuse(const Sample *start) {
    if (start->length == 0 || (start->text[0] && start->text[strspn(start->text, " \t\r\n")] == '\0'))
        return "It is empty. If a job wrote it, capture standard error as well, with 2>&1.";
    if (start->length > TAR_MAGIC_OFFSET &&
        starts_with(start->bytes + TAR_MAGIC_OFFSET, start->length - TAR_MAGIC_OFFSET, "ustar"))
        return "It is a tar archive. Unpack it and give the folder.";
    if (start->text[0] == '{' && g_strstr_len(start->text, 200, "\"generator\": \"gpubrief"))
        return "It is gpubrief's own output. To compare with it, give it to --previous.";
    return NULL;
}

static const char *reason_for_binary(const Sample *start) {
    if (starts_with(start->bytes, start->length, "PK\3\4"))
        return "It is a zip archive or an office document that is not a workbook. Unpack it, or save its table as CSV "
               "or XLSX.";
    return "It is a binary file, not a log or a table. Give text, CSV, JSON, XML, XLSX, HTML or PDF, plain or "
           "compressed with gzip, zstd or xz.";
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
    for (gint64 searched = 0; length >= STRETCH_BYTES - OVERLAP_BYTES && searched < LIMIT_WHOLE_FILE_BYTES;) {
        searched += (gint64)length;
        Probe least = searched > WAIT_LAST_RESORT_BYTES ? PROBE_LAST_RESORT
                      : searched > WAIT_UNSURE_BYTES    ? PROBE_MAYBE
                                                        : PROBE_SURE;
        if (try_readers(search, least))
            return TRUE;
        if (search->reason && least == PROBE_LAST_RESORT)
            break;
        length = fill(stream, buffer, keep_overlap(buffer, length));
        g_autofree char *text = decode_stretch(buffer, length);
        probe_readers(search, &(Sample){text, buffer, length, FALSE});
    }
    return FALSE;
}

static gboolean try_pattern(Search *search) {
    for (guint i = 0; i < search->count; i++)
        if (text_is(reader_registry[i]->format, "pattern"))
            return try_reader(search, reader_registry[i]);
    return FALSE;
}

/* Returns NULL once a reader has taken the file; else the reason to give if no reader has a better one. */
static const char *search_file(Search *search) {
    Source *source = input_source(search->input);
    g_autofree char *bytes = g_malloc(STRETCH_BYTES + 1);
    g_autofree char *buffer = g_malloc(STRETCH_BYTES + 1);
    g_autoptr(Stream) unpacked = stream_new(source, STREAM_UNPACKED);
    g_autoptr(Stream) stream = stream_new(source, STREAM_TEXT);
    gsize byte_count = fill(unpacked, bytes, 0);
    gsize length = fill(stream, buffer, 0);
    gboolean binary = is_binary(buffer, length);
    g_autofree char *text = binary ? g_strdup("") : decode_stretch(buffer, length);
    Sample start = {text, bytes, length > 0 ? byte_count : 0, TRUE};
    const char *refusal = source->fault ? source->fault : reason_to_refuse(&start);
    if (refusal)
        return refusal;
    if (search->reading->options.pattern && !binary)
        return try_pattern(search) ? NULL : "No line matches the run's pattern.";

    probe_readers(search, &start);
    if (!binary && search_later_stretches(search, stream, buffer, length))
        return NULL;
    if (source->fault)
        return source->fault;
    if (try_readers(search, PROBE_LAST_RESORT))
        return NULL;
    return binary ? reason_for_binary(&start)
                  : "It is not a log, table or spec sheet that gpubrief knows. If it is a log of your own, give its "
                    "run a 'pattern', or type the run's figures in briefing.yaml.";
}

void recognise(Input *input, Reading *reading) {
    guint count = 0;
    while (reader_registry[count])
        count++;
    g_autofree Probe *probes = g_new0(Probe, count);
    g_autofree gboolean *tried = g_new0(gboolean, count);
    Search search = {input, reading, count, probes, tried};
    const char *reason = search_file(&search);
    if (reason) {
        reading->reason = intern(search.reason ? search.reason : reason);
        reading->format = search.format;
    }
    for (guint i = 0; i < reading->records->len; i++) {
        Record *record = reading->records->pdata[i];
        record->format = record->format ? record->format : reading->format;
    }
    prove(reading);
}
