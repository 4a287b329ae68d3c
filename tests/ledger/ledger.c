#include "ledger/derive.h"
#include "ledger/explain.h"
#include "ledger/spreadsheet.h"
#include "ledger/trial.h"
#include "support/support.h"

#include <signal.h>
#include <stdio.h>

static const Validity positive = {0, INFINITY, TRUE}, any = {-INFINITY, INFINITY};

static Figure *input(Entity *entity, const char *column, double number, Validity validity) {
    return ledger_input(entity, column, UNIT_NUMBER, column, value_number(number), BASIS_STATED, validity);
}

/* Offers a, b and c cost 3, none and 2; `pick` ranges over them, and has p = 2, q = 3 and z = 0. */
static Ledger *sample(void) {
    Ledger *ledger = ledger_new("USD", 0);
    kinds_declare(ledger->kinds, "kind offer | Offers\nkind pick | Pick\n"
                                 "in offer\nresult cost | number | Cost\ninput rebate | number | Rebate\n"
                                 "flow paid | money | Paid\n"
                                 "in pick\nresult x | number | X\nresult best | text | Best\nlink gone | offer | Gone\n"
                                 "link unset | offer | Unset\nflow cash | money | Cash\nbalance half | money | Half\n");
    ledger->last_month = 3;
    static const double prices[] = {3, -1, 2};
    for (int i = 0; i < 3; i++) {
        Entity *offer = ledger_add_entity(ledger, "offer", (char[]){(char)('a' + i), 0}, NULL);
        input(offer, "price", prices[i], any)->place = place_line("quotes.csv", i + 2);
        derive(offer, "cost", "if(price > 0, price, none)");
    }
    Entity *pick = ledger_add_entity(ledger, "pick", NULL, NULL);
    entity_set_group(pick, "offers", ledger_entity(ledger, "offer.a"), 3);
    entity_set_link(pick, "gone", ledger_entity(ledger, "offer.b"));
    input(pick, "p", 2, positive);
    input(pick, "q", 3, positive);
    input(pick, "z", 0, any);
    return ledger;
}

static void name_figure(GString *out, const Figure *figure, G_GNUC_UNUSED void *data) {
    g_string_append(out, figure->column);
}

static gboolean name_range(GString *out, Figure *const *figures, G_GNUC_UNUSED guint count, G_GNUC_UNUSED void *data) {
    g_string_append_printf(out, "%ss", figures[0]->column);
    return TRUE;
}

static void name_ids(GString *out, G_GNUC_UNUSED const Entity *first, G_GNUC_UNUSED guint count,
                     G_GNUC_UNUSED void *data) {
    g_string_append(out, "ids");
}

