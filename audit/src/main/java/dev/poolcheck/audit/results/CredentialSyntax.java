package dev.poolcheck.audit.results;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Locates credentials by their syntax: in properties, agent options and URLs. */
final class CredentialSyntax {
  /**
   * A credential's value is {@code text[start, end)}.
   *
   * @param name its property or parameter name; empty for the user info of a URL
   */
  record Span(String name, int start, int end) {}

  /** Searched in a name whose words are in lower case and separated by single spaces. */
  private static final Pattern CREDENTIAL_NAME =
      Pattern.compile(
          "pass ?(word|wd|phrase|code)|secret|token(?!i[sz])|credential|authorization"
              + "|(api|access|private|licen[sc]e|account|signing|encryption|master) ?key"
              + "|\\b((store|key|db)?pass|pwd?|creds?|o?auth|bearer|jwt|cookie)\\b"
              + "|\\b(keys?|pat|pin|sig|signature)( \\d+)?$");

  private static final Pattern WORD_BOUNDARY =
      Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=[0-9])");

  private static final Pattern JVM_OPTION = Pattern.compile("(--jvm-arg=)?-[^-]");
  private static final Pattern PROPERTY = Pattern.compile("(?s)(?:--jvm-arg=)?-D([^=]+)=(.+)");
  private static final Pattern PROPERTY_IN_TEXT =
      Pattern.compile("(?<![\\w-])-D([\\w.-]++)=(?!\\*{3})(\\S+)");

  /** The value is in a lookahead, as it can contain further options: {@code a.jar=token=x}. */
  private static final Pattern NESTED_OPTION =
      Pattern.compile("(?<![\\w.-])([\\w.-]++)=(?=(\"[^\"]+\"|'[^']+'|\\{[^}]+}|[^,;&]+))");

  private static final Pattern URL = Pattern.compile("(?:://|jdbc:)[^\\s\"]+");
  private static final Pattern URL_PARAMETER = Pattern.compile("[?&;#]([\\w.-]++)=([^&;#]+)");

  /** The second alternative accepts an unescaped slash in a password, but not after a port. */
  private static final Pattern USER_INFO =
      Pattern.compile("://([^/?#]{1,4096}|[^/:@\\[]{0,256}:(?!\\d+\\b).{1,4096})@");

  private static final Pattern ORACLE_USER_INFO =
      Pattern.compile("jdbc:oracle:\\w+:([^@]{1,4096})@");

  private CredentialSyntax() {}

  /** Searches one JVM option or command-line argument. A value can contain spaces. */
  static List<Span> findInArgument(String argument) {
    List<Span> spans = new ArrayList<>(findInUrls(argument));
    if (JVM_OPTION.matcher(argument).lookingAt()) {
      Matcher property = PROPERTY.matcher(argument);
      if (property.matches()) {
        addIfCredential(property, spans);
      }
      addCredentials(NESTED_OPTION.matcher(argument), spans);
    }
    return mergeOverlaps(spans);
  }

  /** Searches a message or process output, where white space ends a value. */
  static List<Span> findInText(String text) {
    List<Span> spans = new ArrayList<>(findInUrls(text));
    if (text.contains("-D")) {
      addCredentials(PROPERTY_IN_TEXT.matcher(text), spans);
    }
    return mergeOverlaps(spans);
  }

  static List<Span> findInUrls(String text) {
    if (!text.contains("://") && !text.contains("jdbc:")) {
      return List.of();
    }
    List<Span> spans = new ArrayList<>();
    for (Matcher url = URL.matcher(text); url.find(); ) {
      for (Pattern pattern : List.of(USER_INFO, ORACLE_USER_INFO)) {
        Matcher userInfo = pattern.matcher(text).region(url.start(), url.end());
        while (userInfo.find()) {
          spans.add(new Span("", userInfo.start(1), userInfo.end(1)));
        }
      }
      addCredentials(URL_PARAMETER.matcher(text).region(url.start(), url.end()), spans);
    }
    return mergeOverlaps(spans);
  }

  private static void addCredentials(Matcher assignments, List<Span> spans) {
    while (assignments.find()) {
      addIfCredential(assignments, spans);
    }
  }

  private static void addIfCredential(Matcher assignment, List<Span> spans) {
    String name = assignment.group(1).replaceFirst("^-D", "");
    String words = String.join(" ", WORD_BOUNDARY.split(name)).toLowerCase(Locale.ROOT);
    if (CREDENTIAL_NAME.matcher(words).find()) {
      spans.add(new Span(name, assignment.start(2), assignment.end(2)));
    }
  }

  private static List<Span> mergeOverlaps(List<Span> spans) {
    spans.sort(Comparator.comparingInt(Span::start));
    List<Span> merged = new ArrayList<>();
    for (Span span : spans) {
      int lastIndex = merged.size() - 1;
      if (lastIndex >= 0 && span.start() < merged.get(lastIndex).end()) {
        Span last = merged.get(lastIndex);
        merged.set(
            lastIndex, new Span(last.name(), last.start(), Math.max(last.end(), span.end())));
      } else {
        merged.add(span);
      }
    }
    return merged;
  }
}
