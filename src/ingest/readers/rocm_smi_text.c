/* The table and the labelled lines of rocm-smi, and the table and the reports of amd-smi. */
#include "ingest/telemetry/screens.h"

#include <string.h>

static const FieldNames names[] = {
    {GAUGE_POWER_W, "average_graphics_package_power power_socket_power power_average_socket_power"},
    {GAUGE_POWER_W, "current_socket_graphics_package_power power_current_socket_power"},
    {GAUGE_LIMIT_W, "max_graphics_package_power power_power_limit limit_socket_power"},
    {GAUGE_MEMORY_TOTAL_MIB, "vram_total_memory mem_usage_total_vram"},
    {GAUGE_MEMORY_USED_MIB, "vram_total_used_memory mem_usage_used_vram"},
    {GAUGE_BUSY_PERCENT, "gpu_use usage_gfx_activity"},
    {GAUGE_CAPPED, "power_throttle_status"},
    {ROLE_NAME, "card_series asic_market_name"},
    {ROLE_NAME, "device_name"},
    {0},
};

/* The columns of rocm-smi's table vary, but its first watts are the reading, and it ends with the limit and shares. */
static const char *const patterns[] = {
    "^GPU: (?<gpu>\\d+)\\s*$",
    "^GPU\\[(?<gpu>\\d+)\\]\\s*: *(?:(?<label>[^:]+): *(?<value>.*))?",
    ("^(?<gpu>\\d+) (?:.*? (?<power>[\\d.]+W) )?.* (?:(?<limit>[\\d.]+W)|N/A|Unsupported)"
     "(?: +(?:\\d+%|N/A|Unsupported)){1,2} +(?<busy>\\d+%|N/A)\\s*$"),
    "^\\| (?<gpu>\\w{4}:\\w\\w:\\w\\w\\.\\d) +(?<name>\\S.*?) \\|.* (?<power>\\d+|N/A)(?:/(?<limit>\\d+) W)? \\|",
    "^\\|[^|]*\\| (?<busy>\\d+ %|N/A) .* (?<memory>[\\d.]+/[\\d.]+ [MG]B) \\|",
    NULL,
};

static const Screens screens = {names, patterns, .lists_parts = TRUE};

/* Many logs start with the table, so the readers of logs come first. */
static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    gboolean is_rocm_smi = strstr(text, "PwrCap") ||
                           (strstr(text, "GPU[") && (strstr(text, "Package Power (W)") || strstr(text, "use (%)")));
    gboolean is_amd_smi = strstr(text, "Power-Usage |") || (strstr(text, "GPU: ") && strstr(text, "SOCKET_POWER: "));
    return is_rocm_smi || is_amd_smi ? PROBE_MAYBE : PROBE_NO;
}

static void read_text(Input *input, Reading *reading) {
    screens_read(input, reading, &screens);
}

const Reader rocm_smi_text_reader = {"rocm-smi-text", "rocm-smi or amd-smi table or report", probe, read_text};
