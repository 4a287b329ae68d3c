#include "ingest/serving/server_log.h"

#include "base/text.h"

#include <string.h>

#define VLLM_COMMAND "vllm bench serve --model MODEL --max-concurrency 32 --save-result"
#define SGLANG_COMMAND "python -m sglang.bench_serving --backend sglang --max-concurrency 32 --output-file result.jsonl"
#define ANY_COMMAND "vllm bench serve --backend openai --base-url URL --model MODEL --max-concurrency 32 --save-result"

typedef struct {
    const char *sign;
    const char *name;
    const char *command;
} Server;

static const Server servers[] = {
    {"Avg generation throughput:", "vLLM", VLLM_COMMAND},
    {"vllm:generation_tokens_total{", "vLLM", VLLM_COMMAND},
    {"vLLM API server version", "vLLM", VLLM_COMMAND},
    {"Starting vLLM API server", "vLLM", VLLM_COMMAND},
    {"gen throughput (token/s):", "SGLang", SGLANG_COMMAND},
    {"sglang:generation_tokens_total{", "SGLang", SGLANG_COMMAND},
    {"The server is fired up and ready to roll", "SGLang", SGLANG_COMMAND},
    {"num_scheduled_requests", "TensorRT-LLM", "trtllm-bench --model MODEL throughput --dataset FILE"},
    {"slot print_timing:", "llama.cpp", "llama-bench -m MODEL.gguf -o json"},
    {"text_generation_router::server", "Text Generation Inference", ANY_COMMAND},
};

static const Server *find_server(const char *text) {
    for (size_t i = 0; i < G_N_ELEMENTS(servers); i++)
        if (strstr(text, servers[i].sign))
            return &servers[i];
    return NULL;
}

gboolean server_log_shows(const char *text) {
    return find_server(text) != NULL;
}

const char *server_log_refusal(Input *input) {
    const char *signs[G_N_ELEMENTS(servers) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(servers); i++)
        signs[i] = servers[i].sign;
    g_autoptr(Scanner) scanner = scanner_new(input, signs);
    Line line;
    const Server *server = scanner_next(scanner, &line) ? find_server(line.whole) : NULL;
    return server ? text_intern("It is the %s server's own output, which shows the load that it was given and not what "
                                "it can carry. Measure that with '%s', and give the result.",
                                server->name, server->command)
                  : NULL;
}
