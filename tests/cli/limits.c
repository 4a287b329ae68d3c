/* Past each limit comes a clear refusal. Without sanitizers, it must come within 2 GiB and 10 s of processor time. */
#include "shell_folder.h"

#ifdef GPUBRIEF_SANITIZED
#define CAPPED "gpubrief"
#else
#define CAPPED "ulimit -v 2097152; ulimit -t 10; gpubrief"
#endif

/* Makes an input with one command, and expects gpubrief to refuse it. */
typedef struct {
    const char *make;
    const char *arguments;
    const char *message;
} Refusal;

/* `repeat TEXT COUNT` prints it so many times on one line. */
#define TOOLS "repeat() { yes -- \"$1\" | head -n $2 | tr -d '\\n'; }; F='" SOURCE_DIR "/tests/fixtures'; "
#define QUOTES "echo 'Provider,Accelerator,Price per GPU-hour'"
#define OPEN_WORKBOOK "gpubrief init --quotes && unzip -q quotes.xlsx -d x && rm quotes.xlsx && cd x && "
#define SHUT_WORKBOOK " && /usr/bin/python3 -m zipfile -c ../quotes.xlsx *"

static void expect_refusals(const Refusal *refusals, guint count) {
    for (const Refusal *refusal = refusals; refusal < refusals + count; refusal++) {
        g_autoptr(Scratch) folder = shell_folder_new();
        expect_success(folder, TOOLS "%s", refusal->make);
        expect_command(folder, 1, refusal->message, CAPPED " build %s", refusal->arguments);
        expect_success(folder, "test ! -e output");
    }
}

#define REFUSED(...)                                                                                                   \
    static const Refusal refusals[] = {__VA_ARGS__};                                                                   \
    expect_refusals(refusals, G_N_ELEMENTS(refusals))

/* These take minutes under the sanitizers. */
static void skip_if_sanitized(void) {
#ifdef GPUBRIEF_SANITIZED
    cr_skip_test("needs a build without sanitizers");
#endif
}

Test(limits, sizes) {
    REFUSED({"(cat $F/megatron/train.log; repeat xxxxx 1000000; echo) > a.log", "a.log", "limit of 4 MiB"},
            {"truncate -s 9M briefing.yaml", "", "at most 8 MiB"}, {"truncate -s 9M small.xml", "", "at most 8 MiB"},
            {"truncate -s 9M definitions/cost.xml", "", "at most 8 MiB"},
            {"truncate -s 9M a.png; echo 'logo: a.png' >> briefing.yaml", "", "at most 8 MiB"},
            {"printf 'PK\\3\\4' > a.xlsx; truncate -s 129M a.xlsx", "a.xlsx", "limit of 128 MiB"},
            {"truncate -s 600M a.json", "--previous a.json", "too large"},
            {"echo 'assumptions: {horizon_months: 121}' >> briefing.yaml", "", "from 1 to 120 months"});
}

Test(limits, nesting) {
    REFUSED(
        {"(printf 'title: '; repeat [ 200000) > briefing.yaml", "", "nested over 64 levels"},
        {"(printf '{\"model_type\": \"llama\", \"hidden_size\": 8, \"num_hidden_layers\": '; repeat [ 200000) > a.json",
         "a.json", "nested deeper than the limit of 64"},
        {"repeat [ 200000 > a.json", "--previous a.json", "not a briefing.json"},
        {"(echo '<template version=\"1\">'; repeat '<b>' 200000) > small.xml", "", "nested"},
        {"(echo '<template version=\"1\"><p>{'; repeat '(' 200000; echo '}</p></template>') > small.xml", "", "nested"},
        {"(echo '<html>'; repeat '<table><tr><td>' 20000) > a.html", "a.html", "a.html"},
        {"mkdir -p a$(repeat /a 70)", "a", "more than 64 folders deep"});
}

Test(limits, aliases) {
    REFUSED({"(echo 'a0: &a0 [x, x]'; for i in $(seq 40); do p=*a$((i - 1)); echo \"a$i: &a$i [$p, $p, $p]\"; done) "
             "> briefing.yaml",
             "", "500000"},
            {"(printf 'title: &a '; repeat xxxx 250000; printf '\\ninputs: ['; repeat '*a, ' 99999; echo ']') > "
             "briefing.yaml",
             "", "500000"},
            {"echo 'runs: &a [*a]' > briefing.yaml", "", "briefing.yaml:1"});
}

