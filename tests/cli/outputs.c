/* What a build may touch, read and print, and how it exits. */
#include "shell_folder.h"

#define FIXTURES "'" SOURCE_DIR "/tests/fixtures'"

Test(outputs, stale_charts_go_and_the_users_files_stay) {
    g_autoptr(Scratch) folder = shell_folder_new();
    expect_success(folder, "gpubrief build -o out && cd out && echo mine | tee notes.txt charts/mine.png "
                           "charts/cost-low.svg");
    expect_command(folder, 0, "cost-high.png cost-high.svg cost-low.svg mine.png\n",
                   "gpubrief build -q -o out --set offer.rent.price=4 && echo $(ls out/charts)");
    expect_command(folder, 0, "mine\nmine\nmine\n", "cd out; cat notes.txt charts/mine.png charts/cost-low.svg");
}

Test(outputs, links_and_an_edited_list_lead_to_no_other_file) {
    g_autoptr(Scratch) folder = shell_folder_new();
    expect_command(folder, 0, "mine\n",
                   "echo mine > kept; mkdir -p out/charts; ln -s ../kept out/briefing.pdf; "
                   "ln -s ../kept out/.gpubrief-new-0; "
                   "echo $(sha256sum kept | cut -c1-16) 0 charts/../../kept > out/.gpubrief-outputs; "
                   "gpubrief build -q -o out && cat kept");
}

Test(outputs, older_files_beside_a_partial_build_are_named) {
    g_autoptr(Scratch) folder = shell_folder_new();
    expect_success(folder, "gpubrief build && test -z \"$(gpubrief build -q --only pdf 2>&1)\"");
    expect_command(folder, 0, "output still holds briefing.pdf, charts/ and briefing.xlsx from an earlier build",
                   "echo edited >> output/briefing.xlsx; gpubrief build -q --only json --set offer.rent.price=4");
    expect_success(folder, "test -z \"$(gpubrief build -q --set offer.rent.price=4 2>&1)\"");
}

Test(outputs, are_never_read_as_inputs) {
    g_autoptr(Scratch) folder = shell_folder_new();
    expect_success(folder,
                   "mkdir logs; cp " FIXTURES "/megatron/train.log " FIXTURES "/table/quotes.csv logs; cd logs; "
                   "build='gpubrief build -q --date 2027-01-11'; $build -o ../first && $build -o . && $build && "
                   "echo stopped > output/BUILD-INCOMPLETE.txt && $build && diff -r ../first output");
    expect_command(folder, 1, "It is an output of this build", "cd logs; gpubrief build output/briefing.xlsx");
    expect_command(folder, 1, "gpubrief's own output", "cp first/briefing.json copy.json; gpubrief build copy.json");
    expect_command(folder, 1, "gpubrief's own output", "cp first/briefing.xlsx copy.xlsx; gpubrief build copy.xlsx");
    expect_command(folder, 1, "gpubrief's own output", "cp first/briefing.pdf copy.pdf; gpubrief build copy.pdf");
}

Test(outputs, previous_may_be_the_file_that_is_replaced) {
    g_autoptr(Scratch) folder = shell_folder_new();
    expect_success(folder, "gpubrief build && mkdir last && cp output/briefing.json last && "
                           "build='gpubrief build --set offer.rent.price=4 --date 2027-04-11 --previous'; "
                           "$build $PWD/last/briefing.json -o apart && $build $PWD/output/briefing.json && "
                           "diff -r apart output && grep 'previous briefing' output/briefing.json");
}

