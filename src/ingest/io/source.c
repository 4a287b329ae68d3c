#include "ingest/io/source.h"

#include "base/intern.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void source_fail(Source *source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!source->fault)
        source->fault = intern(message);
}

static void fail_to_read(Source *source, int error) {
    source_fail(source, "It cannot be read (%s). Check that it exists and that you may read it.",
                strerrordesc_np(error));
}

Source source_open(const char *disk_path) {
    Source source = {.descriptor = -1};
    struct stat status;
    if (stat(disk_path, &status) != 0) {
        fail_to_read(&source, errno);
    } else if (!S_ISREG(status.st_mode)) {
        source_fail(&source, "It is a pipe, a device or a socket, not a file. Save its content to a file first.");
    } else {
        source.size = status.st_size;
        source.descriptor = open(disk_path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        if (source.descriptor < 0)
            fail_to_read(&source, errno);
    }
    return source;
}

Source source_within(int descriptor, gint64 start, gint64 size) {
    Source source = {.descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0), .start = start, .size = size};
    if (source.descriptor < 0)
        fail_to_read(&source, errno);
    return source;
}

Source source_in_memory(const char *bytes, gsize length) {
    return (Source){.descriptor = -1, .memory = bytes, .size = (gint64)length};
}

void source_close(Source *source) {
    if (source->descriptor >= 0)
        close(source->descriptor);
    source->descriptor = -1;
}

gsize source_read(Source *source, gint64 offset, void *buffer, gsize room) {
    gssize got = MIN((gint64)room, source->size - offset);
    if (got <= 0 || offset < 0 || source->fault)
        return 0;
    if (source->memory)
        memcpy(buffer, source->memory + offset, got);
    else
        got = TEMP_FAILURE_RETRY(pread(source->descriptor, buffer, got, source->start + offset));
    if (got < 0) {
        fail_to_read(source, errno);
        return 0;
    }
    if (offset + got > source->reached) {
        if (source->watcher.advance)
            source->watcher.advance(offset + got - source->reached, source->watcher.data);
        source->reached = offset + got;
    }
    return got;
}
