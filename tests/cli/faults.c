/* Kills, full disks and rival builds, brought about for real. The folders old and new hold undisturbed builds. */
#include "base/output.h"
#include "shell_folder.h"

#include <unistd.h>

#define BUILD_NEW "gpubrief build -q --set offer.rent.price=4"
#define WITH_SHIM "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD='" SHIM_PATH "' "
#define SAME_AS(folder) "diff -r -x '.gpubrief-new-*' " folder " out"

enum { KILLED = 137, FEWEST_STEPS = 16, MOST_STEPS = 40 };

static Scratch *folder_with_builds(void) {
    Scratch *folder = shell_folder_new();
    expect_success(folder, "gpubrief build -o old && cp -a old out && " BUILD_NEW " -o new");
    expect_success(folder, "test -f old/charts/cost-low.png && test -f new/charts/cost-high.png");
    return folder;
}

static int status_of(Outcome *outcome) {
    int status = outcome->status;
    outcome_free(outcome);
    return status;
}

/* Returns whether the notice stands. Each file is whole, and with no notice, nothing has changed. */
static gboolean check_after_fault(const Scratch *folder) {
    expect_success(folder, "cd out && for f in briefing.pdf briefing.xlsx briefing.json charts/*; do "
                           "cmp -s $f ../old/$f || cmp $f ../new/$f || exit 1; done");
    if (g_file_test(scratch_path(folder, "out/" OUTPUT_NOTICE), G_FILE_TEST_EXISTS))
        return TRUE;
    expect_success(folder, SAME_AS("old"));
    return FALSE;
}

static Outcome *build_with_fault(const Scratch *folder, const char *fault, int step) {
    return shell_folder_run(folder, "rm -r out; cp -a old out; FAULT=%s FAULT_STEP=%d " WITH_SHIM BUILD_NEW " -o out",
                            fault, step);
}

Test(faults, a_kill_at_any_step_leaves_whole_files_and_no_unnoticed_mix) {
    g_autoptr(Scratch) folder = folder_with_builds();
    int step = 1, notices = 0;
    for (; step < MOST_STEPS && status_of(build_with_fault(folder, "kill", step)) == KILLED; step++) {
        gboolean noticed = check_after_fault(folder);
        notices += noticed;
        if (noticed || step == 5)
            expect_success(folder, "gpubrief build -q -o out && diff -r old out");
    }
    cr_expect_gt(step, FEWEST_STEPS);
    cr_expect_geq(notices, 6);
    expect_success(folder, "diff -r new out");
}

Test(faults, a_full_disk_at_any_step_is_reported_and_leaves_nothing_behind) {
    g_autoptr(Scratch) folder = folder_with_builds();
    int step = 1;
    for (; step < MOST_STEPS; step++) {
        g_autoptr(Outcome) outcome = build_with_fault(folder, "full", step);
        if (outcome->status != 1)
            break;
        expect_contains(outcome->err, "(No space left on device). Free some space");
        check_after_fault(folder);
        expect_success(folder, "! ls -A out | grep gpubrief-new");
    }
    cr_expect_gt(step, FEWEST_STEPS);
    expect_success(folder, "diff -r new out");
}

Test(faults, a_partial_build_after_a_kill_still_names_the_mix) {
    g_autoptr(Scratch) folder = folder_with_builds();
    expect_command(folder, 0, "still holds",
                   "step=14; until cmp -s out/briefing.pdf new/briefing.pdf || [ $step = 40 ]; do step=$((step + 1)); "
                   "FAULT=kill FAULT_STEP=$step " WITH_SHIM BUILD_NEW " -o out; done; "
                   "cmp out/briefing.xlsx old/briefing.xlsx && gpubrief build -o out --only xlsx,charts");
}

Test(faults, a_limit_on_file_size_leaves_the_earlier_outputs) {
    g_autoptr(Scratch) folder = folder_with_builds();
    expect_command(folder, 1, "File too large", "ulimit -f 8; " BUILD_NEW " -o out");
    expect_success(folder, "diff -r old out");
}

Test(faults, an_unwritable_folder_is_named) {
    g_autoptr(Scratch) folder = folder_with_builds();
    const char *unprivileged = geteuid() == 0 ? "setpriv --bounding-set=-dac_override" : "";
    expect_command(folder, 1, "out: error: This could not be written (Permission denied). Check its permissions",
                   "chmod a-w out; %s " BUILD_NEW " -o out", unprivileged);
    expect_command(folder, 1, "out/charts/cost-high.svg: error: This could not be written (Permission denied)",
                   "chmod u+w out; chmod a-w out/charts; %s " BUILD_NEW " -o out", unprivileged);
    expect_success(folder, "chmod u+w out/charts; diff -r old out");
}

Test(faults, something_in_the_way_is_named_and_left) {
    g_autoptr(Scratch) folder = shell_folder_new();
    expect_command(folder, 1, "small.xml: error: This could not be written", "gpubrief build -o small.xml");
    expect_command(folder, 1, "out/briefing.json: error: This could not be written (Is a directory)",
                   "mkdir -p out/briefing.json; gpubrief build -o out");
    expect_success(folder, "test -z \"$(find out -type f)\"");
    expect_command(folder, 1, "could not be written to standard output", "gpubrief build --only json >/dev/full");
}

/* The first is held among its renames until the second is seen waiting for the lock. */
Test(faults, two_builds_into_one_folder_take_turns) {
    g_autoptr(Scratch) folder = folder_with_builds();
    expect_success(folder, "FAULT=wait FAULT_STEP=15 " WITH_SHIM "gpubrief build -q -o out --set offer.rent.price=1 & "
                           "first=$!; until [ -e waiting ]; do sleep 0.1; kill -0 $first || exit 1; done; " BUILD_NEW
                           " -o out & second=$!; "
                           "while kill -0 $second && ! grep -q \"> FLOCK.* $second \" /proc/locks && "
                           "[ $((tries += 1)) -lt 100 ]; do sleep 0.1; done; "
                           "rm waiting; wait $first && wait $second && diff -r new out");
}

Test(faults, with_no_fonts_it_names_the_packages_and_can_still_write_json) {
    g_autoptr(Scratch) folder = shell_folder_new();
    scratch_write(folder, "fonts.conf",
                  "<fontconfig><dir prefix='cwd'>none</dir><cachedir prefix='cwd'>cache</cachedir>"
                  "</fontconfig>");
    expect_command(folder, 1, "Install the packages fonts-lato", "FONTCONFIG_FILE=$PWD/fonts.conf gpubrief build");
    expect_success(folder, "test ! -e output && FONTCONFIG_FILE=$PWD/fonts.conf gpubrief build --only json");
}
