package io.idlewind.operators.sql;

import io.idlewind.api.Code;
import io.idlewind.api.TaskFailure;
import java.util.ArrayList;
import java.util.List;

/**
 * SQL with its data taken out.
 *
 * @param text the author's text, with a {@link Mask#HOLE} for each value
 */
record Skeleton(String text, List<String> values) {
    static Skeleton of(Code sql) {
        StringBuilder text = new StringBuilder();
        List<StringBuilder> values = new ArrayList<>();
        for (Code.Piece piece : sql.pieces()) {
            if (piece.text().indexOf(Mask.HOLE) >= 0) {
                throw new TaskFailure("the SQL, or a value in it, holds a NUL character; remove it");
            }
            if (!piece.data()) {
                text.append(piece.text());
            } else if (!text.isEmpty() && text.charAt(text.length() - 1) == Mask.HOLE) {
                // Neighbours are judged as one, or two harmless halves could make syntax.
                values.getLast().append(piece.text());
            } else {
                text.append(Mask.HOLE);
                values.add(new StringBuilder(piece.text()));
            }
        }
        return new Skeleton(
                text.toString(), values.stream().map(StringBuilder::toString).toList());
    }
}
