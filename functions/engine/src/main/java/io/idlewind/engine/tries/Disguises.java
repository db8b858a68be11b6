package io.idlewind.engine.tries;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds a secret in a text however its special characters are escaped. Encoders for URLs, JSON, Python, HTML and the
 * shell each escape a different set of characters, so every character is matched in each of its own spellings.
 */
final class Disguises {
    private static final Pattern PIECE = Pattern.compile("([A-Za-z0-9]+)|(?s:.)");
    private static final Map<String, List<String>> NAMED = Map.of(
            " ", List.of("+"),
            "\n", List.of("\\n", "\r\n"),
            "\r", List.of("\\r"),
            "\t", List.of("\\t"),
            "'", List.of("''", "'\\''", "'\"'\"'", "&apos;"),
            "\"", List.of("\"\"", "&quot;"),
            "&", List.of("&amp;"),
            "<", List.of("&lt;"),
            ">", List.of("&gt;"));

    private final List<List<String>> pieces;

    Disguises(String secret) {
        pieces = PIECE.matcher(secret)
                .results()
                .map(piece -> piece.group(1) != null ? List.of(piece.group()) : spellings(piece.group()))
                .toList();
    }

    /** Marks every occurrence, and returns where the text ends in what may be the start of another; else its length. */
    int mark(String text, BitSet hidden) {
        int unfinished = text.length();
        for (String first : pieces.getFirst()) {
            for (int start = text.indexOf(first.charAt(0));
                    start >= 0;
                    start = text.indexOf(first.charAt(0), start + 1)) {
                if (agrees(text, start, first) && follow(text, start, hidden)) {
                    unfinished = Math.min(unfinished, start);
                }
            }
        }
        return unfinished;
    }

    /** Marks a match that starts here, and returns whether one could run on past the end of the text. */
    private boolean follow(String text, int start, BitSet hidden) {
        boolean runsOn = false;
        // A backslash may stand for itself or begin an escape, so several readings can be alive at once.
        Set<Integer> positions = Set.of(start);
        for (int piece = 0; piece < pieces.size() && !positions.isEmpty(); piece++) {
            Set<Integer> next = new HashSet<>();
            for (int position : positions) {
                for (String spelling : pieces.get(piece)) {
                    if (agrees(text, position, spelling)) {
                        runsOn |= position + spelling.length() > text.length();
                        next.add(position + spelling.length());
                    }
                }
            }
            next.removeIf(position -> position > text.length());
            positions = next;
        }
        positions.forEach(end -> hidden.set(start, end));
        return runsOn;
    }

    /** Whether the text has the spelling at a position, as far as the text goes. */
    private static boolean agrees(String text, int position, String spelling) {
        return text.regionMatches(position, spelling, 0, Math.min(spelling.length(), text.length() - position));
    }

    private static List<String> spellings(String character) {
        int code = character.codePointAt(0);
        List<String> once = new ArrayList<>(List.of(character, "\\" + character, "&#" + code + ";"));
        once.addAll(NAMED.getOrDefault(character, List.of()));
        for (HexFormat hex : List.of(HexFormat.of(), HexFormat.of().withUpperCase())) {
            once.add(hex.withPrefix("%").formatHex(character.getBytes(UTF_8)));
            once.add(hex.withPrefix("\\x").formatHex(character.getBytes(UTF_8)));
            once.add(character
                    .chars()
                    .mapToObj(unit -> "\\u" + hex.toHexDigits((char) unit))
                    .collect(Collectors.joining()));
            once.add("&#x" + hex.toHexDigits((byte) code) + ";");
        }
        // Escaped text is often escaped again, as when Python prints a string that holds JSON.
        return once.stream()
                .flatMap(spelling -> Stream.of(
                        spelling,
                        spelling.replace("\\", "\\\\"),
                        spelling.replace("\\", "\\\\").replace("\"", "\\\"")))
                .distinct()
                .toList();
    }
}
