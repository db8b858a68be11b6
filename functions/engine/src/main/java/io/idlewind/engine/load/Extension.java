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
     * @param operators those that answer to their simple names too
     * @param documents trees shaped as a DAG file is (see {@link Node#of}), by the bundle path of their source
     */
    record Additions(
            ClassLoader classes,
            List<Class<?>> operators,
            List<Map.Entry<String, Node>> documents,
            List<Problem> problems) {
        /** Only a class loader. */
        public static Additions of(ClassLoader classes) {
            return new Additions(classes, List.of(), List.of(), List.of());
        }
    }
}
