/* The targets that give their bytes straight to a reader, and the checks that all targets share. */
#pragma once

#include "ingest/reader.h"
#include "targets.h"

enum { DATE = 20829, ZIP_HEADER_BYTES = 16384 };

void check_explained(const void *result, const Problems *problems);
void check_facts(const Reading *reading);

/* To each of the readers of `formats` whose probe takes them. A form feed parts two files, which are then joined. */
void read_as_formats(const char *formats, const char *bytes, gsize length);
void fuzz_readers(Rig *rig, const char *bytes, gsize length);
void fuzz_tables(Rig *rig, const char *bytes, gsize length);
void fuzz_pages(Rig *rig, const char *bytes, gsize length);
void fuzz_workbooks(Rig *rig, const char *bytes, gsize length);
void fuzz_office(Rig *rig, const char *bytes, gsize length);
