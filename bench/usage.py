"""A made-up year of Slurm's jobs."""

from datetime import datetime, timedelta
from pathlib import Path

SIZES = (1, 8, 2, 1, 4, 32, 1)


def write_jobs(path: Path, jobs: int) -> float:
    """Writes them as `sacct -P` does, and returns their GPU-hours."""
    first, gpu_seconds = datetime(2026, 1, 1), 0
    with path.open("w") as export:
        export.write("JobID|Account|Partition|State|Submit|Start|End|ElapsedRaw|AllocTRES\n")
        for job in range(jobs):
            gpus, seconds = SIZES[job % len(SIZES)], 30 + job * 613 % 7200
            submitted = first + timedelta(seconds=job * 31_536_000 // jobs)
            started = submitted + timedelta(seconds=job % 601)
            times = "|".join(time.isoformat() for time in (submitted, started, started + timedelta(seconds=seconds)))
            export.write(f"{job + 1}|group{job % 19}|gpu|COMPLETED|{times}|{seconds}|"
                         f"billing={gpus},cpu={12 * gpus},gres/gpu:h100={gpus},gres/gpu={gpus},mem={96 * gpus}G,node={-(-gpus // 8)}\n")
            gpu_seconds += gpus * seconds
    return gpu_seconds / 3600