Test(limits, tables) {
    REFUSED({"(" QUOTES "; echo A,H100,2; repeat x, 2001) > a.csv", "a.csv", "more than 2000 columns"},
            {OPEN_WORKBOOK "sed -i 's|</sheetData>|<row><c r=\"A9000000\"><v>1</v></c></row>&|' "
                           "xl/worksheets/sheet1.xml" SHUT_WORKBOOK,
             "quotes.xlsx", "5000000 cells"});
}

Test(limits, packed_files) {
    REFUSED({"head -c 16M /dev/zero | gzip > z; (gzip < $F/megatron/train.log; for i in $(seq 200); do cat z; done) "
             "> a.log.gz",
             "a.log.gz", "limit of"},
            {OPEN_WORKBOOK "truncate -s 129M xl/worksheets/sheet1.xml" SHUT_WORKBOOK, "quotes.xlsx", "128 MiB"});
}

Test(limits, json_that_is_cut_short_is_not_taken_for_a_table) {
    REFUSED({"printf '[\\n{\"accelerator\",\"price\",\"per\"\\n\"H100\",2,\"gpu' > a.json", "a.json",
             "It is not a log, table or spec sheet"});
}

Test(limits, counts) {
    REFUSED(
        {"(echo 'scenarios:'; seq -f '- {id: s%g, set: {offer.rent.price: 3}}' 51) >> briefing.yaml", "",
         "more than 50 scenarios"},
        {"echo \"inputs: ['$(repeat '{a,b}' 30)']\" > briefing.yaml", "", "limit of 1000 patterns"},
        {"(echo 'offers:'; echo '- capex:'; seq -f '    line%g: 5' 1001) > briefing.yaml", "", "limit of 1000 keys"},
        {"(" QUOTES "; seq -f 'P%g,H100 SXM,2' 201) > a.csv; printf 'inputs: [a.csv]\\nneed: {gpus: 8}' > a.yaml",
         "a.yaml", "200"});
}

#define MANY_RUNS(count)                                                                                               \
    "(echo id,accelerator,model,gpus,tokens_per_s; seq -f 'r%g,h100-sxm,gpt3-175b,128,50000' " count ") > runs.csv; "

Test(limits, jobs_figures_and_files, .init = skip_if_sanitized) {
    REFUSED(
        {MANY_RUNS("201") "(" QUOTES "; seq -f 'P%g,H100 SXM,2' 101) > a.csv; "
                          "(echo 'inputs: [a.csv, runs.csv]'; echo 'workloads:'; "
                          "seq -f '- {id: w%g, model: gpt3-175b, tokens: 1T}' 101) > a.yaml",
         "a.yaml", "which is the limit"},
        {MANY_RUNS("20001"), "runs.csv", "limit of 20000 runs and offers"},
        {"mkdir a; cd a; for i in 1 2 3; do " MANY_RUNS("19000") "sed s/^r/r$i-/ runs.csv > $i.csv; done; rm runs.csv",
         "a", "600000 figures"},
        {"(" QUOTES "; seq -f 'P%g,H100 SXM,2' 1000000) > a.csv", "a.csv", "limit"},
        {"(" QUOTES "; yes 'P,H100 SXM,2' | head -n 8000000) > a.csv", "a.csv", "limit of 500000 rows"},
        {"mkdir many; cd many; seq 100001 | xargs touch", "many", "limit of 100000 files"});
}

