package io.idlewind.operators.bash;

import io.idlewind.api.Code;
import io.idlewind.api.TaskFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A command made safe to run. */
record Script(String text) {
    static Script of(Code command) {
        for (Code.Piece piece : command.pieces()) {
            if (piece.data() && !piece.text().matches("\\w[\\w.:/+-]*")) {
                throw new TaskFailure("a value from conf or XCom is not a plain token; pass it through env");
            }
        }
        return new Script(command.text());
    }

    Path writeTo(Path folder) throws IOException {
        return Files.writeString(folder.resolve("command.sh"), text);
    }
}
