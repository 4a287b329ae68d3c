#include "model/accounts/payback.h"

static void derive_savings(Entity *option, Entity *baseline) {
    gboolean is_option = entity_row(baseline, "cash") != NULL;
    const char *otherwise =
        is_option ? "baseline.cash" : "if(timeline.month > 0, timeline.in_horizon * bridge.cost_per_month, 0)";
    entity_set_link(option, "baseline", is_option ? baseline : NULL);
    derive(option, "extra_in_hand", "residual_value%s", is_option ? " - baseline.residual_value" : "");
    derive_row(option, "saving", "%s - cash + if(timeline.month = horizon_months, extra_in_hand, 0)", otherwise);
    derive_row(option, "cumulative_saving", "cumulative_saving[-1] + saving");
    derive(option, "present_saving", "sumproduct(saving[], timeline.discount[])");
}

/* The monthly growth at which all that goes out would come to all that comes in, if each fell on its mean date. `guess`
 * starts the names of the figures, and of the rows of gains and outlays that it is made from. */
static void derive_guess(Entity *option, const char *guess) {
    static const char *const sides[] = {"gain", "outlay"};
    for (guint i = 0; i < G_N_ELEMENTS(sides); i++) {
        const char *row = text_intern("%s_%s", guess, sides[i]);
        derive(option, text_intern("%s_total", row), "sum(%s[])", row);
        derive(option, text_intern("%s_month", row),
               "if(%s_total > 0, sumproduct(%s[], timeline.month[]) / %s_total, 0)", row, row, row);
    }
    derive(option, text_intern("%s_months", guess), "%s_gain_month - %s_outlay_month", guess, guess);
    const char *in = text_intern("%s_gain_total", guess), *out = text_intern("%s_outlay_total", guess);
    derive(option, text_intern("%s_growth", guess),
           "if(turns = 1 and %s > 0 and %s > 0 and %s_months <> 0, (%s / %s) ^ (1 / %s_months), 1)", in, out, guess, in,
           out, guess);
}

/* A spreadsheet's own first guess is too far off for monthly rates, so the search starts from one that is corrected
 * once. */
static void derive_rate_of_return(Entity *option) {
    derive_row(option, "direction", "if(abs(saving) < 0.005, direction[-1], if(saving > 0, 1, -1))");
    derive_row(option, "turn", "if(direction * direction[-1] < 0, 1, 0)");
    derive(option, "turns", "sum(turn[])");
    derive_row(option, "first_gain", "max(saving, 0)");
    derive_row(option, "first_outlay", "max(-saving, 0)");
    derive_guess(option, "first");
    derive_row(option, "second_gain", "first_gain / first_growth ^ timeline.month");
    derive_row(option, "second_outlay", "first_outlay / first_growth ^ timeline.month");
    derive_guess(option, "second");
    derive(option, "irr", "if(turns = 1, 12 * irr(saving[], first_growth * second_growth - 1), none)");
}

void payback_derive(Entity *option, Entity *baseline) {
    derive_savings(option, baseline);
    derive_row(option, "behind_until", "if(cumulative_saving < -0.005, timeline.in_horizon * (timeline.month + 1), 0)");
    derive(option, "ahead_from", "most(behind_until[])");
    derive(option, "payback_month", "if(ahead_from <= horizon_months, ahead_from, none)");
    derive_rate_of_return(option);
}