Test(limits, large_documents_of_small_parts, .init = skip_if_sanitized) {
    REFUSED(
        {"(printf '{\"model_type\": \"llama\", \"hidden_size\": 8, \"num_hidden_layers\": ['; repeat '{},' 30000000) "
         "> a.json",
         "a.json", "more JSON values"},
        {"(printf [; repeat '{},' 30000000) > a.json", "--previous a.json", "more JSON values"},
        {"(echo '<html><table><tr><th>Accelerator<th>Price<tr><td>H100<td>2'; repeat '<br>\t' 24000000) > a.html",
         "a.html", "limit"},
        {OPEN_WORKBOOK "(echo '<worksheet><sheetData>'; repeat '<row/> ' 17000000; echo '</sheetData></worksheet>')"
                       " > xl/worksheets/sheet1.xml" SHUT_WORKBOOK,
         "quotes.xlsx", "500,000 cells"},
        {"(echo 'runs:'; seq -f '- {id: r%g, acelerator: x, model: m}' 60000) > briefing.yaml", "", "more."},
        {MANY_RUNS("10000") "echo \"{inputs: [runs.csv], workloads: [{id: w, tokens: 1T, runs: [$(seq -s, -f q%g "
                            "20000)]}]}\" > a.yaml",
         "a.yaml", "more."},
        {"seq -f 'key%g: 1' 200000 > briefing.yaml", "", "limit of 1000 keys"},
        {"yes 'nothing of note' | head -c 200M > a.log", "a.log", "limit of the search"});
}

#define MAIL "printf 'From: a@b.example\\nSubject: Prices\\n'"
#define PACK(name) " && /usr/bin/python3 -m zipfile -c " name

Test(limits, emails) {
    REFUSED(
        {"(" MAIL
         "; printf 'Content-Type: multipart/mixed; boundary=b\\n\\n'; repeat '--b~~x~' 3000000 | tr '~' '\\n') > a.eml",
         "a.eml", "limit of 500000 parts"},
        {"(" MAIL "; yes 'X-A: b' | head -n 5000000) > a.eml", "a.eml", "limit of 500000 parts"},
        {"(" MAIL "; printf 'To: '; repeat a@b, 5000000) > a.eml", "a.eml", "limit of 500000 parts"},
        {"(" MAIL "; echo; yes 'We offer H100 SXM at $2.10 per GPU-hour.' | head -n 5001) > a.eml", "a.eml",
         "limit of 5000 lines"});
}

#define ITEMS "echo 'Description,Qty,Unit price'; echo 'Server with 8x H100 SXM,1,240000'"

Test(limits, quotations) {
    REFUSED(
        {"(" ITEMS "; seq -f 'Part %g,1,20' 5000) > a.csv", "a.csv", "limit of 5000 lines"},
        {"(" ITEMS "; seq -f 'Server %g with 8x H100 SXM,1,240000' 100) > a.csv", "a.csv", "limit of 100 GPU systems"});
}

Test(limits, archives, .init = skip_if_sanitized) {
    REFUSED({"mkdir a; (cd a; seq 20001 | xargs touch)" PACK("a.zip a"), "a.zip", "limit of 20000 files"},
            {"truncate -s 9G a.log; tar -cSzf a.tgz a.log", "a.tgz", "limit of 8 GiB"},
            {"cp $F/table/quotes.csv 0; for i in 1 2 3 4 5; do tar -cf $i $((i - 1)); done", "5",
             "within 4 other archives"},
            {"mkdir a; cp $F/table/quotes.csv .; cd a; tar -cPf ../a.tar ../quotes.csv", "a.tar",
             "leads out of the archive"},
            {"ln -s $F/table/quotes.csv link.csv; tar -cf a.tar link.csv", "a.tar", "not followed"});
}

Test(limits, office_documents, .init = skip_if_sanitized) {
    REFUSED({"mkdir word; (echo '<document><body>'; repeat '<p/>' 15000000; echo '</body></document>') > "
             "word/document.xml" PACK("a.docx word"),
             "a.docx", "500,000 cells"},
            {"(echo '<document-content><body><spreadsheet><table><table-row number-rows-repeated=\"1000000\">"
             "<table-cell number-columns-repeated=\"1000\"><p>'; repeat 'H100 ' 2000; "
             "echo '</p></table-cell></table-row></table></spreadsheet></body></document-content>') > content.xml" PACK(
                 "a.ods content.xml"),
             "a.ods", "limit of 32 MiB"});
}

#define CARD(columns, rows)                                                                                            \
    "(echo GPU$(seq -s '' -f ,Seller%g " columns "); yes H200$(repeat ',$3/hr' " columns ") | head -n " rows ") > "    \
    "a.csv"

