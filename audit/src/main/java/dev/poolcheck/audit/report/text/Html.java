package dev.poolcheck.audit.report.text;

import freemarker.core.HTMLOutputFormat;
import freemarker.core.TemplateHTMLOutputModel;
import freemarker.template.TemplateModelException;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Converts the project's own Markdown to HTML for the templates. */
public final class Html {
  private final Parser parser = Parser.builder().build();
  private final HtmlRenderer blockRenderer = HtmlRenderer.builder().escapeHtml(true).build();
  private final HtmlRenderer inlineRenderer =
      HtmlRenderer.builder().escapeHtml(true).omitSingleParagraphP(true).build();

  Html() {}

  public TemplateHTMLOutputModel renderParagraphs(String markdown) throws TemplateModelException {
    return HTMLOutputFormat.INSTANCE.fromMarkup(blockRenderer.render(parser.parse(markdown)));
  }

  public TemplateHTMLOutputModel renderInline(String markdown) throws TemplateModelException {
    return HTMLOutputFormat.INSTANCE.fromMarkup(
        inlineRenderer.render(parser.parse(markdown)).strip());
  }
}
