# Made-up prices.
assumptions: {horizon_months: 4, worth_after_horizon: 50%}
offers:
  - {id: lease, kind: lease, accelerator: b200, gpus_per_unit: 8, price: 14k, per: unit-month, term_months: 3, buyout: 9k,
     capex: 400k, it_kw: 14, fixed_per_month: 2k}
  - {id: burst, kind: on-demand, accelerator: h100-sxm, price: 3.4, per: gpu-hour, availability: 99%}
  - {id: spot, kind: spot, accelerator: h100-sxm, price: 1.7, per: gpu-hour, mtbf_gpu_hours: 300}
plan: {gpus: 30, speeds: {h100-sxm: 1, b200: 2}, job_gpus: 8, every_months: 2, burst: burst, burst_gpus: 8, unmet_price: 6,
       spot: spot, spot_share: 20%, budget_per_year: 2M, orders: [{offer: lease, month: 0, units: 1}]}
scenarios:
  - {id: up, chance: 25%, set: {plan.growth: 8%}}
