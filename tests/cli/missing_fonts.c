/* A font that is found missing only when the documents are made is reported like any other finding. */
#include "shell_folder.h"

#define ONLY_LATO                                                                                                      \
    "echo \"<fontconfig><dir>/usr/share/fonts/truetype/lato</dir><cachedir>$PWD/cache</cachedir></fontconfig>\" "      \
    "> fonts.conf; export FONTCONFIG_FILE=$PWD/fonts.conf; "

Test(missing_fonts, reach_the_console_the_exit_status_and_every_output) {
    g_autoptr(Scratch) folder = shell_folder_new();
    scratch_write(folder, "b.yaml", "version: 1\ntitle: 北京\nruns: [{id: a, samples_per_s: 5}]\n");
    expect_success(folder, ONLY_LATO "gpubrief build b.yaml -q --strict --only json -o plain");
    expect_command(folder, 3, "fonts-noto-cjk", ONLY_LATO "gpubrief build b.yaml --strict -o out");
    expect_command(folder, 0, "fonts-noto-cjk", "cat out/briefing.json");
    expect_command(folder, 0, "missing-font", "unzip -p out/briefing.xlsx xl/sharedStrings.xml");
    expect_command(folder, 0, "fonts-noto", "pdftotext out/briefing.pdf -");
}
