package io.idlewind.engine.template;

/** A string that Jinja takes for HTML: it is not escaped twice, and what is added to it is escaped. */
record Markup(String text) {
    static Markup escape(Object value) {
        return value instanceof Markup markup
                ? markup
                : new Markup(Printer.str(value)
                        .replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("'", "&#39;")
                        .replace("\"", "&#34;"));
    }
}
