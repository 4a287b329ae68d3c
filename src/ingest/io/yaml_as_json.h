/* Streams YAML as JSON, for the tools that write the same report in either. */
#pragma once

#include "ingest/io/json_splitter.h"
#include "ingest/io/stream.h"

/* Each document is one line. Scalars become strings, and nulls and aliases null. It stops where the YAML is faulty. */
void yaml_as_json(Stream *stream, JsonSplitter *splitter);
