package io.idlewind.engine.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.io.ByteSource;
import io.idlewind.engine.common.Digest;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.port.Blobs;

/** Stores definitions under the hash of their content, and keeps those in use indexed in memory. */
public final class Graphs {
    private static final String FOLDER = "definitions/";

    private final Blobs blobs;
    private final Cache<String, Graph> recent = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(200_000)
            .weigher((String _, Graph graph) -> 10 + graph.nodes().size())
            .build();

    public Graphs(Blobs blobs) {
        this.blobs = blobs;
    }

    public static String hashOf(DagDefinition dag) {
        return Digest.of(Json.write(dag));
    }

    public Graph save(DagDefinition dag) {
        String json = Json.write(dag);
        Graph graph = new Graph(Digest.of(json), dag);
        if (!blobs.exists(FOLDER + graph.hash())) {
            blobs.put(FOLDER + graph.hash(), ByteSource.wrap(json.getBytes(UTF_8)));
        }
        recent.put(graph.hash(), graph);
        return graph;
    }

    public Graph get(String hash) {
        Graph graph = recent.getIfPresent(hash);
        if (graph == null) {
            graph = new Graph(hash, Json.read(new String(blobs.read(FOLDER + hash), UTF_8), DagDefinition.class));
            recent.put(hash, graph);
        }
        return graph;
    }
}
