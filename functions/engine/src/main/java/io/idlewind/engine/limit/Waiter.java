package io.idlewind.engine.limit;

import io.idlewind.engine.common.Digest;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Dispatch;

/** A run in the queue for a limit. Waiters are items of their own, stored in the order that they are served. */
record Waiter(RunKey run, Dispatch.Want want) {
    static String queueOf(String limit) {
        return "waiter/" + limit;
    }

    static String place(String rank, RunKey run) {
        return rank + "/" + Digest.of(run);
    }
}
