"""Calls functions for Idlewind's tasks. The work is in modules, because Python keeps only their bytecode."""

import os
import sys


def _start() -> None:
    home = os.path.dirname(__file__)
    if home not in sys.path:  # Under PYTHONSAFEPATH.
        sys.path.insert(0, home)
    chosen, sys.dont_write_bytecode = sys.dont_write_bytecode, False
    from _idlewind import call, channel, forks, imports

    sys.dont_write_bytecode = chosen
    # multiprocessing runs this file again in each worker that it spawns, which needs the same imports to work.
    imports.install()
    if __name__ == "__main__":
        forks.become_a_task(divider=sys.argv.pop(), lobby=sys.argv.pop())
    channel.address = os.environ["IDLEWIND_CHANNEL"]
    if __name__ == "__main__":
        call.main()


_start()
