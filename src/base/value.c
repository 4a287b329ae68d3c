#include "base/value.h"

#include <math.h>
#include <string.h>

static const char *const basis_names[] = {"measured", "quoted", "catalog", "stated", "default", "planned", "derived"};

Value value_none(void) {
    return (Value){VALUE_NONE, 0, NULL};
}

Value value_number(double number) {
    /* Adding zero turns -0 into 0. */
    return isfinite(number) ? (Value){VALUE_NUMBER, number + 0.0, NULL} : value_none();
}

Value value_text(const char *text) {
    if (!text)
        return value_none();
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    return (Value){VALUE_TEXT, 0, intern(mended ? mended : text)};
}

double value_as_number(Value value) {
    return value.kind == VALUE_NUMBER ? value.number : NAN;
}

gboolean value_equal(Value a, Value b) {
    if (a.kind != b.kind)
        return FALSE;
    return a.kind == VALUE_TEXT ? strcmp(a.text, b.text) == 0 : a.kind == VALUE_NONE || a.number == b.number;
}

const char *basis_name(Basis basis) {
    return basis_names[basis];
}

gboolean basis_from_name(const char *name, Basis *basis) {
    for (guint i = 0; i < G_N_ELEMENTS(basis_names); i++) {
        if (g_strcmp0(name, basis_names[i]) == 0) {
            *basis = (Basis)i;
            return TRUE;
        }
    }
    return FALSE;
}
