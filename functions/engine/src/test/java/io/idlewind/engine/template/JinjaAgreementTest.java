package io.idlewind.engine.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.api.TaskFailure;
import io.idlewind.engine.common.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each case was recorded from Jinja2 3.1 (sandboxed, strict), pendulum 3.2 and Python 3.13. */
class JinjaAgreementTest {
    record Case(String template, String rendered, String error) {}

    @TestFactory
    Stream<DynamicTest> rendersOrFailsAsJinja2Does() throws IOException {
        try (InputStream recorded = getClass().getResourceAsStream("jinja2.json")) {
            return Stream.of(Json.VALUES.readValue(recorded, Case[].class))
                    .map(each -> DynamicTest.dynamicTest(each.template(), () -> {
                        if (each.error() == null) {
                            assertThat(new FakeTask().render(each.template())).isEqualTo(each.rendered());
                        } else {
                            assertThatThrownBy(() -> new FakeTask().render(each.template()), each.template())
                                    .isInstanceOf(TaskFailure.class);
                        }
                    }));
        }
    }
}
