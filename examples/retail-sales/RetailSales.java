import static java.util.stream.Collectors.groupingBy;

import io.idlewind.api.TaskContext;
import io.idlewind.api.dag.Dag;
import io.idlewind.api.dag.DagBuilder;
import io.idlewind.api.dag.Input;
import io.idlewind.api.dag.Output;
import io.idlewind.api.dag.Stop;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Cleans weekly sales, and writes the strong weeks and their monthly averages. The sample in sales.csv is made up.
 *
 * <pre>
 * idlewind run examples/retail-sales
 * idlewind run examples/retail-sales --conf '{"input": "s3://bucket/raw", "output": "s3://bucket/reports"}'
 * </pre>
 */
public class RetailSales {
    private static final BigDecimal STRONG = new BigDecimal(10_000);

    /** The sales are null where the file has none. */
    record Week(int store, LocalDate week, BigDecimal sales) {
        static Week parse(String line) {
            String[] cells = line.split(",", -1);
            BigDecimal sales = cells[2].isBlank() ? null : new BigDecimal(cells[2]);
            return new Week(Integer.parseInt(cells[0]), LocalDate.parse(cells[1]), sales);
        }
    }

    record Month(YearMonth month, BigDecimal average) {}

    record Report(String name, int rows) {}

    public static Dag dag() {
        DagBuilder dag = Dag.builder("retail_sales").schedule("@weekly").retries(1, Duration.ofSeconds(5));
        dag.param("input", "");
        dag.param("output", "retail-reports");

        Output<List<Week>> raw = dag.task("extract", RetailSales::extract);
        Output<List<Week>> filled = dag.task("fill_missing", raw, RetailSales::fillMissing);
        Output<List<Week>> strong = dag.task("keep_strong", filled, weeks -> weeks.stream()
                .filter(week -> week.sales().compareTo(STRONG) > 0)
                .toList());
        Output<List<Month>> months = dag.task("average_by_month", strong, RetailSales::averageByMonth);

        Output<Report> weekly = dag.task("write_weeks", Input.context(), strong, (task, weeks) -> write(
                task, "strong_weeks.csv", "store,week,sales",
                weeks.stream().map(week -> week.store() + "," + week.week() + "," + week.sales())));
        Output<Report> monthly = dag.task("write_months", Input.context(), months, (task, all) -> write(
                task, "monthly_average.csv", "month,average",
                all.stream().map(month -> month.month() + "," + month.average())));
        dag.task("check", Input.context(), Input.all(List.of(weekly, monthly)), RetailSales::check);
        return dag.build();
    }

    static List<Week> extract(TaskContext task) throws IOException {
        return Folder.of(task, "input").read("sales.csv").stream().skip(1).map(Week::parse).toList();
    }

    /** A missing week counts as an average one for its store. */
    static List<Week> fillMissing(List<Week> weeks) {
        Map<Integer, List<Week>> stores = weeks.stream().collect(groupingBy(Week::store));
        return weeks.stream()
                .map(week -> week.sales() != null
                        ? week
                        : new Week(week.store(), week.week(), average(stores.get(week.store()))))
                .toList();
    }

    static List<Month> averageByMonth(List<Week> weeks) {
        Map<YearMonth, List<Week>> months =
                weeks.stream().collect(groupingBy(week -> YearMonth.from(week.week()), TreeMap::new, Collectors.toList()));
        return months.entrySet().stream()
                .map(month -> new Month(month.getKey(), average(month.getValue())))
                .toList();
    }

    static BigDecimal average(List<Week> weeks) {
        List<BigDecimal> known = weeks.stream().map(Week::sales).filter(Objects::nonNull).toList();
        return known.stream()
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .divide(new BigDecimal(Math.max(1, known.size())), 2, RoundingMode.HALF_UP);
    }

    static Report write(TaskContext task, String name, String header, Stream<String> rows) throws IOException {
        List<String> lines = Stream.concat(Stream.of(header), rows).toList();
        Folder.of(task, "output").write(name, lines);
        return new Report(name, lines.size() - 1);
    }

    /** Reads the reports back. Each must have all its rows, and each row must end in a strong figure. */
    static void check(TaskContext task, List<Report> reports) throws IOException {
        for (Report report : reports) {
            long good = Folder.of(task, "output").read(report.name()).stream()
                    .skip(1)
                    .filter(row -> new BigDecimal(row.substring(row.lastIndexOf(',') + 1)).compareTo(STRONG) > 0)
                    .count();
            if (good == 0 || good != report.rows()) {
                throw Stop.failedForGood(report.name() + " has " + good + " good rows of " + report.rows());
            }
            task.log().info(report.name() + " has " + good + " rows");
        }
    }
}
