package io.idlewind.tests.aws;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.interceptor.SdkExecutionAttribute;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequest;

/** Runs inside a packaged handler, and notes each AWS call as a line: the operation, its resource, and any delays. */
public final class CallRecorder implements ExecutionInterceptor {
    static final String FILE_PROPERTY = "idlewind.calls";

    @Override
    public void afterTransmission(Context.AfterTransmission call, ExecutionAttributes attributes) {
        boolean ofPriming = call.httpRequest().host().equals("127.0.0.1")
                && call.httpRequest().port()
                        != URI.create(System.getenv("AWS_ENDPOINT_URL")).getPort();
        if (ofPriming) {
            return;
        }
        SdkRequest request = call.request();
        String resource = Stream.of("IndexName", "TableName", "QueueUrl", "Bucket", "Name", "SecretId")
                .flatMap(field -> request.getValueForField(field, Object.class).stream())
                .findFirst()
                .map(Object::toString)
                .orElse("-");
        String delays = request instanceof SendMessageBatchRequest send
                ? send.entries().stream()
                        .map(entry -> " " + entry.delaySeconds())
                        .collect(Collectors.joining())
                : "";
        String line = Ascii.toLowerCase(attributes.getAttribute(SdkExecutionAttribute.SERVICE_NAME)) + ":"
                + attributes.getAttribute(SdkExecutionAttribute.OPERATION_NAME) + " " + resource + delays + "\n";
        try {
            Files.writeString(
                    Path.of(System.getProperty(FILE_PROPERTY)),
                    line,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
