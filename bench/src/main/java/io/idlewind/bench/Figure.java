package io.idlewind.bench;

import io.idlewind.engine.common.Json;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One result, printed as a line of JSON. Its value is the median of the samples. */
record Figure(String workload, String figure, String unit, List<Double> samples, double loadBefore, String settings) {
    static double load() {
        return ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
    }

    void print() {
        List<Double> sorted = samples.stream().sorted().toList();
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("peer", "idlewind");
        line.put("workload", workload);
        line.put("figure", figure);
        line.put("value", rounded((sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2));
        line.put("unit", unit);
        line.put("samples", samples.stream().map(Figure::rounded).toList());
        line.put("load_before", rounded(loadBefore));
        line.put("load_after", rounded(load()));
        line.put("settings", settings);
        System.out.println(Json.write(line));
    }

    private static double rounded(double value) {
        return Math.round(value * 1000) / 1000.0;
    }
}
