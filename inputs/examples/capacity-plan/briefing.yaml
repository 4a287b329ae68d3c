# What to order, and when, on top of what is already held. The organisation, the vendors, the demand, the speeds and
# every price are made up.
version: 1
title: GPU capacity plan, first quarter 2027
organisation: Larch Research
date: 2027-01-11
request: {number: PR-1107, cost_centre: ML platform, approvers: [Head of infrastructure, CFO]}
assumptions: {discount_rate: 10%, horizon_months: 36, worth_after_horizon: 75%, borrowing_rate: 7%}

fleet:
  - {id: a100s, name: A100 cluster, kind: buy, accelerator: a100-sxm-80, gpus_per_unit: 8, units: 16, it_kw: 6.5,
     colo_per_kw_month: 180, opex_per_month: 500, until: 2028-12, sell_price: 36k, end_value: 9k}
  - {id: reservation, name: Our H100 reservation, kind: reserved, accelerator: h100-sxm, gpus_per_unit: 8, units: 12,
     price: 2.70, per: gpu-hour, until: 2027-06, notice_days: 60}

offers:
  - {id: buy-h200, provider: Rack Works, kind: buy, accelerator: h200-sxm, gpus_per_unit: 8, capex: 290k, deposit: 30%,
     lead_months: 2, resale: 20%, it_kw: 10.2, colo_per_kw_month: 180, opex_per_month: 500, setup: 20k,
     fixed_per_month: 6k, availability: 99%, price_change: -10%, quote: RW-2291, valid_until: 2027-02-15}
  - {id: buy-b200, provider: Rack Works, kind: buy, accelerator: b200, gpus_per_unit: 8, capex: 430k, deposit: 40%,
     lead_months: 4, resale: 25%, it_kw: 14.3, colo_per_kw_month: 180, opex_per_month: 700, setup: 35k,
     fixed_per_month: 8k, availability: 98%, price_change: -10%, min_units: 2, quote: RW-2292, valid_until: 2027-01-29}
  - {id: lease-b200, provider: Ledge Finance, kind: lease, accelerator: b200, gpus_per_unit: 8, price: 14.9k,
     per: unit-month, term_months: 36, buyout: 43k, capex: 430k, resale: 25%, lead_months: 4, it_kw: 14.3,
     colo_per_kw_month: 180, opex_per_month: 700, setup: 35k, fixed_per_month: 8k, availability: 98%,
     price_change: -10%, lease_accounting: ifrs16}
  - {id: reserved-1y, provider: North Cloud, kind: reserved, accelerator: h100-sxm, gpus_per_unit: 8, price: 2.20,
     per: gpu-hour, term_months: 12, prepay: 20%, lead_months: 0, availability: 99%, price_change: -10%}
  - {id: reserved-2y, provider: Harbour Compute, kind: reserved, accelerator: b200, gpus_per_unit: 8, price: 4.10,
     per: gpu-hour, term_months: 24, prepay: 25%, lead_months: 1, availability: 98%, price_change: -10%, min_units: 4,
     lease_accounting: ifrs16}
  - {id: on-demand, provider: North Cloud, kind: on-demand, accelerator: h100-sxm, gpus_per_unit: 8, price: 3.50,
     per: gpu-hour, availability: 99%, price_change: -8%}
  - {id: spot, provider: North Cloud, kind: spot, accelerator: h100-sxm, gpus_per_unit: 8, price: 1.90, per: gpu-hour,
     availability: 85%}

plan:
  start: 2027-02
  why: Our H100 reservation ends in June, and demand has grown by about 3% a month for a year.
  speeds: {h100-sxm: 1, a100-sxm-80: 0.45, h200-sxm: 1.15, b200: 2}
  gpus: 140                 # useful GPUs, busy on average
  growth: 3%                # a month
  ceiling: 320
  shape: [60, 75, 85, 90, 95, 100, 105, 115, 125, 150]      # each tenth of the hours, in any scale
  projects:
    - {id: next-model, name: Training the next model, gpus: 96, from: 2027-10, until: 2027-12}
  burst: on-demand
  spot: spot
  spot_share: 25%
  site_kw: 250
  budget_capex: 5M
  budget_per_year: 7M
  risks:
    - The B200's speed is stated, and has not been measured on our own models.

scenarios:
  - {id: flat, name: Demand stops growing, chance: 25%, set: {plan.growth: 0%}}
  - {id: fast, name: Demand grows faster, chance: 15%, set: {plan.growth: 6%, plan.ceiling: 500}}
  - {id: cheap-rental, name: Hourly prices collapse, set: {offer.on-demand.price_change: -35%}}
