package io.idlewind.engine.load;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The nearest way to do the job of an operator that we lack. */
final class Alternatives {
    /** The first whose pattern is found in the import path applies. */
    private static final List<Map.Entry<String, String>> BY_PATH = List.of(
            Map.entry("kubernetes|docker|pod|\\.eks|gke", "run the image with EcsRunTaskOperator or BatchOperator"),
            Map.entry(
                    "virtualenv|externalpython",
                    "use PythonOperator with the packages in the workers' layer, or run an image with EcsRunTaskOperator"),
            Map.entry("dbt|cosmos", "run dbt with BashOperator, or in an image with EcsRunTaskOperator"),
            Map.entry("subdag", "use a task group, or TriggerDagRunOperator"),
            Map.entry("spark|livy|kyuubi|hive", "submit the job with EmrServerlessStartJobOperator or GlueJobOperator"),
            Map.entry(
                    "emraddsteps",
                    "list the Steps in the job_flow_overrides of EmrCreateJobFlowOperator, or use EmrServerlessStartJobOperator"),
            Map.entry("toredshift|redshiftto", "run COPY or UNLOAD with RedshiftDataOperator"),
            Map.entry("ssh|ftp|winrm|papermill", "run the command with BashOperator"),
            Map.entry(
                    "databricks|airbyte|fivetran|tableau|jenkins|github|jira",
                    "call the service's API with HttpOperator, and wait with HttpSensor"),
            Map.entry(
                    "notif|pagerduty|opsgenie|discord|teams|telegram",
                    "post to the service with WebhookNotifier or HttpOperator"),
            Map.entry("sensor", "check the condition with PythonSensor, BashSensor or HttpSensor"),
            Map.entry(
                    "sql|snowflake|postgres|oracle|trino|presto|jdbc|bigquery|vertica|teradata",
                    "run the statement with SQLExecuteQueryOperator"),
            Map.entry(
                    "amazon|aws",
                    "make the call with boto3 in a PythonOperator, or in a function run by LambdaInvokeFunctionOperator"));

    private Alternatives() {}

    static String toOperator(String path, List<String> operators) {
        String lower = path.toLowerCase(Locale.ROOT);
        String way = BY_PATH.stream()
                .filter(entry -> Pattern.compile(entry.getKey()).matcher(lower).find())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("do its work in a function with PythonOperator, or write it as a Java operator");
        String name = Typed.lastPart(path);
        return Spelling.nearest(name, operators)
                .or(() -> operators.stream()
                        .filter((name + "Operator")::equalsIgnoreCase)
                        .findFirst())
                .map(near -> "did you mean '" + near + "'? Otherwise " + way)
                .orElse(way);
    }
}
