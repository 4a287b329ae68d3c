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

/* The search starts from the rate that would hold if all that goes out, and all that comes in, fell on their mean
 * dates, corrected once. A spreadsheet's own first guess is too far off for monthly rates. */
static void derive_rate_of_return(Entity *option) {
    derive_row(option, "gain", "max(saving, 0)");
    derive_row(option, "outlay", "gain - saving");
    derive_row(option, "direction", "if(abs(saving) < 0.005, direction[-1], if(saving > 0, 1, -1))");
    derive_row(option, "turn", "if(direction * direction[-1] < 0, 1, 0)");
    derive(option, "turns", "sum(turn[])");
    derive(option, "total_gain", "sum(gain[])");
    derive(option, "total_outlay", "sum(outlay[])");
    derive(option, "gain_month", "if(total_gain > 0, sumproduct(gain[], timeline.month[]) / total_gain, none)");
    derive(option, "outlay_month", "if(total_outlay > 0, sumproduct(outlay[], timeline.month[]) / total_outlay, none)");
    derive(option, "months_invested", "if(turns = 1, gain_month - outlay_month, none)");
    derive(option, "first_guess", "if(turns = 1, (total_gain / total_outlay) ^ (1 / months_invested) - 1, 0)");
    derive_row(option, "gain_at_guess", "gain / (1 + first_guess) ^ timeline.month");
    derive_row(option, "outlay_at_guess", "outlay / (1 + first_guess) ^ timeline.month");
    derive(option, "guess_error", "if(turns = 1, sum(gain_at_guess[]) / sum(outlay_at_guess[]), 1)");
    derive(option, "months_at_guess",
           "if(turns = 1, (sumproduct(gain_at_guess[], timeline.month[]) / guess_error - "
           "sumproduct(outlay_at_guess[], timeline.month[])) / sum(outlay_at_guess[]), 1)");
    derive(option, "second_guess", "(1 + first_guess) * guess_error ^ (1 / months_at_guess) - 1");
    derive(option, "irr", "if(turns = 1, 12 * irr(saving[], second_guess), none)");
}

void payback_derive(Entity *option, Entity *baseline) {
    derive_savings(option, baseline);
    derive_row(option, "behind_until", "if(cumulative_saving < -0.005, timeline.in_horizon * (timeline.month + 1), 0)");
    derive(option, "ahead_from", "most(behind_until[])");
    derive(option, "payback_month", "if(ahead_from <= horizon_months, ahead_from, none)");
    derive_rate_of_return(option);
}
