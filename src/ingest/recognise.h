/* Finds the reader for a file by its content. */
#pragma once

#include "ingest/reader.h"

/* Leaves `reading` with records, problems or a reason. Of an e-mail it reads the body. */
void recognise(Input *input, Reading *reading);

/* Recognises and reads one file, shown as `name`. Never NULL; `options` may be. */
Reading *read_file(const char *disk_path, const char *name, const ReadOptions *options);
Reading *read_memory(const char *bytes, gsize length, const char *name, const ReadOptions *options);
