/* Holds each record to its kind's own proof, and calls it doubtful for each doubt in the evidence: see proof.h. */
#pragma once

#include "ingest/reader.h"

void prove(Reading *reading);
