package dev.poolcheck.audit.report.text;

import freemarker.cache.ConditionalTemplateConfigurationFactory;
import freemarker.cache.FileExtensionMatcher;
import freemarker.core.TemplateConfiguration;
import freemarker.template.Configuration;
import freemarker.template.DefaultObjectWrapper;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import freemarker.template.TemplateModel;
import freemarker.template.TemplateModelException;
import freemarker.template.Version;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Renders FreeMarker templates. The file extension selects the escaping: .ftlmd for Markdown, .ftlh
 * for HTML, .ftlx for XML and .ftl for none.
 */
public final class Templates {
  private static final Version VERSION = Configuration.VERSION_2_3_34;
  private static final Configuration FREEMARKER = createConfiguration();
  private static final Html HTML = new Html();

  private Templates() {}

  /** Renders {@code template} with the variables {@code view}, {@code md} and {@code html}. */
  public static String renderTemplate(String template, Object view) {
    var out = new StringWriter();
    try {
      FREEMARKER
          .getTemplate(template)
          .process(Map.of("view", view, "md", Markdown.FORMAT, "html", HTML), out);
    } catch (IOException | TemplateException e) {
      throw new IllegalStateException("cannot render the template " + template, e);
    }
    return ControlCharacterEscaper.escapeText(out.toString());
  }

  private static Configuration createConfiguration() {
    var markdown = new TemplateConfiguration();
    markdown.setOutputFormat(Markdown.FORMAT);
    var configuration = new Configuration(VERSION);
    configuration.setClassForTemplateLoading(Templates.class, "/dev/poolcheck/audit/report");
    configuration.setTemplateConfigurations(
        new ConditionalTemplateConfigurationFactory(new FileExtensionMatcher("ftlmd"), markdown));
    configuration.setObjectWrapper(new OptionalUnwrappingWrapper());
    configuration.setDefaultEncoding("UTF-8");
    configuration.setLocale(Locale.US);
    configuration.setLocalizedLookup(false);
    configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
    configuration.setLogTemplateExceptions(false);
    return configuration;
  }

  /** Presents an empty {@code Optional} to templates as a missing value, like null. */
  private static final class OptionalUnwrappingWrapper extends DefaultObjectWrapper {
    OptionalUnwrappingWrapper() {
      super(VERSION);
    }

    @Override
    public @Nullable TemplateModel wrap(@Nullable Object value) throws TemplateModelException {
      return super.wrap(value instanceof Optional<?> optional ? optional.orElse(null) : value);
    }
  }
}
