/* SGLang's bench_one_batch, once called bench_latency: one fixed batch, prefilled and then decoded. */
#pragma once

#include "ingest/serving/result.h"

gboolean one_batch_shows(const char *text);

/* FALSE if the object is not one of its results. */
gboolean one_batch_read_item(JsonItem item, Reading *reading);
void one_batch_read_console(Input *input, Reading *reading);
