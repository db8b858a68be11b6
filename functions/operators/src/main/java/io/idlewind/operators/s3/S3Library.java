package io.idlewind.operators.s3;

import io.idlewind.api.Library;
import java.util.List;

/** The S3 hook and operators. */
public final class S3Library implements Library {
    @Override
    public List<Class<?>> types() {
        return List.of(
                S3Session.class,
                S3KeySensor.class,
                S3CreateObjectOperator.class,
                S3ListOperator.class,
                S3CopyObjectOperator.class,
                S3DeleteObjectsOperator.class,
                S3CreateBucketOperator.class,
                S3DeleteBucketOperator.class);
    }
}
