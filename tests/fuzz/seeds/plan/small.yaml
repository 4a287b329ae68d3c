# Made-up prices.
assumptions: {horizon_months: 6, worth_after_horizon: 70%}
fleet:
  - {id: old, kind: buy, accelerator: h100-sxm, gpus_per_unit: 8, units: 2, it_kw: 10, opex_per_month: 600, until: 2027-05}
offers:
  - {id: own, kind: buy, accelerator: h100-sxm, gpus_per_unit: 8, capex: 90k, life_years: 5, resale: 60%, it_kw: 10,
     lead_months: 1, setup: 5k, min_units: 2, max_units: 9, price_change: -10%}
  - {id: rent, kind: reserved, accelerator: h100-sxm, gpus_per_unit: 8, price: 2.2, per: gpu-hour, term_months: 3, prepay: 20%}
  - {id: burst, kind: on-demand, accelerator: h100-sxm, price: 3.4, per: gpu-hour}
plan: {start: 2027-02, gpus: 40, growth: 4%, ceiling: 90, shape: [0.5, 1, 1.5], every_months: 3, burst: burst, site_kw: 90,
       budget_capex: 500k, projects: [{id: p, gpus: 16, from: 2027-04, until: 2027-05}]}
