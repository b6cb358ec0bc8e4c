"""The wall time and peak memory of commands, with all their child processes."""

import subprocess
import sys
import time
from contextlib import suppress
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

SECONDS_BETWEEN_LOOKS = 0.2


class Cost(NamedTuple):
    seconds: float = 0
    gigabytes: float = 0
    output: str = ""

    def then(self, later: "Cost") -> "Cost":
        peak = max(self.gigabytes, later.gigabytes)
        return Cost(self.seconds + later.seconds, peak, later.output)


def measured(*command: object) -> Cost:
    with TemporaryFile("w+", encoding="utf-8") as output:
        began, peak = time.perf_counter(), 0
        process = psutil.Popen(list(map(str, command)), stdout=output)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = process, *process.children(recursive=True)
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(SECONDS_BETWEEN_LOOKS)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        output.seek(0)
        return Cost(time.perf_counter() - began, peak / 1e9, output.read())


def bilex(*arguments: object) -> Cost:
    return measured(sys.executable, "-m", "bilex", *arguments)