Test(ledger, one_formula_gives_the_value_and_its_twin) {
    static const char *const cases[][3] = {
        {"p + q * 4 - (p - q)", "15", "p+q*4-(p-q)"},
        {"q / (p * q) / p", "0.25", "q/(p*q)/p"},
        {"-p ^ 2", "−4", "-(p^2)"},
        {"p ^ -(q - 1)", "0.25", "p^(-(q-1))"},
        {"ceil(q / p) + floor(-q / p)", "0", "ROUNDUP(q/p,0)+INT((-q)/p)"},
        {"ceil(z - 1.5)", "−1", "(-INT(-(z-1.5)))"},
        {"round(p / q, 2)", "0.67", "ROUND(p/q,2)"},
        {"if(p < q and q > 0 and z = 0, 'yes', 'no')", "yes", "IF(AND(p<q,q>0,z=0),\"yes\",\"no\")"},
        {"if(z = 0, p, q / z)", "2", "IF(z=0,p,q/z)"},
        {"if(z > 0 and p > 1, q / z, 0)", "0", "IF(AND(z>0,p>1),q/z,0)"},
        {"if(z > 0 or p > 1, q / z, 0)", "n/a", "IF(OR(z>0,p>1),IF(z=0,\"n/a\",q/z),0)"},
        {"if(z >= 0, q / z, 0)", "n/a", "IF(z>=0,IF(z=0,\"n/a\",q/z),0)"},
        {"if(q <= p, 0, 1 / (q - p))", "1", "IF(q<=p,0,1/(q-p))"},
        {"1 / (q - p)", "1", "IF(q-p=0,\"n/a\",1/(q-p))"},
        {"q / (p * z)", "n/a", "IF(z=0,\"n/a\",q/(p*z))"},
        {"sqrt(z - 1)", "n/a", "IF(z-1<0,\"n/a\",SQRT(z-1))"},
        {"abs(z) ^ z", "n/a", "IF(AND(ABS(z)=0,z<=0),\"n/a\",ABS(z)^z)"},
        {"z ^ p", "0", "IFERROR(z^p,\"n/a\")"},
        {"(p * 1e300) ^ q", "n/a", "IFERROR((p*1e+300)^q,\"n/a\")"},
        {"min(p, gone.cost)", "n/a", "IF(cost=\"n/a\",\"n/a\",MIN(p,cost))"},
        {"p / (gone.cost - q)", "n/a", "IF(cost=\"n/a\",\"n/a\",IF(cost-q=0,\"n/a\",p/(cost-q)))"},
        {"if(gone.cost > p, gone.cost * 2, 0)", "n/a", "IF(cost=\"n/a\",\"n/a\",IF(cost>p,cost*2,0))"},
        {"if(known(gone.cost), 1 + gone.cost, p)", "2", "IF(ISNUMBER(cost),1+cost,p)"},
        {"p * if(z > 0, z, none)", "n/a", "IF(IF(z>0,z,\"n/a\")=\"n/a\",\"n/a\",p*IF(z>0,z,\"n/a\"))"},
        {"sum(offers[].cost)", "n/a", "IF(COUNT(costs)<3,\"n/a\",SUM(costs))"},
        {"sum(offers[].price)", "4", "SUM(prices)"},
        {"total(offers[].cost)", "5", "IF(COUNT(costs)=0,\"n/a\",SUM(costs))"},
        {"which(offers[].cost)", "c", "IF(COUNT(costs)=0,\"n/a\",INDEX(ids,MATCH(MIN(costs),costs,0)))"},
        {"lookup('a', offers[].price)", "3", "IF(ISNA(MATCH(\"a\",ids,0)),\"n/a\",INDEX(prices,MATCH(\"a\",ids,0)))"},
        {"sumif(offers[].price, p, offers[].price)", "2", "SUMIF(prices,p,prices)"},
        {"{offer.c.cost} * {offer.a.cost}", "6", "IF(COUNT(cost,cost)<2,\"n/a\",cost*cost)"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Ledger) ledger = sample();
        const Figure *figure = derive(ledger_entity(ledger, "pick"), "x", "%s", cases[i][0]);
        g_autoptr(Analysis) analysis = analysis_new(ledger);
        g_autoptr(GString) twin = g_string_new(NULL);
        spreadsheet_formula(twin, figure, analysis, &(CellNames){name_figure, name_range, name_ids});
        cr_expect_str_eq(figure_format(figure, FORMAT_EXACT), cases[i][1], "%s gave %s", cases[i][0],
                         figure_format(figure, FORMAT_EXACT));
        cr_expect_str_eq(twin->str, cases[i][2]);
    }
}

Test(ledger, a_typed_value_stands_and_an_optional_figure_may_be_left_out) {
    g_autoptr(Ledger) ledger = sample();
    Entity *pick = ledger_entity(ledger, "pick");
    cr_expect_null(figure_formula(derive(pick, "p", "q * 2")));
    cr_expect_null(derive_optional(pick, "x", "p * gone.rebate * unset.cost"));
    cr_expect_null(ledger_figure(ledger, "pick.x"));
}

/* Runs in a process of its own, which it ends. */
static void expect_abort(Figure *(*add)(Entity *, const char *, const char *, ...), const char *column,
                         const char *formula) {
    cr_assert_not_null(freopen("/dev/null", "w", stderr));
    add(ledger_entity(sample(), "pick"), column, "%s", formula);
}

Test(ledger, a_misspelt_name_fails_even_where_the_figure_is_optional, .signal = SIGTRAP) {
    expect_abort(derive_optional, "x", "p * unset.cots");
}

Test(ledger, a_missing_name_fails_where_the_figure_is_not_optional, .signal = SIGTRAP) {
    expect_abort(derive, "x", "p * gone.rebate");
}

Test(ledger, a_column_that_the_registry_lacks_fails, .signal = SIGTRAP) {
    expect_abort(derive, "y", "p");
}

Test(ledger, months_follow_one_formula) {
    g_autoptr(Ledger) ledger = sample();
    Entity *pick = ledger_entity(ledger, "pick");
    derive_months(pick, "cash", 0, 0, "p");
    derive_months(pick, "cash", 1, 3, "cash[-1] * q");
    derive_row(pick, "half", "cash / 2");
    cr_expect_eq(ledger_figure(ledger, "pick.half.3")->value.number, 27);
    cr_expect_eq(ledger_calculate(pick, "sumproduct(cash[], half[])").number, 2 + 18 + 162 + 1458);
}

