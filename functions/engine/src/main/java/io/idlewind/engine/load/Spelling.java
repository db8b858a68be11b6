package io.idlewind.engine.load;

import com.google.common.base.Strings;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a mistyped one was meant to be. */
final class Spelling {
    private Spelling() {}

    /** "did you mean 'x'?", or the other advice if no name is near. */
    static String advice(String word, Collection<String> names, String otherwise) {
        return nearest(word, names).map(name -> "did you mean '" + name + "'?").orElse(otherwise);
    }

    static Optional<String> nearest(String word, Collection<String> names) {
        String wanted = word.toLowerCase(Locale.ROOT);
        int least = Math.min(3, 1 + wanted.length() / 8) + 1;
        String best = null;
        for (String name : names) {
            if (Math.abs(name.length() - wanted.length()) <= least && !name.equals(word)) {
                int distance = distance(wanted, name.toLowerCase(Locale.ROOT));
                boolean tie = distance == least && best != null && name.compareTo(best) < 0;
                if ((distance < least || tie) && distance < wanted.length()) {
                    least = distance;
                    best = name;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** The edits between two words, where swapping neighbours is one. */
    private static int distance(String one, String other) {
        // URIs and paths share long beginnings and ends, which cost nothing.
        int start = Strings.commonPrefix(one, other).length();
        int end = Strings.commonSuffix(one.substring(start), other.substring(start))
                .length();
        String a = one.substring(start, one.length() - end);
        String b = other.substring(start, other.length() - end);
        int[] twoBack = new int[b.length() + 1];
        int[] last = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int[] row = new int[b.length() + 1];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = last[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replace, Math.min(last[j], row[j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    row[j] = Math.min(row[j], twoBack[j - 2] + 1);
                }
            }
            twoBack = last;
            last = row;
        }
        return last[b.length()];
    }
}
