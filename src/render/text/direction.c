#include "render/text/direction.h"

#include <glib.h>
#include <hb.h>
#include <string.h>

static gboolean runs_right_to_left(gunichar character) {
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
}

/* `from` to `to` lies between right-to-left words and left-to-right ones, or the end of the line. A number straight
 * after the words is theirs, as in "Cloud 9", unless it leads into the next word, as in "9 May". */
static void mask_digits(char *from, const char *to) {
    char *at = from + strspn(from, " ");
    while (g_ascii_isdigit(*at) || (at > from && g_ascii_isdigit(at[-1]) && *at && strchr(".,:/-", *at)))
        at++;
    gboolean leads_on = at + strspn(at, " ") == to && *to && *to != '\n';
    for (at = leads_on ? from : at; at < to; at++)
        if (g_ascii_isdigit(*at))
            *at = 'x';
}

char *direction_mask_digits(const char *text) {
    char *copy = g_strdup(text), *after_words = NULL;
    for (char *at = copy;; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (runs_right_to_left(character) || (after_words && after_words == at && g_unichar_ismark(character))) {
            after_words = g_utf8_next_char(at);
        } else if (after_words && (!character || character == '\n' || g_unichar_isalpha(character))) {
            mask_digits(after_words, at);
            after_words = NULL;
        }
        if (!character)
            return copy;
    }
}
