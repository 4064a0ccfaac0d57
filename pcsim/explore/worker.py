"""One worker of a local cluster.

It reads the scheduler's address from standard input, writes a line once it has joined, and exits
when its input closes, so that it cannot outlive a driver that is killed.
"""

import asyncio
import logging
import os
import sys
import threading

import dask
from distributed import Worker

from pcsim.explore.local_workers import DASK_SETTINGS, LOOPBACK


async def serve(address: str) -> None:
    # With no memory limit Dask spills nothing to disk, where it would use pickle.
    async with Worker(address, host=LOOPBACK, nthreads=1, memory_limit=0) as worker:
        print("joined", flush=True)
        # From here on errors travel in results, and progress bars would spoil the driver's.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        await worker.finished()


def exit_with_driver() -> None:
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    logging.disable(logging.CRITICAL)
    dask.config.set(DASK_SETTINGS)
    if scheduler := sys.stdin.readline().strip():
        threading.Thread(target=exit_with_driver, daemon=True).start()
        asyncio.run(serve(scheduler))
