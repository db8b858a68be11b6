package io.idlewind.operators.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.idlewind.api.TaskContext;
import io.idlewind.api.hook.S3Hook;
import io.idlewind.operators.TestDag;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.core.Wildcard;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CopyObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.Tag;

public class S3Test {
    private final String bucket = "test-" + UUID.randomUUID();

    @TempDir
    Path folder;

    @Test
    void wildcardsAreThoseOfFnmatch() {
        assertThat(Stream.of("a/b/c1.csv", "a/c1.csv.gz", "a/cx.csv", "a/c1xcsv")
                        .filter(Wildcard.matcher("a*c[!x].cs?")))
                .containsExactly("a/b/c1.csv");
    }

    @Test
    void operatorsTakeABucketThroughItsLife() {
        Map<String, TestDag.Task> tasks = dag().run("""
                a: {operator: S3CreateBucketOperator, bucket_name: BUCKET, region_name: eu-west-1}
                b: {operator: S3CreateObjectOperator, s3_key: "s3://BUCKET/in/a +é.txt", data: hello, encoding: latin_1, dependencies: [a]}
                again: {operator: S3CreateObjectOperator, s3_bucket: BUCKET, s3_key: in/a +é.txt, data: x, dependencies: [b]}
                c: {operator: S3CopyObjectOperator, source_bucket_key: "s3://BUCKET/in/a +é.txt", dest_bucket_key: "s3://BUCKET/top", dependencies: [again], trigger_rule: all_done}
                found:
                  operator: S3KeySensor
                  bucket_name: BUCKET
                  bucket_key: ["*.txt", "to?"]
                  wildcard_match: true
                  metadata_keys: [Size, ContentType]
                  check_fn_lambda: "lambda files: files[0]['Size'] == 5 and bool(files[0]['ContentType'])"
                  timeout: 1
                  dependencies: [c]
                all: {operator: S3ListOperator, bucket: BUCKET, dependencies: [found]}
                d: {operator: S3DeleteObjectsOperator, bucket: BUCKET, prefix: in/, dependencies: [all]}
                gone: {operator: S3KeySensor, bucket_key: "s3://BUCKET/in/a +é.txt", timeout: 1, dependencies: [d]}
                e: {operator: S3DeleteBucketOperator, bucket_name: BUCKET, force_delete: true, dependencies: [gone], trigger_rule: all_done}
                none: {operator: S3ListOperator, bucket: BUCKET, dependencies: [e]}
                """.replace("BUCKET", bucket));

        assertThat(tasks.get("b").result()).isNull();
        assertThat(tasks.get("again").failure()).contains("already exists");
        assertThat(tasks.get("found").result()).isNull();
        assertThat(tasks.get("all").result()).isEqualTo(List.of("in/a +é.txt", "top"));
        assertThat(tasks.get("gone").failure()).containsIgnoringCase("time");
        assertThat(tasks.get("none").failure()).contains("connection 'aws_default'", "does not exist");
    }

    @Test
    void aPrefixThatDataLeftEmptyDoesNotEmptyTheBucket() {
        TestDag.Task task = dag().conf("day", "")
                .runTask("{operator: S3DeleteObjectsOperator, bucket: lake, prefix: '{{ dag_run.conf.day }}'}");

        assertThat(task.failure()).contains("every object");
    }

    @Test
    void theHookMovesLargeObjectsInParts() {
        TestDag.Task task = dag().runTask("{operator: PythonOperator, python_callable: 'java:" + S3Test.class.getName()
                + ".roundTrip', op_args: [" + bucket + "]}");
        assertThat(task.result())
                .asInstanceOf(LIST)
                .hasSize(3)
                .allMatch(etag -> etag.toString().endsWith("-2\""));
    }

    public static List<String> roundTrip(TaskContext task, String bucket) throws IOException {
        S3Hook s3 = task.hook(S3Hook.class, "aws_default");
        ((S3Session) s3).createBucket(bucket);
        byte[] content = new byte[Multipart.PART_BYTES + 5];
        new Random(1).nextBytes(content);
        Path file = task.scratch().resolve("down/file");
        s3.upload(new ByteArrayInputStream(content), bucket, "stream");
        s3.download(bucket, "stream", file);
        s3.upload(file, bucket, "file");
        S3Client client = new AwsOperator.Of("aws_default", null, null).client(task, S3Client::builder);
        CopyObjectRequest copy = CopyObjectRequest.builder()
                .sourceBucket(bucket)
                .sourceKey("file")
                .destinationBucket(bucket)
                .destinationKey("copy")
                .build();
        Tag tag = Tag.builder().key("keep").value("7 years").build();
        client.putObjectTagging(put -> put.bucket(bucket).key("file").tagging(tags -> tags.tagSet(tag)));
        // The emulator leaves the count out.
        HeadObjectResponse source = client
                .headObject(head -> head.bucket(bucket).key("file"))
                .toBuilder()
                .tagCount(1)
                .build();
        Multipart.copy(client, copy, source, 5 << 20);
        assertThat(client.getObjectTagging(get -> get.bucket(bucket).key("copy"))
                        .tagSet())
                .extracting(Tag::key)
                .containsExactly("keep");
        try (InputStream back = s3.open(bucket, "copy")) {
            assertThat(back.readAllBytes()).isEqualTo(content);
        }
        return s3.list(bucket, "").map(S3Hook.Entry::etag).toList();
    }

    private TestDag dag() {
        String endpoint = System.getenv("IDLEWIND_TEST_AWS_ENDPOINT");
        assumeTrue(endpoint != null, "IDLEWIND_TEST_AWS_ENDPOINT does not name an emulator");
        return new TestDag(folder)
                .connection(
                        "aws_default",
                        "aws://a:dummy-key@?role_arn=arn:aws:iam::123456789012:role/test&endpoint_url=" + endpoint);
    }
}
