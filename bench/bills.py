"""A made-up AWS bill of any size."""

from datetime import datetime, timedelta
from pathlib import Path

HEADER = ("identity_line_item_id,line_item_usage_account_id,line_item_line_item_type,line_item_usage_start_date,"
          "line_item_usage_end_date,line_item_product_code,line_item_usage_type,line_item_resource_id,line_item_usage_amount,"
          "line_item_currency_code,line_item_unblended_rate,line_item_unblended_cost,line_item_line_item_description,"
          "pricing_unit,product_region_code,reservation_effective_cost,savings_plan_savings_plan_effective_cost\n")
COST_COLUMN = HEADER.split(",").index("line_item_unblended_cost") + 1
ITEMS = (("AmazonEC2", "BoxUsage:p5.48xlarge", "Hrs", 50.0), ("AmazonEC2", "BoxUsage:m7i.large", "Hrs", 0.1),
         ("AmazonEC2", "EBS:VolumeUsage.gp3", "GB-Mo", 0.08), ("AmazonS3", "Requests-Tier1", "Requests", 0.005),
         ("AmazonEC2", "DataTransfer-Out-Bytes", "GB", 0.09))
HOURS = 2000


def write_bill(path: Path, rows: int) -> None:
    """Hourly CUR 2.0 for 40 accounts, a resource at a time as AWS writes it. One row in five is of GPUs."""
    stamps = [f"{datetime(2026, 10, 1) + timedelta(hours=hour):%Y-%m-%dT%H:%M:%S}.000Z" for hour in range(HOURS + 1)]
    periods = [f"{start},{end}" for start, end in zip(stamps, stamps[1:])]
    with path.open("w") as bill:
        bill.write(HEADER)
        for resource in range(rows // HOURS):
            product, item, unit, price = ITEMS[resource % len(ITEMS)]
            before = f"{resource:026x},{100000000000 + resource % 40},Usage,"
            after = f",{product},USE2-{item},i-{resource:017x},1.0,USD,{price},{price},Made-up price of {item},{unit},us-east-2,,\n"
            bill.write(before + (after + before).join(periods) + after)
