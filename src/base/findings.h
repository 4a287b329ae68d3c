/* Findings: what a reader of the briefing should know about its figures. They never stop a build. */
#pragma once

#include "base/place.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct {
    const char *code; /* interned: "impossible-throughput" */
    Severity severity;
    const char *subject; /* interned: "run.x"; a file's path before it belongs to an entity; or "briefing" */
    char *message;       /* whole sentences that a buyer can follow */
    Place place;
    const char *statement; /* interned: the message without its advice, for a page that is signed */
    gboolean is_caution;   /* whoever signs must see it */
} Finding;

/* An array of Finding *, which it owns. */
typedef GPtrArray Findings;

Findings *findings_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, g_ptr_array_unref)

Finding *findings_add(Findings *findings, const char *code, Severity severity, const char *subject, Place place,
                      const char *format, ...) G_GNUC_PRINTF(6, 7);

/* Ends the message with what the operator can do about it. Returns `finding`. */
Finding *finding_advise(Finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Copies each of `from`, giving it `subject` unless that is NULL. */
void findings_copy(Findings *findings, const Findings *from, const char *subject);

/* The first with this code and, unless NULL, this subject. */
const Finding *findings_find(const Findings *findings, const char *code, const char *subject);

/* Errors first, then warnings, then notes, otherwise in their order; exact repeats are dropped. */
void findings_sort(Findings *findings);

const char *severity_name(Severity severity);