Test(limits, price_lists_and_results, .init = skip_if_sanitized) {
    REFUSED({CARD("201", "1"), "a.csv", "200 columns of prices"}, {CARD("100", "1001"), "a.csv", "100000 prices"},
            {CARD("10", "210000"), "a.csv", "2000000 prices"},
            {"(cat $F/llama-bench/made-up.md | grep '^|'; yes \"$(grep '^|' $F/llama-bench/made-up.md | tail -n 1)\" | "
             "head -n 20001) > a.md",
             "a.md", "limit of 20000 results"});
}

#define JOBS "echo 'Job,Team,GPU type,GPUs,Start time,End time'"
#define HOURS ",8,2026-10-01 09:00,2026-10-01 12:00"

Test(limits, usage, .init = skip_if_sanitized) {
    REFUSED({"(" JOBS "; seq -f ',t%g,H100" HOURS "' 100001) > a.csv", "a.csv", "100,000 accounts"},
            {"(" JOBS "; seq -f ',t,X%g" HOURS "' 65) > a.csv", "a.csv", "limit of 64 kinds"},
            {"(" JOBS "; echo 'a,t,H100" HOURS "'; echo 'b,t,H100" HOURS "' | sed s/2026/2001/g) > a.csv", "a.csv",
             "limit of 15 years"},
            {"for i in $(seq 1001); do cat $F/sreport/made-up.txt; done > a.txt", "a.txt", "limit of 1000 reports"},
            {"(echo '{\"status\": \"success\", \"data\": {\"resultType\": \"matrix\", \"result\": ['; "
             "seq -s , -f '{\"metric\": {\"__name__\": \"DCGM_FI_DEV_GPU_UTIL\", \"UUID\": \"%g\"}, \"values\": "
             "[[1790816400, \"5\"]]}' 100001; echo ']}}') > a.json",
             "a.json", "limit of 100,000 series"});
}

#define BILL "head -n 1 $F/focus/made-up.csv"
#define CHARGE "sed -n 2p $F/focus/made-up.csv"

Test(limits, bills, .init = skip_if_sanitized) {
    REFUSED(
        {"yes \"$(" BILL "; " CHARGE ")\" | head -n 2002 > a.csv", "a.csv", "limit of 1000 headers"},
        {"(" BILL "; seq -f \"$(" CHARGE " | sed s/,111,/,%g,/)\" 200001) > a.csv", "a.csv", "limit of 200000 sums"},
        {"(" BILL "; " CHARGE " | sed s/2026-10-01T01/2028-10-01T01/) > a.csv", "a.csv", "more time than the limit"},
        {"(" BILL "; " CHARGE " | sed s/^50/1e16/) > a.csv", "a.csv", "past any real ones"});
}

/* Leaves the plan open for more of its keys. */
#define PLAN(offers, months)                                                                                           \
    "(echo 'assumptions: {horizon_months: " months ", worth_after_horizon: 70%}'; echo offers:; "                      \
    "echo '- {id: b, kind: on-demand, accelerator: h100-sxm, price: 3, per: gpu-hour}'; "                              \
    "seq -f '- {id: r%g, kind: reserved, accelerator: h100-sxm, price: 2, per: gpu-hour, term_months: 12}' " offers    \
    "; "                                                                                                               \
    "printf 'plan:\\n  gpus: 100\\n  burst: b\\n'; "
#define SAVED ") > briefing.yaml"

Test(limits, the_plan) {
    REFUSED(
        {PLAN("31", "36") SAVED, "", "the limit is 30"},
        {PLAN("30", "120") "echo '  every_months: 1'" SAVED, "", "limit of 45000"},
        {PLAN("1", "36") "echo \"  shape: [$(repeat 1, 168)1]\"" SAVED, "", "more than 168 levels"},
        {PLAN("1", "36") "echo \"  shape: [$(repeat 1, 200000)1]\"" SAVED, "", "limit of 1000 numbers"},
        {PLAN("1", "36") "echo '  projects:'; seq -f '  - {id: p%g, gpus: 1, from: 2027-03, until: 2027-05}' 101" SAVED,
         "", "100 holdings and as many projects"},
        {PLAN("1", "36") "echo fleet:; seq -f '- {id: f%g, kind: buy, accelerator: h100-sxm, units: 1}' 101" SAVED, "",
         "100 holdings"},
        {PLAN("1", "36") "echo scenarios:; seq -f '- {id: s%g, chance: 5%%, set: {plan.gpus: 9}}' 9" SAVED, "",
         "8 with a 'chance'"},
        {PLAN("1", "36") "echo '  growth: 90%'" SAVED, "", "over 1000000 units"});
}

