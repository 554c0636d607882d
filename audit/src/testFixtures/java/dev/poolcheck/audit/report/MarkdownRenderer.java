package dev.poolcheck.audit.report;

import java.util.List;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Renders Markdown to a DOM as a browser would see it, including raw HTML. */
public final class MarkdownRenderer {
  private static final List<Extension> TABLES = List.of(TablesExtension.create());

  private MarkdownRenderer() {}

  public static Document renderToDom(String text) {
    var tree = Parser.builder().extensions(TABLES).build().parse(text);
    return Jsoup.parse(HtmlRenderer.builder().extensions(TABLES).build().render(tree));
  }
}
