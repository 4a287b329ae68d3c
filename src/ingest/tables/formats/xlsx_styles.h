/* What a workbook's number formats say about a stored number. */
#pragma once

#include "base/xml.h"

typedef struct {
    gboolean is_date;
    gboolean is_time; /* a share of a day, shown as hours and minutes */
    gboolean is_percent;
    const char *currency; /* interned, or NULL */
} NumberStyle;

/* An array of NumberStyle, by a cell's `s` attribute. `styles` may be NULL. */
GArray *xlsx_styles_read(const xmlDoc *styles);

/* The number as text that means what the sheet shows: "0.2", "20%", "2027-01-11", "5400 s". */
char *xlsx_styles_show(const NumberStyle *style, double number, gboolean from_1904);
