"""A worker process: it loads one extractor, then answers calls until its parent goes.

Each worker has pipes of its own, so its death is seen at once and blamed on the right call. The pools of
multiprocessing share one queue, on which a worker killed in mid-message leaves the parent waiting for ever, and they
re-run the caller's script.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from numfacts.errors import NumfactsError
from numfacts.runner.process import dedicate_process

if TYPE_CHECKING:
    from numfacts.runner.extractor import Extractor

A = TypeVar("A")
R = TypeVar("R")

TRIES = 3


class WorkerDied(NumfactsError):
    """The message says how."""


class Worker:
    """The parent's side. The process starts at the first call, and again at the first one after its death."""

    def __init__(self, load: Callable[[], "Extractor"]) -> None:
        self._load = load
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._stopped = False

    def call(self, function: Callable[["Extractor", A], R], argument: A) -> R:
        if self._process is None:
            self._start()
        result: R = self._ask((function, argument))
        return result

    def stop(self) -> None:
        """From any thread. A call under way fails, and so does every later one."""
        with self._lock:
            self._stopped = True
            if self._process:
                self._process.kill()

    def reap(self) -> int | None:
        process, self._process = self._process, None
        if process is None:
            return None
        with suppress(OSError), process:  # Leaving it closes the pipes, at which a live worker exits.
            pass
        return process.wait()

    def _start(self) -> None:
        for tries_left in reversed(range(TRIES)):
            with self._lock:
                if self._stopped:
                    raise NumfactsError("the workers have been stopped")
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                    process_group=0,  # Ctrl-C is for the parent, even while the worker is still starting.
                )
            try:
                self._ask(self._load)
                return
            except WorkerDied as death:
                if not tries_left:
                    raise NumfactsError(f"workers die as they start ({death}): try fewer of them") from None
            except BaseException:
                self.reap()
                raise

    def _ask(self, request: object) -> Any:
        assert self._process and self._process.stdin and self._process.stdout
        message = pickle.dumps(request)
        try:
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()
            answer = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerDied(_cause_of_death(self.reap() or 0)) from None
        if isinstance(answer, Exception):
            raise answer
        return answer


def _cause_of_death(status: int) -> str:
    if status >= 0:
        return f"exit status {status}"
    return "killed, perhaps for want of memory" if status == -9 else str(signal.strsignal(-status)).lower()


def serve() -> None:
    """The worker's side."""
    dedicate_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for an answer.
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    extractor = None
    while True:
        try:
            request = pickle.loads(requests.get())
            if extractor is None:
                extractor, answer = request(), None
            else:
                answer = request[0](extractor, request[1])
        except Exception as error:
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
            answer = error
        try:
            pickle.dump(answer, answers)
            answers.flush()
        except OSError:
            os._exit(0)
        request = answer = None


def _listen(requests: SimpleQueue[bytes]) -> None:
    """However the parent ends, its pipe closes, and the worker goes even in the middle of a call."""
    try:
        with open(0, "rb", closefd=False) as stream:
            while True:
                requests.put(pickle.load(stream))
    finally:
        os._exit(0)
