/* A number, a text or nothing. Missing is a state of its own, never 0 or NaN. */
#pragma once

#include "base/intern.h"

typedef enum { VALUE_NONE, VALUE_NUMBER, VALUE_TEXT } ValueKind;

typedef struct {
    ValueKind kind;
    double number;    /* finite */
    const char *text; /* interned, valid UTF-8 */
} Value;

/* How an input is known, from the most solid to the least; or that the plan chose it; or that it is worked out. */
typedef enum {
    BASIS_MEASURED,
    BASIS_QUOTED,
    BASIS_CATALOG,
    BASIS_STATED,
    BASIS_DEFAULT,
    BASIS_PLANNED,
    BASIS_DERIVED
} Basis;

Value value_none(void);
/* None unless finite. */
Value value_number(double number);
/* None for NULL. Invalid UTF-8 is mended. */
Value value_text(const char *text);
/* NaN unless it is a number. */
double value_as_number(Value value);
gboolean value_equal(Value a, Value b);

const char *basis_name(Basis basis);
gboolean basis_from_name(const char *name, Basis *basis);
