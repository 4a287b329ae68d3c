"""Made-up inputs of any size."""

from pathlib import Path

ACCELERATORS = ("h100-sxm", "h200-sxm")
CHATTER = "".join(f"gpu-host-{n}:771:802 [{n}] NCCL INFO Connected ring {n:02} : rank {n} -> rank {n + 1} through NET/IB/{n}/GDRDMA, "
                  "comm 0x7f3a10c4d000 cudaDev 3 of 64 ranks\n" for n in range(9))


def step(number: int, milliseconds: int) -> str:
    return (f" [2027-01-05 09:30:00] iteration {number:8}/99999999 | consumed samples: {number * 128:12} | "
            f"elapsed time per iteration (ms): {milliseconds + number % 5}.0 | learning rate: 1.5E-04 | "
            "global batch size:   128 | lm loss: 2.07E+00 | number of nan iterations:   0 |\n")


def steps_in(size_bytes: int) -> int:
    return size_bytes // len(CHATTER + step(1, 15000))


def write_log(path: Path, steps: int, milliseconds: int = 15000) -> None:
    """A Megatron-LM log in which one line in ten is a step."""
    with path.open("w") as log:
        log.write("using world size: 64, data-parallel size: 64\n  seq_length ........................ 8192\n")
        log.writelines(CHATTER + step(number, milliseconds) for number in range(1, steps + 1))


def write_home_made_log(path: Path, steps: int) -> None:
    """The same chatter, round step lines in nobody's standard format."""
    with path.open("w") as log:
        log.write("model: llama3-8b\nworld_size: 8\nseq_len: 4096\nglobal_batch_size: 64\n")
        log.writelines(f"{CHATTER}step {n} | loss 2.{n % 97:02} | lr 3e-4 | step time {1500 + n % 7} ms | "
                       f"tokens/s {174000 + n % 50}\n" for n in range(1, steps + 1))


def write_decision(path: Path, options: int, months: int, scenarios: int) -> None:
    """A choice among offers to rent by the hour, to reserve and to buy, a third of each."""
    lines = ["date: 2027-01-11", f"assumptions: {{horizon_months: {months}}}",
             "need: {gpus: 256, utilisation: 80%, bridge: o0}", "offers:"]
    for n in range(options):
        spread = n * 37 % 101
        terms = (f"kind: on-demand, per: gpu-hour, price: {3.5 - spread / 100:.2f}",
                 f"kind: reserved, per: gpu-hour, price: {1.9 + spread / 200:.3f}, term_months: 36, prepay: 10%, lead_months: 1",
                 f"kind: buy, capex: {220 + spread}k, resale: 5%, life_years: 10, colo_per_kw_month: 190, lead_months: 2")
        lines.append(f"  - {{id: o{n}, provider: Seller {n}, accelerator: h100-sxm, gpus_per_unit: 8, "
                     f"mtbf_gpu_hours: {20 + n * 13 % 41}k, {terms[n % 3]}}}")
    lines.append("scenarios:")
    lines += [f"  - {{id: s{n}, set: {{need.utilisation: {30 + n}%, offer.o1.price: {1.5 + n / 50:.2f}}}}}"
              for n in range(scenarios)]
    path.write_text("\n".join(lines) + "\n")


def write_fleet(folder: Path, logs: int, offers: int) -> None:
    """A briefing that prices one workload on every log, each with its five cheapest offers."""
    folder.mkdir()
    lines = ["date: 2027-01-11", "workloads: [{id: training, model: llama3-70b, tokens: 1T}]", "runs:"]
    for n in range(logs):
        write_log(folder / f"{n}.log", steps=50, milliseconds=15000 + 7 * n)
        lines.append(f"  - {{id: run-{n}, file: {n}.log, model: llama3-70b, accelerator: {ACCELERATORS[n % 2]}}}")
    lines.append("offers:")
    lines += [f"  - {{id: offer-{n}, provider: Cloud {n}, kind: on-demand, accelerator: {ACCELERATORS[n % 2]}, "
              f"price: {2 + n / 100:.2f}, per: gpu-hour}}" for n in range(offers)]
    (folder / "briefing.yaml").write_text("\n".join(lines) + "\n")
