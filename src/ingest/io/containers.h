/* Opens archives and e-mails, so that what they hold is read like the files of a folder. */
#pragma once

#include "ingest/io/found.h"

/* Holds the bytes of all members, in one temporary file that has no name. */
typedef struct Spool Spool;

Spool *spool_new(void);
void spool_free(Spool *spool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spool, spool_free)

/* Takes a list of Found, and returns it with each container followed by its members, in order of name. A container
 * that is damaged or past a limit gets a reason and no members, as does a shard of training data that was not named. */
GPtrArray *containers_open(GPtrArray *files, Spool *spool);
