package dev.poolcheck.flaws;

import dev.poolcheck.patcher.CatalogLayout;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;

/** The article that published a pool design, as the report cites it. */
public record Article(String title, String englishTitle, Optional<String> author) {
  static Article of(String designKey) {
    Properties articles = new Properties();
    try {
      articles.load(new StringReader(CatalogResources.readText(CatalogLayout.ARTICLES)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Article(
        Objects.requireNonNull(articles.getProperty(designKey + ".title"), designKey),
        Objects.requireNonNull(articles.getProperty(designKey + ".english"), designKey),
        Optional.ofNullable(articles.getProperty(designKey + ".author")));
  }
}
