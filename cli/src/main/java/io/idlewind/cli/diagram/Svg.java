package io.idlewind.cli.diagram;

import com.google.common.xml.XmlEscapers;
import io.idlewind.cli.diagram.Diagram.Box;

/** Writes a diagram as a picture that stands alone. */
public final class Svg {
    private Svg() {}

    public static String of(Diagram diagram) {
        Layout layout = Layout.of(diagram);
        StringBuilder svg = new StringBuilder(head(layout));
        diagram.boxes().stream().filter(Svg::isFrame).forEach(box -> svg.append(box(box, layout)));
        layout.paths()
                .values()
                .forEach(path -> svg.append(
                        "<path d=\"" + path + "\" fill=\"none\" stroke=\"#7b8494\" marker-end=\"url(#arrow)\"/>\n"));
        diagram.boxes().stream().filter(box -> !isFrame(box)).forEach(box -> svg.append(box(box, layout)));
        return svg.append("</svg>").toString();
    }

    private static String head(Layout layout) {
        return """
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$s" height="%2$s" viewBox="0 0 %1$s %2$s" \
                font-family="system-ui, sans-serif" font-size="13" fill="#1c2330">
                <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">\
                <path d="M0 0L8 4L0 8z" fill="#7b8494"/></marker>
                <rect width="100%%" height="100%%" fill="#fff"/>
                """.formatted(layout.width(), layout.height());
    }

    private static boolean isFrame(Box box) {
        return box.kind() == Diagram.Kind.OPEN_GROUP;
    }

    private static String box(Box box, Layout layout) {
        Layout.Place place = layout.place(box.key());
        return """
                <g transform="translate(%s %s)"><title>%s</title><rect width="%s" height="%s" rx="6" fill="%s" stroke="#b9c0cc"/>\
                <text x="12" y="19" font-weight="600">%s</text><text x="12" y="34" font-size="11" fill="#5d6778">%s</text></g>
                """.formatted(
                        place.x(),
                        place.y(),
                        escaped(box.id()),
                        place.width(),
                        place.height(),
                        isFrame(box) ? "#f3f5f8" : "#fff",
                        escaped(Box.cut(box.label())),
                        isFrame(box) ? "" : escaped(Box.cut(box.detail())));
    }

    private static String escaped(String text) {
        return XmlEscapers.xmlContentEscaper().escape(text);
    }
}
