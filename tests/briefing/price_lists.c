/* Which listed prices a briefing takes, and the ids that it knows them by. All prices are made up. */
#include "base/text.h"
#include "loading.h"

#define CATALOG "InstanceType,AcceleratorName,AcceleratorCount,Price,Region\n"

/* "id=price ..." */
static const char *offers_in(const Loaded *loaded) {
    g_autoptr(GString) all = g_string_new(loaded->errors);
    for (guint i = 0; loaded->briefing && i < count_of(loaded, SECTION_OFFERS); i++) {
        const Record *offer = loaded->briefing->records[SECTION_OFFERS]->pdata[i];
        g_string_append_printf(all, "%s=%.0f ", offer->id, record_number(offer, "price", 0));
    }
    return intern(all->str);
}

Test(price_lists, the_price_in_effect_on_the_briefings_date_is_taken) {
    const char *list = "armSkuName,retailPrice,armRegionName,effectiveStartDate\n"
                       "Standard_NC6s_v3,3,west,2026-01-01\nStandard_NC6s_v3,2,west,2027-06-01\n";
    g_autoptr(Loaded) before = LOAD_FILES("briefing.yaml", "date: 2027-01-11\ninputs: azure.csv", "azure.csv", list);
    cr_expect_str_eq(offers_in(before), "azure-v100-pcie-16=3 ");
    g_autoptr(Loaded) after = LOAD_FILES("briefing.yaml", "date: 2027-07-01\ninputs: azure.csv", "azure.csv", list);
    cr_expect_str_eq(offers_in(after), "azure-v100-pcie-16=2 ");
}

Test(price_lists, clouds_that_only_their_folders_name_are_kept_apart) {
    g_autoptr(Loaded) loaded = LOAD_FILES("briefing.yaml", "inputs: [fern/, hill/]", "fern/vms.csv",
                                          CATALOG "a,H200,1,4,west\n", "hill/vms.csv", CATALOG "b,H200,1,3,west\n");
    cr_expect_str_eq(offers_in(loaded), "fern-h200-sxm=4 skypilot-catalog-h200-sxm=3 ");
}

Test(price_lists, a_row_added_to_the_catalog_changes_no_id) {
    g_autoptr(Loaded) loaded = LOAD_FILES("briefing.yaml", "inputs: rates.csv", "rates.csv",
                                          "Vendor,GPU,Price per GPU-hour\nFern,NVIDIA T4,1\nFern,V100 32GB,2\n");
    cr_expect_str_eq(offers_in(loaded), "fern-nvidia-t4-on-demand=1 fern-v100-sxm-32-on-demand=2 ");
}

Test(price_lists, an_id_that_counts_rows_across_tiers_keeps_its_row) {
    const char *card = "Vendor,GPU,price_tier,Price per GPU-hour\nFern,B200,12mo,5\nFern,B200,on_demand,7\n";
    g_autoptr(Loaded) plain = LOAD_FILES("briefing.yaml", "inputs: rates.csv", "rates.csv", card);
    cr_expect_str_eq(offers_in(plain), "fern-b200-reserved=5 fern-b200-on-demand=7 ");
    g_autoptr(Loaded) named = LOAD_FILES(
        "briefing.yaml", "inputs: rates.csv\nneed: {gpus: 8, offers: [fern-b200-on-demand-2]}", "rates.csv", card);
    cr_expect_str_eq(offers_in(named), "fern-b200-on-demand=5 fern-b200-on-demand-2=7 ");
}
