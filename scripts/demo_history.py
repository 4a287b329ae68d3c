"""demo_history.py DIR: writes the made-up Slurm export and FOCUS bill of inputs/examples/quarterly.

One scheduler runs 128 A100s that are owned, and H100 nodes that are rented: eight reserved, and more on demand.
"""

import gzip
import math
import random
import sys
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

FIRST = datetime(2026, 10, 1)
HOURS = 92 * 24
NODE_GPUS = 8
OWNED_GPUS = 128
RESERVATIONS = (("first", 6, 2.60), ("september", 2, 2.40))
ON_DEMAND_PRICE = 3.05
TEAMS = ("pretraining", "pretraining", "pretraining", "fine-tuning", "fine-tuning", "evaluation", "speech")


@dataclass
class Job:
    team: str
    accelerator: str
    gpus: int
    waited_minutes: int
    start: int
    end: int


def wanted_gpus(accelerator: str, hour: int) -> float:
    """Busiest on weekday afternoons and quiet over Christmas. Only the demand for H100s grows."""
    time = FIRST + timedelta(hours=hour)
    rhythm = (1.08 if time.weekday() < 5 else 0.72) * (1 + 0.16 * math.sin((time.hour - 9) * math.pi / 12))
    holiday = 0.75 if time.month == 12 and 24 <= time.day <= 27 else 1
    if accelerator.startswith("a100"):
        return min(112 * rhythm * holiday, OWNED_GPUS)
    return 98 * math.pow(1.09, hour / 730) * rhythm * holiday


def make_jobs(dice: random.Random, accelerator: str) -> list[Job]:
    jobs: list[Job] = []
    for hour in range(HOURS):
        room = wanted_gpus(accelerator, hour) - sum(job.gpus for job in jobs[-200:] if job.end > hour)
        while room >= NODE_GPUS:
            gpus = dice.choice([size for size in (8, 8, 16, 32) if size <= room])
            waited = int(dice.expovariate(4 / gpus))
            jobs.append(Job(dice.choice(TEAMS), accelerator, gpus, waited, hour, min(hour + dice.randint(4, 30), HOURS)))
            room -= gpus
    return jobs


def stamp(hour: int, minutes_before: int = 0) -> str:
    return (FIRST + timedelta(hours=hour, minutes=-minutes_before)).isoformat()


def sacct_lines(jobs: list[Job]) -> list[str]:
    return ["JobID|Account|State|Submit|Start|End|ElapsedRaw|AllocTRES"] + [
        f"{number}|{job.team}|COMPLETED|{stamp(job.start, job.waited_minutes)}|{stamp(job.start)}|{stamp(job.end)}|"
        f"{3600 * (job.end - job.start)}|gres/gpu:{job.accelerator}={job.gpus},gres/gpu={job.gpus}"
        for number, job in enumerate(sorted(jobs, key=lambda job: job.start), 40001)]


def bill_lines(jobs: list[Job]) -> list[str]:
    lines = ["ChargePeriodStart,ChargePeriodEnd,BillingCurrency,SubAccountName,ChargeCategory,ChargeDescription,"
             "CommitmentDiscountId,CommitmentDiscountStatus,ConsumedQuantity,ConsumedUnit,BilledCost,EffectiveCost"]
    node = "Made-up node with 8x H100 SXM GPUs"
    for hour in range(HOURS):
        start = f"{stamp(hour)}Z,{stamp(hour + 1)}Z,USD,Research"
        nodes = sum(job.gpus for job in jobs if job.accelerator == "h100_sxm" and job.start <= hour < job.end) // NODE_GPUS
        for name, reserved, price in RESERVATIONS:
            used = min(nodes, reserved)
            nodes -= used
            lines += [f"{start},Usage,{node},{name},{status},{count},Hours,0,{count * NODE_GPUS * price:.2f}"
                      for status, count in (("Used", used), ("Unused", reserved - used)) if count]
            if hour % 24 == 0:
                lines.append(f"{start},Purchase,Reservation,{name},,,,{24 * reserved * NODE_GPUS * price:.2f},0")
        if nodes:
            cost = nodes * NODE_GPUS * ON_DEMAND_PRICE
            lines.append(f"{start},Usage,{node},,,{nodes},Hours,{cost:.2f},{cost:.2f}")
        if hour % 24 == 0:
            lines.append(f"{start},Usage,Made-up storage,,,400,TB-Days,310.00,310.00")
    return lines


def main(folder: Path) -> None:
    dice = random.Random(2027)
    jobs = make_jobs(dice, "a100_sxm4_80gb") + make_jobs(dice, "h100_sxm")
    for name, lines in (("sacct.txt.gz", sacct_lines(jobs)), ("bill.csv.gz", bill_lines(jobs))):
        (folder / name).write_bytes(gzip.compress("".join(f"{line}\n" for line in lines).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
