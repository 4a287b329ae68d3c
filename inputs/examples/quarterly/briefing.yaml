# Everything here is made up: the organisation, the vendors, the prices, the logs, the jobs and the bill.
version: 1
title: GPU capacity, first quarter 2027
organisation: Example Labs
confidentiality: An example, with made-up usage, bills and prices
date: 2027-01-11
request: {number: PR-1057, cost_centre: '4410', prepared_by: ML platform, approvers: [CFO, Facilities]}
inputs: [sacct.txt.gz, bill.csv.gz, quotes.csv]
usage: {bill: same}    # the scheduler runs the rented nodes too
assumptions: {discount_rate: 10%, horizon_months: 36, worth_after_horizon: 80%}

runs:
  - {id: h100, file: ../purchase-request/logs/h100.log, accelerator: h100-sxm, model: llama3-70b}
  - {id: gb200, file: ../purchase-request/logs/gb200.log, accelerator: gb200, model: llama3-70b}

# Of last quarter's two orders, the reservation was signed and the servers were not.
fleet:
  - {id: a100s, name: Our A100 servers, kind: buy, accelerator: a100-sxm-80, gpus_per_unit: 8, units: 16, it_kw: 6.5,
     colo_per_kw_month: 190, opex_per_month: 650, fixed_per_month: 15k, until: 2029-01}
  - {id: first-reservation, name: The first H100 reservation, provider: North Cloud, kind: reserved, accelerator: h100-sxm,
     gpus_per_unit: 8, units: 6, price: 2.60, per: gpu-hour, until: 2027-06}
  - {id: reserved-1y-2026-09, name: September's H100 reservation, provider: North Cloud, kind: reserved,
     accelerator: h100-sxm, gpus_per_unit: 8, units: 2, price: 2.40, per: gpu-hour, from: 2026-10, until: 2027-09}

# Our own estimates, added to what the sellers quote.
offers:
  - {id: own-h100, resale: 15%, colo_per_kw_month: 190, price_change: -10%}
  - {id: own-gb200, resale: 30%, colo_per_kw_month: 190, price_change: -10%}
  - {id: reserved-1y, price_change: -10%}
  - {id: on-demand, price_change: -10%}

# Demand and its shape come from the jobs.
plan:
  start: 2027-02
  runs: [h100, gb200]
  speeds: {a100-sxm-80: 0.42}
  growth: 4%
  ceiling: 300
  burst: on-demand
  site_kw: 300
  liquid_cooling: false
  budget_capex: 5M
  why: Demand has outrun last quarter's forecast, and the excess is being rented by the hour.

scenarios:
  - {id: flat, name: Demand stops growing, set: {plan.growth: 0}}
