# Which GPU should serve our model at 2,000 requests a minute, or is an API cheaper? Every figure is made up.
title: Serving our 70B model, or paying by the token
confidentiality: An example, with made-up prices and measurements
inputs: [load-tests.csv, api-prices.csv]    # or vLLM's, SGLang's or another load generator's own results
offers:
  - {id: north, provider: North Cloud, kind: on-demand, accelerator: h100-sxm, price: 2.99, per: gpu-hour}
  - {id: harbour, provider: Harbour Compute, kind: on-demand, accelerator: h200-sxm, gpus_per_unit: 8,
     price: 3.59, per: gpu-hour}
workloads:
  - {id: chat, model: llama3-70b, requests_per_minute: 2000, peak_factor: 1.5, input_len: 1500, output_len: 300,
     spare_replicas: 1, tpot_p99_ms: 60}
