# Which GPU should serve our model at 2,000 requests a minute, or is an API cheaper? All measurements and prices are made up.
title: Serving our 70B model, or paying by the token
confidentiality: An example, with made-up prices and measurements
inputs: [api-prices.csv]
runs:       # one replica each. `file:` reads a vLLM or SGLang result instead
  - {id: h100, mode: serving, model: llama3-70b, accelerator: h100-sxm, gpus: 4, precision: fp8, tokens_per_s: 1830, tpot_p99_ms: 44}
  - {id: h200, mode: serving, model: llama3-70b, accelerator: h200-sxm, gpus: 2, precision: fp8, tokens_per_s: 1320, tpot_p99_ms: 58}
offers:
  - {id: north, provider: North Cloud, kind: on-demand, accelerator: h100-sxm, price: 2.99, per: gpu-hour}
  - {id: harbour, provider: Harbour Compute, kind: on-demand, accelerator: h200-sxm, gpus_per_unit: 8, price: 3.59, per: gpu-hour}
workloads:
  - {id: chat, requests_per_minute: 2000, peak_factor: 1.5, input_len: 1500, output_len: 300, spare_replicas: 1, tpot_p99_ms: 60}
