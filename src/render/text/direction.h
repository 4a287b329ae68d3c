/* Keeps the numbers of an English sentence out of a right-to-left name that stands in it. */
#pragma once

/* Unicode pulls the numbers after a Hebrew or Arabic name into it, which would part "11 January" round the name. The
 * sentences round a name are English, so directions are found on a copy in which those digits are letters. This
 * returns that copy, which has the same length. `text` is valid UTF-8. */
char *direction_mask_digits(const char *text);
