/* Google prices a machine and its GPUs apart, and SkyPilot's catalog keeps them in separate rows. */
#pragma once

#include "ingest/tables/prices/book.h"

typedef struct Hosts Hosts;

Hosts *hosts_new(void);
void hosts_free(Hosts *hosts);

/* A machine without the GPUs that it must have. Its `known` row says which those are. `zone` may be NULL. */
void hosts_add_machine(Hosts *hosts, const ListedPrice *machine, const char *zone);
/* GPUs without a machine. */
void hosts_add_gpus(Hosts *hosts, const ListedPrice *gpus, const char *zone);

/* Adds each machine that has a price for its GPUs in its zone, and notes what is left without its other half. */
void hosts_join(const Hosts *hosts, PriceBook *book, Reading *reading);
