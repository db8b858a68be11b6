package io.idlewind.engine.template;

import io.idlewind.api.Code;
import java.util.ArrayList;
import java.util.List;

/** Text being put together, in pieces that are data or the author's. */
final class Output {
    private final List<Code.Piece> pieces = new ArrayList<>();
    private final StringBuilder last = new StringBuilder();
    private boolean lastIsData;
    private long length;
    private long writes;
    private Object first = None.NONE;

    /** Appends the value as {@code {{ }}} prints it. */
    Output print(Object value) {
        if (value instanceof Data.Mixed mixed) {
            mixed.code().pieces().forEach(piece -> append(piece.text(), piece.data()));
        } else {
            boolean data = Data.isIn(value);
            append(Printer.str(data ? Data.plain(value) : value), data);
        }
        return this;
    }

    /** Like {@link #print}, but holds back the first value, which native rendering returns if it stays alone. */
    void printNative(Object value) {
        writes++;
        if (writes == 1) {
            first = value;
            return;
        }
        if (writes == 2) {
            print(first);
        }
        print(value);
    }

    Object toNative() {
        return writes > 1 ? toValue() : first;
    }

    Code toCode() {
        List<Code.Piece> all = new ArrayList<>(pieces);
        all.add(new Code.Piece(last.toString(), lastIsData));
        return new Code(all);
    }

    Object toValue() {
        if (pieces.isEmpty()) {
            return Data.markIf(lastIsData, last.toString());
        }
        Code code = toCode();
        return new Data.Mixed(code, code.text());
    }

    // Empty data still makes a piece: an operator may have to pass it as an empty argument.
    private void append(String text, boolean data) {
        if (text.isEmpty() && !data) {
            return;
        }
        length += text.length();
        Budget.checkLength(length);
        Budget.allocate(text.length());
        if (data != lastIsData && (lastIsData || !last.isEmpty())) {
            Budget.items(2);
            pieces.add(new Code.Piece(last.toString(), lastIsData));
            last.setLength(0);
        }
        lastIsData = data;
        last.append(text);
    }
}
