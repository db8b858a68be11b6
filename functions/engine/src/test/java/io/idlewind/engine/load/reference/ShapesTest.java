package io.idlewind.engine.load.reference;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.CodeTree;
import io.idlewind.engine.load.KeySpec;
import org.junit.jupiter.api.Test;

class ShapesTest {
    @Test
    void anArgumentSuchAsSqlMayHaveAnyShape() {
        assertThat(Shapes.of(CodeTree.class)).isEqualTo(KeySpec.Shape.ANY);
        assertThat(Shapes.inWords(CodeTree.class)).isEqualTo("text, list or map");
    }
}
