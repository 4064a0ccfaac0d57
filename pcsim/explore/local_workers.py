"""The worker processes of a local cluster.

They are plain subprocesses. Dask's own would import the user's script again, which then needs a
`__main__` guard, and could start only after the scheduler has.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from dask.system import CPU_COUNT

LOOPBACK = "127.0.0.1"
DASK_SETTINGS: dict[str, object] = {
    "distributed.scheduler.allowed-failures": 1,
    "distributed.scheduler.worker-ttl": None,  # a busy worker may be silent for long
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,
}
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")


class LocalWorkers:
    """Up to `most` workers, by default one a core. One that dies is replaced."""

    def __init__(self, most: int | None) -> None:
        self.most = most or CPU_COUNT
        self._keepers: list[threading.Thread] = []
        self._processes: list[subprocess.Popen[bytes]] = []
        self._starting = threading.Lock()
        self._has_address = threading.Event()
        self._address = ""
        self._on_failure: Callable[[], object] = lambda: None
        self._stopped = False

    def grow(self, count: int) -> None:
        while len(self._keepers) < min(count, self.most):
            self._keepers.append(threading.Thread(target=self._keep_one_alive, daemon=True))
            self._keepers[-1].start()

    def join(self, address: str, on_failure: Callable[[], object]) -> None:
        """Send the workers to a scheduler. `on_failure` is called if they cannot start at all."""
        self._address, self._on_failure = address, on_failure
        self._has_address.set()

    def stop(self) -> None:
        with self._starting:
            self._stopped = True
        for process in self._processes:
            process.kill()
        self._has_address.set()
        for keeper in self._keepers:
            keeper.join()

    def _keep_one_alive(self) -> None:
        while process := self._start():
            assert process.stdin and process.stdout
            self._has_address.wait()
            with process:
                with suppress(BrokenPipeError):
                    process.stdin.write(f"{self._address}\n".encode())
                joined = process.stdout.readline()
                status = process.wait()
            if status > 0 and not joined and not self._stopped:
                self._on_failure()
                return

    def _start(self) -> subprocess.Popen[bytes] | None:
        environment = os.environ | dict.fromkeys(_ONE_THREAD, "1")
        environment["PYTHONPATH"] = os.pathsep.join(sys.path)
        with self._starting:
            if self._stopped:
                return None
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "pcsim.explore.worker"],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=environment,
                process_group=0,  # Ctrl-C is for the driver alone
            )
            self._processes.append(process)
            return process
