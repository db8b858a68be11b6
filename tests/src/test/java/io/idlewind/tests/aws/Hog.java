package io.idlewind.tests.aws;

import java.util.ArrayList;
import java.util.List;

/** A task that runs its worker out of memory. */
public final class Hog {
    private Hog() {}

    public static int eat() {
        List<long[]> eaten = new ArrayList<>();
        while (eaten.size() < 100_000) {
            eaten.add(new long[1 << 20]);
        }
        return eaten.size();
    }
}
