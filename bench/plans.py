"""The plans that are timed. Every price is made up. The shape of demand is a month of SenseTime's Helios cluster."""

from typing import Any

Fields = dict[str, Any]

H100: Fields = {"accelerator": "h100-sxm", "gpus_per_unit": 8, "availability": 0.99, "mtbf_gpu_hours": 50e3}
B200: Fields = {"accelerator": "b200", "gpus_per_unit": 8, "availability": 0.98, "mtbf_gpu_hours": 30e3, "price_change": -0.1}
OWNED: Fields = {"colo_per_kw_month": 190, "escalator": 0.03, "life_years": 5, "resale_months": 36}
H200_SERVER: Fields = H100 | OWNED | {"accelerator": "h200-sxm", "capex": 275e3, "resale": 0.2, "it_kw": 10.4, "lead_months": 2,
                                      "opex_per_month": 450, "setup": 25e3, "price_change": -0.1}
B200_SERVER: Fields = B200 | OWNED | {"capex": 440e3, "resale": 0.28, "it_kw": 14.3, "lead_months": 4, "opex_per_month": 700,
                                      "setup": 40e3, "fixed_per_month": 12e3}
LEASE: Fields = {"kind": "lease", "per": "unit-month", "term_months": 36, "prepay": 0.1, "prepay_credit": "last"}
SHORT_TERM: Fields = H100 | {"kind": "reserved", "per": "gpu-hour", "prepay": 0.2, "lead_months": 0, "price_change": -0.12}
LONG_TERM: Fields = B200 | {"kind": "reserved", "per": "unit-month", "prepay": 0.25, "lead_months": 1, "min_units": 4}


def three_outlooks() -> Fields:
    """Five offers over 36 months, for the stated case and two scenarios with a chance."""
    return {
        "date": "2027-01-11",
        "assumptions": {"discount_rate": 0.1, "horizon_months": 36, "worth_after_horizon": 0.8},
        "fleet": [
            {"id": "a100s", "kind": "buy", "accelerator": "a100-sxm-80", "gpus_per_unit": 8, "units": 16, "it_kw": 6.5,
             "colo_per_kw_month": 190, "opex_per_month": 650, "fixed_per_month": 15e3, "until": "2029-01",
             "sell_price": 48e3, "end_value": 8e3},
            {"id": "h100s", "kind": "reserved", "accelerator": "h100-sxm", "gpus_per_unit": 8, "units": 8, "price": 2.6,
             "per": "gpu-hour", "until": "2027-06"}],
        "offers": [
            H200_SERVER | {"id": "buy-h200", "kind": "buy", "deposit": 0.3},
            B200_SERVER | {"id": "buy-b200", "kind": "buy", "deposit": 0.5, "min_units": 2},
            B200_SERVER | LEASE | {"id": "lease-b200", "price": 13900, "buyout": 44e3},
            SHORT_TERM | {"id": "reserved-1y", "price": 2.15, "term_months": 12},
            LONG_TERM | {"id": "reserved-3y", "price": 21060, "term_months": 36},
            H100 | {"id": "on-demand", "kind": "on-demand", "price": 3.4, "per": "gpu-hour", "mtbf_gpu_hours": 40e3,
                    "price_change": -0.1},
            H100 | {"id": "spot", "kind": "spot", "price": 1.7, "per": "gpu-hour", "availability": 0.95, "mtbf_gpu_hours": 300}],
        "plan": {
            "start": "2027-02", "speeds": {"h100-sxm": 1, "a100-sxm-80": 0.42, "h200-sxm": 1.15, "b200": 2}, "job_gpus": 32,
            "gpus": 120, "growth": 0.04, "ceiling": 400,
            "shape": [0.214, 0.77, 0.814, 0.865, 0.903, 0.93, 0.955, 0.98, 1.001, 1.026,
                      1.047, 1.076, 1.101, 1.123, 1.149, 1.169, 1.191, 1.208, 1.236, 1.276],
            "projects": [{"id": "next-model", "gpus": 128, "from": "2027-09", "until": "2027-11"}],
            "burst": "on-demand", "spot": "spot", "spot_share": 0.2, "site_kw": 260, "budget_capex": 6e6},
        "scenarios": [{"id": "shrinks", "chance": 0.35, "set": {"plan.growth": -0.03}},
                      {"id": "booms", "chance": 0.15, "set": {"plan.growth": 0.08, "plan.ceiling": 700}}],
    }


def ten_offers() -> Fields:
    """Ten offers over 60 months, and three scenarios with a chance."""
    briefing = three_outlooks()
    briefing["assumptions"]["horizon_months"] = 60
    briefing["plan"] |= {"site_kw": 400, "budget_capex": 10e6, "ceiling": 600}
    briefing["offers"] += [
        H200_SERVER | {"id": "buy-h100", "kind": "buy", "accelerator": "h100-sxm", "capex": 225e3, "it_kw": 10.2},
        B200_SERVER | {"id": "buy-later", "kind": "buy", "capex": 415e3, "order_from": "2027-10", "lead_months": 6},
        H200_SERVER | LEASE | {"id": "lease-h200", "price": 8300, "buyout": 27e3, "fixed_per_month": 5e3},
        SHORT_TERM | {"id": "reserved-6m", "price": 2.45, "term_months": 6},
        LONG_TERM | {"id": "reserved-2y", "price": 22140, "term_months": 24}]
    briefing["scenarios"].append({"id": "cheap-rental", "chance": 0.1, "set": {"offer.on-demand.price_change": -0.3}})
    return briefing