Test(limits, pipes_and_loops_do_not_hang) {
    REFUSED({"mkfifo a.log", "a.log", "a pipe"}, {"mkfifo a.yaml", "a.yaml", "ordinary file"},
            {"mkfifo a.json", "--previous a.json", "not a file"}, {"mkfifo a.xml", "--template a.xml", "a.xml"},
            {"mkfifo definitions/a.xml", "", "a.xml"}, {"ln -s a a", "a", "symbolic links"},
            {"mkdir a; mkfifo a/pipe; ln -s . a/self; ln -s loop a/loop", "a", "round in a loop"});
    g_autoptr(Scratch) folder = shell_folder_new();
    expect_success(folder, "mkdir out; mkfifo out/briefing.json out/.gpubrief-outputs; gpubrief build -o out");
}

/* The entity is a pipe, so that even opening it would hang. */
#define DOCTYPE "mkfifo secret; echo \"<!DOCTYPE a SYSTEM '$PWD/secret' [<!ENTITY e SYSTEM '$PWD/secret'>]>"

Test(limits, external_entities_are_never_opened) {
    REFUSED({DOCTYPE "<template version='1'><p>&e;</p></template>\" > small.xml", "", "entity declarations"},
            {DOCTYPE "<theme version='1'><font>&e;</font></theme>\" > a.xml; echo 'theme: a.xml' >> briefing.yaml", "",
             "entity declarations"},
            {DOCTYPE "<nvidia_smi_log><gpu><product_name>&e;</product_name></gpu></nvidia_smi_log>\" > a.xml", "a.xml",
             "a.xml"},
            {DOCTYPE "<html><table><tr><td>&e;</table></html>\" > a.html", "a.html", "a.html"},
            {DOCTYPE "<worksheet>&e;</worksheet>\" > sheet; " OPEN_WORKBOOK
                     "mv ../sheet xl/worksheets/sheet1.xml" SHUT_WORKBOOK,
             "quotes.xlsx", "quotes.xlsx"});
}

Test(limits, ids_and_names_cannot_steer_a_path) {
    REFUSED({"sed -i 's|id: rent|id: ../../rent|' briefing.yaml", "", "cannot be an id"});
    g_autoptr(Scratch) folder = shell_folder_new();
    scratch_write(folder, "definitions/a b..xml",
                  "<chart version='1' type='bars' fewest='1'><title>A</title>"
                  "<series><point label='a' y='1'/></series></chart>");
    scratch_write(folder, "small.xml",
                  "<template version='1'><chart name='cost' suffix='/../../x&#10;y'/><own-charts/></template>");
    expect_command(folder, 0, "a-b.png a-b.svg cost-x-y.png cost-x-y.svg\n",
                   "gpubrief build -q --only charts && echo $(ls output/charts)");
}

Test(limits, duplicates_non_finite_numbers_and_newer_versions) {
    REFUSED({"echo 'date: 2027-01-12' >> briefing.yaml", "", "'date' is given twice"},
            {"sed -i 's/price: 2.35/price: 2.35, price: 3/' briefing.yaml", "", "'price' is given twice"},
            {"sed -i 's/2.35/.inf/' briefing.yaml", "", "'.inf'"}, {"sed -i 's/2.35/NaN/' briefing.yaml", "", "'NaN'"},
            {"sed -i 's/2.35/1e999/' briefing.yaml", "", "'1e999'"}, {"true", "--set offer.rent.price=inf", "'inf'"},
            {"echo 'version: 2' >> briefing.yaml", "", "version 2"},
            {"sed -i \"s/version='1'/version='2'/\" small.xml", "", "version 2"},
            {"echo '{\"version\": 2, \"generator\": \"gpubrief 9\"}' > a.json", "--previous a.json", "version 2"});
}
