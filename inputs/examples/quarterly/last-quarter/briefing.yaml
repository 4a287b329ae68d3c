# The same plan a quarter earlier, to show --previous. Everything here is made up.
version: 1
title: GPU capacity, fourth quarter 2026
organisation: Example Labs
date: 2026-09-21
assumptions: {discount_rate: 10%, horizon_months: 36, worth_after_horizon: 80%}

fleet:
  - {id: a100s, name: Our A100 servers, kind: buy, accelerator: a100-sxm-80, gpus_per_unit: 8, units: 16, it_kw: 6.5,
     colo_per_kw_month: 190, opex_per_month: 650, fixed_per_month: 15k, until: 2029-01}
  - {id: first-reservation, name: The first H100 reservation, provider: North Cloud, kind: reserved, accelerator: h100-sxm,
     gpus_per_unit: 8, units: 6, price: 2.60, per: gpu-hour, until: 2027-06}

offers:
  - {id: own-h100, provider: Rack Works, kind: buy, accelerator: h100-sxm, gpus_per_unit: 8, capex: 263k, deposit: 30%,
     it_kw: 11.2, colo_per_kw_month: 190, opex_per_month: 420, setup: 60k, lead_months: 4, resale: 15%}
  - {id: reserved-1y, provider: North Cloud, kind: reserved, accelerator: h100-sxm, gpus_per_unit: 8, price: 2.40,
     per: gpu-hour, term_months: 12, prepay: 20%, price_change: -10%}
  - {id: on-demand, provider: North Cloud, kind: on-demand, accelerator: h100-sxm, gpus_per_unit: 8, price: 3.20,
     per: gpu-hour, price_change: -10%}

plan:
  start: 2026-10
  speeds: {h100-sxm: 1, a100-sxm-80: 0.42}
  gpus: 132
  growth: 3%
  ceiling: 320
  shape: [0.7, 0.9, 1, 1.1, 1.3]
  burst: on-demand
  orders:
    - {offer: reserved-1y, month: 0, units: 2}
    - {offer: own-h100, month: 0, units: 6}
