# What would a 30B model on 2T tokens cost, and how many GPUs finish it in 30 days? The prices are made up.
title: Training a 30B model on 2T tokens in 30 days
confidentiality: An example, with made-up prices
models:
  - {id: ours, name: our 30B model, params: 30B}
offers:
  - {id: h100, kind: on-demand, accelerator: h100-sxm, gpus_per_unit: 8, price: 2.50, per: gpu-hour, mtbf_gpu_hours: 50k}
  - {id: b200, kind: on-demand, accelerator: b200, gpus_per_unit: 8, price: 4.80, per: gpu-hour, mtbf_gpu_hours: 50k}
  - {id: mi355x, kind: on-demand, accelerator: mi355x, gpus_per_unit: 8, price: 3.50, per: gpu-hour, mtbf_gpu_hours: 50k}
workloads:
  - {id: pretrain, model: ours, tokens: 2T, precision: fp8, days: 30}