Test(outputs, bad_input_is_named_and_changes_nothing) {
    g_autoptr(Scratch) folder = shell_folder_new();
    expect_success(folder, "gpubrief build && cp -a output before; touch empty.log empty.yaml; mkdir none; "
                           "head -c 5000 output/charts/cost-low.png | tee binary.log > binary.yaml");
    static const char *const cases[][2] = {{"absent", "absent cannot be opened"},
                                           {"empty.log", "It is empty"},
                                           {"empty.yaml", "empty.yaml: error: The file is empty"},
                                           {"binary.log", "It is a binary file"},
                                           {"binary.yaml", "binary.yaml: error: This is not a text file"},
                                           {"none", "none"},
                                           {"--previous empty.log", "This is not a briefing.json"},
                                           {"--template binary.log", "not well-formed XML"},
                                           {"--set run.a.gpus=0", "gpus"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
        expect_command(folder, 1, cases[i][1], "gpubrief build %s", cases[i][0]);
    expect_success(folder, "diff -r before output");
}

Test(outputs, the_exit_status_tells_usage_from_findings) {
    g_autoptr(Scratch) folder = shell_folder_new();
    static const char *const wrong[] = {"",
                                        "biuld",
                                        "build --wat",
                                        "build a b",
                                        "build --only doc",
                                        "build -o ''",
                                        "build --date 13",
                                        "build --set x",
                                        "explain",
                                        "inspect"};
    for (guint i = 0; i < G_N_ELEMENTS(wrong); i++)
        expect_command(folder, 2, "--help'.", "gpubrief %s", wrong[i]);
    expect_success(folder, "test ! -e output && gpubrief build --strict --only json");
    expect_command(folder, 0, "impossible-throughput", "gpubrief build --only json --set run.a.step_time_s=1");
    expect_command(folder, 3, "impossible-throughput", "gpubrief build --strict --set run.a.step_time_s=1");
    expect_success(folder, "test -s output/briefing.pdf");
}

Test(outputs, hold_no_absolute_path) {
    g_autoptr(Scratch) folder = shell_folder_new();
    expect_success(folder,
                   "gpubrief build -o last && cp last/charts/cost-low.png logo.png && cd " FIXTURES " && cp "
                   "megatron/train.log hf-config/dense.json table/quotes.csv nvidia-smi-csv/made-up.csv %s",
                   folder->path);
    scratch_write(folder, "theme.xml", "<theme version='1'/>");
    scratch_write(folder, "notes/junk.txt", "Nothing to read.");
    scratch_write(folder, "own.xml", "<template version='1'><include name='quarterly'/></template>");
    scratch_write(folder, "briefing.in",
                  "date: 2027-04-11\ntemplate: @/own.xml\ncharts: @/definitions\nlogo: @/logo.png\ntheme: @/theme.xml\n"
                  "previous: @/last/briefing.json\ninputs: [@/quotes.csv, @/notes, '@/*.log']\n"
                  "models: [{id: m, config: @/dense.json}]\n"
                  "runs: [{file: @/train.log, power: @/made-up.csv, accelerator: h100-sxm, model: m}]\n" SMALL_OFFER);
    expect_success(folder, "sed \"s|@|$PWD|g\" briefing.in > briefing.yaml && gpubrief build $PWD -o $PWD/a && "
                           "gpubrief build $PWD/briefing.yaml -o $PWD/b --template $PWD/own.xml "
                           "--previous $PWD/last/briefing.json && gpubrief build $PWD/train.log -o c");
    expect_success(folder,
                   "for f in a b c; do pdftotext $f/briefing.pdf && unzip -q $f/briefing.xlsx -d $f/x || exit 1; "
                   "done; ! grep -r -o -i '.\\{0,60\\}gpubrief-test-.\\{0,30\\}' a b c");
}

Test(outputs, are_the_same_whatever_the_threads_place_locale_and_clock) {
    g_autoptr(Scratch) folder = shell_folder_new();
    expect_success(folder, "mkdir in; cd " FIXTURES "; cp -r megatron nemo vllm table/quotes.csv %s/in", folder->path);
    expect_success(folder, "GPUBRIEF_THREADS=1 LC_ALL=C TZ=UTC gpubrief build in -o one --date 2027-01-11 >one.txt && "
                           "mv in moved && cd moved && GPUBRIEF_THREADS=4 LC_ALL=C.UTF-8 TZ=NZST-12 "
                           "gpubrief build -o ../four --date 2027-01-11 >../four.txt && cd .. && "
                           "diff -r one four && diff one.txt four.txt");
}

Test(outputs, control_characters_never_reach_the_terminal) {
    g_autoptr(Scratch) folder = shell_folder_new();
    scratch_write(folder, "in/\033[2J\a.log", "junk");
    scratch_write(folder, "in/q\033]0;x\a\xff.csv",
                  "Provider,Accelerator,Price per GPU-hour\nA\xc2\x9b\b,H100 SXM,2\n");
    scratch_write(folder, "named.yaml",
                  "title: \"\\e[2J\\x9b\"\ninputs: [in]\n" SMALL_RUN "offers: [{id: o, name: \"\\e[2J\\r\", provider: "
                  "\"\\a\\x9b\", kind: on-demand, accelerator: h100-sxm, price: 2, per: gpu-hour}]\n");
    scratch_write(folder, "wrong.yaml", "\"\\e[2J\": 1\ncurrency: \"\\a\"\n");
    static const char *const commands[] = {"inspect in",
                                           "inspect in --json",
                                           "build in --only json",
                                           "build named.yaml --only json",
                                           "explain offer.o.price named.yaml",
                                           "explain '\033[2J' named.yaml",
                                           "build wrong.yaml",
                                           "build --'\033[2J'",
                                           "'\033[2J'",
                                           "init in; cat in/briefing.yaml"};
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Outcome) outcome = shell_folder_run(folder, "exec 2>&1; gpubrief %s", commands[i]);
        cr_assert(outcome->status <= 2 && *outcome->out && g_utf8_validate(outcome->out, -1, NULL), "command %u", i);
        for (const char *at = outcome->out; *at; at = g_utf8_next_char(at))
            cr_assert(*at == '\n' || !g_unichar_iscntrl(g_utf8_get_char(at)), "command %u at: %.60s", i, at + 1);
    }
}