Test(ledger, a_row_may_be_inputs_and_be_read_at_any_distance) {
    g_autoptr(Ledger) ledger = sample();
    Entity *pick = ledger_entity(ledger, "pick");
    static const double flows[] = {-100, 0, 121, 0};
    for (int month = 0; month <= 3; month++)
        ledger_input_month(pick, "cash", month, value_number(flows[month]), BASIS_STATED, any);
    const Row *half = derive_row(pick, "half", "cash[-2] + cash[+1]");
    static const double wanted[] = {0, 121, -100, 0};
    for (int month = 0; month <= 3; month++)
        cr_expect_eq(row_figure(half, month)->value.number, wanted[month]);
    expect_near(ledger_calculate(pick, "irr(cash[], 0.01)").number, 0.1, 1e-12);
}

Test(ledger, a_row_sums_the_same_month_of_a_group) {
    g_autoptr(Ledger) ledger = sample();
    const GPtrArray *offers = ledger_entities(ledger, "offer");
    for (guint i = 0; i < offers->len; i++)
        derive_row(offers->pdata[i], "paid", "paid[-1] + price");
    const Row *cash = derive_row(ledger_entity(ledger, "pick"), "cash", "sum(offers[].paid) + {offer.a.paid}");
    cr_expect_eq(row_figure(cash, 2)->value.number, 3 * (3 - 1 + 2) + 3 * 3);
}

Test(ledger, a_month_that_only_some_of_a_group_have_fails, .signal = SIGTRAP) {
    g_autoptr(Ledger) ledger = sample();
    const GPtrArray *offers = ledger_entities(ledger, "offer");
    for (guint i = 0; i < offers->len; i++)
        derive_months(offers->pdata[i], "paid", 0, i == 1 ? 1 : 3, "price");
    cr_assert(freopen("/dev/null", "w", stderr));
    derive_row(ledger_entity(ledger, "pick"), "cash", "sum(offers[].paid)");
}

Test(ledger, a_month_that_none_of_a_group_has_counts_as_zero) {
    g_autoptr(Ledger) ledger = sample();
    const GPtrArray *offers = ledger_entities(ledger, "offer");
    for (guint i = 0; i < offers->len; i++)
        derive_months(offers->pdata[i], "paid", 0, 1, "price");
    const Row *cash = derive_row(ledger_entity(ledger, "pick"), "cash", "sum(offers[].paid) + p");
    cr_expect_eq(row_figure(cash, 1)->value.number, 3 - 1 + 2 + 2);
    cr_expect_eq(row_figure(cash, 2)->value.number, 2);
}

Test(ledger, a_trial_moves_all_that_follows_and_leaves_the_ledger_alone) {
    g_autoptr(Ledger) ledger = sample();
    const Figure *best = derive(ledger_entity(ledger, "pick"), "best", "which(offers[].cost)");
    g_autoptr(Trial) trial = trial_new(ledger);
    trial_set(trial, ledger_figure(ledger, "offer.b.price"), value_number(2));
    cr_expect_str_eq(trial_value(trial, best).text, "b", "the first of a tie wins");
    cr_expect_str_eq(best->value.text, "c");
    trial_set(trial, ledger_figure(ledger, "offer.a.cost"), value_number(1));
    cr_expect_str_eq(trial_value(trial, best).text, "a");
    trial_set(trial, ledger_figure(ledger, "offer.a.price"), value_number(9));
    cr_expect_str_eq(trial_value(trial, best).text, "a", "a figure that is held does not follow its formula");
    trial_reset(trial);
    cr_expect_str_eq(trial_value(trial, best).text, "c");
    cr_expect_eq(trial_value(trial, ledger_figure(ledger, "offer.b.cost")).kind, VALUE_NONE);
}

Test(ledger, explains_down_to_the_line_and_suggests_ids) {
    g_autoptr(Ledger) ledger = sample();
    g_autofree char *tree = ledger_explain(ledger_figure(ledger, "offer.c.cost"));
    cr_expect_str_eq(tree, "offer.c.cost = 2  (Cost)\n│ = if(price > 0, price, none)\n"
                           "└─ offer.c.price = 2  (price) [stated: quotes.csv:4]\n");
    g_autofree char *suggestion = ledger_suggest(ledger, "ofer.c.cots");
    expect_contains(suggestion, "Did you mean offer.c.cost");
}
