"""Calls one function for an Idlewind task. The work is in modules, because Python keeps only their bytecode."""

import sys


def _start() -> None:
    sys.dont_write_bytecode = False
    from _idlewind import call, imports

    sys.dont_write_bytecode = True
    # multiprocessing runs this file again in each worker that it spawns, which needs the same imports to work.
    imports.install()
    if __name__ == "__main__":
        call.main()


_start()
