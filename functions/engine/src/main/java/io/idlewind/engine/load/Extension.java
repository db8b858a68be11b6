package io.idlewind.engine.load;

import io.idlewind.engine.load.bundle.DagFolder;
import io.idlewind.engine.load.tree.Node;
import java.util.List;
import java.util.Map;

/** A further source of DAGs and operators in a folder, such as its Java files. */
@FunctionalInterface
public interface Extension {
    /** Looks at the folder once, before anything is compiled. */
    Additions additionsTo(DagFolder folder);

    /**
     * What an extension found.
     *
     * @param classes where operators' full class names, and further libraries, are looked up
     * @param documents trees shaped as a DAG file is (see {@link Node#of}), by the bundle path of their source
     * @param files further files for the bundle, by path
     */
    record Additions(
            ClassLoader classes, Map<String, Node> documents, Map<String, byte[]> files, List<Problem> problems) {
        /** Only a class loader. */
        public static Additions of(ClassLoader classes) {
            return new Additions(classes, Map.of(), Map.of(), List.of());
        }
    }
}
