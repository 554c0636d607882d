package dev.poolcheck.audit.results;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialMaskerTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -Dapi.token=SECRET                          | -Dapi.token=***
          --jvm-arg=-Dapi.token=SECRET                | --jvm-arg=-Dapi.token=***
          -Ddb.password=a b,c;d=e&f                   | -Ddb.password=***
          -Djavax.net.ssl.keyStorePassword=changeit   | -Djavax.net.ssl.keyStorePassword=***
          -DAWS_ACCESS_KEY_ID=abc                     | -DAWS_ACCESS_KEY_ID=***
          -Dstripe.key=abc                            | -Dstripe.key=***
          -DdbPwd=1                                   | -DdbPwd=***
          -Dpass=abc                                  | -Dpass=***
          -Dusers[0].secret=abc                       | -Dusers[0].secret=***
          -javaagent:a.jar=token=abc,port=80          | -javaagent:a.jar=token=***,port=80
          -agentlib:x=user=me,password="a,b",v=1      | -agentlib:x=user=me,password=***,v=1
          -Dproxy=http://me:abc@host:80/a             | -Dproxy=http://***@host:80/a
          -Dproxy=http://me:a@b@host                  | -Dproxy=http://***@host
          -Dproxy=http://me:a/b@host                  | -Dproxy=http://***@host
          -Drepo=https://abc@host/a                   | -Drepo=https://***@host/a
          -Dcache=redis://:abc@host                   | -Dcache=redis://***@host
          -Dnodes=a://h:1,b://me:abc@h                | -Dnodes=a://h:1,b://***@h
          -Ddb=jdbc:mysql://h/d?password=abc&user=me  | -Ddb=jdbc:mysql://h/d?password=***&user=me
          -Ddb=jdbc:sqlserver://h;password={a;b};x=1  | -Ddb=jdbc:sqlserver://h;password=***;x=1
          -Ddb=jdbc:oracle:thin:me/abc@h:1521/d       | -Ddb=jdbc:oracle:thin:***@h:1521/d
          --expr=new P("https://h/?api_key=abc", max) | --expr=new P("https://h/?api_key=***", max)
          """)
  void maskArgumentReplacesOnlyTheCredential(String argument, String expected) {
    assertThat(CredentialMasker.maskArgument(argument)).isEqualTo(expected);
    assertThat(CredentialMasker.maskArgument(expected)).isEqualTo(expected);
    assertThat(CredentialMasker.containsMask(expected)).isTrue();
    assertThat(CredentialMasker.containsMask(argument)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Xmx1g",
        "-DkeepAlive=60",
        "-Dauthor=me",
        "-Dcache.bypass=true",
        "-Dtokenizer=simple",
        "-Djavax.net.ssl.keyStore=store.p12",
        "-Dio.netty.noKeySetOptimization=true",
        "-Dapi.token=",
        "-Durl=http://host:8080/users/me@example.org",
        "-Durl=http://[::1]:8080/a@b",
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "--expr=new Pool(token=1)"
      })
  void maskArgumentKeepsAnArgumentWithoutCredential(String argument) {
    assertThat(CredentialMasker.maskArgument(argument)).isEqualTo(argument);
  }

  @Test
  void maskTextReplacesEchoedValues() {
    var masker =
        new CredentialMasker(
            List.of("-Dtoken=abcdef", "-Dsecret=abcdef-longer", "-Durl=a://me:hunter2@host"));

    assertThat(masker.maskText("got abcdef, abcdef-longer and hunter2 for me"))
        .isEqualTo("got ***, *** and *** for me");
  }

  @Test
  void maskTextReplacesEachLineOfAMultilineValue() {
    var masker = new CredentialMasker(List.of("-DprivateKey=first-line\nsecond-line"));

    assertThat(masker.maskText("threw first-line:\nsecond-line")).isEqualTo("threw ***:\n***");
  }

  @Test
  void maskTextReplacesAShortValueOnlyAfterItsName() {
    var masker = new CredentialMasker(List.of("-Dapi.token=1", "-Dauth=true"));

    assertThat(masker.maskText("Task 1 is true for core=1 with [-Dapi.token=1, auth=true]"))
        .isEqualTo("Task 1 is true for core=1 with [-Dapi.token=***, auth=***]");
  }

  @Test
  void maskTextReplacesCredentialsThatAreInNoArgument() {
    assertThat(
            new CredentialMasker(List.of())
                .maskText("Picked up JAVA_TOOL_OPTIONS: -Da.password=x -Db=y; see a://me:z@host"))
        .isEqualTo("Picked up JAVA_TOOL_OPTIONS: -Da.password=*** -Db=y; see a://***@host");
  }

  @Test
  void maskResultsKeepsResultsWithoutCredentials() {
    assertThat(CredentialMasker.maskResults(ResultFixtures.createAuditResults()))
        .isEqualTo(ResultFixtures.createAuditResults());
  }

  @Test
  void maskFindingKeepsIdentifiersThatContainTheValue() {
    Finding finding = ResultFixtures.createAuditResults().findings().get(0);
    var masker = new CredentialMasker(List.of("-Dpassword=shutdown", "-Dtoken=accepted"));

    Finding masked = masker.maskFinding(finding);

    assertThat(masked.diagnosis().message()).isEqualTo("Task 1 was *** and never ran.");
    assertThat(masked.rule()).isEqualTo(finding.rule());
    assertThat(masked.diagnosis().signature()).isEqualTo(finding.diagnosis().signature());
    assertThat(masked.witness().scenario()).isEqualTo(finding.witness().scenario());
  }

  @ParameterizedTest
  @ValueSource(strings = {"new P(\"a://me:abc@host\")", "new P(\"a://***@host\")"})
  void baselineEntryMatchesAnExpressionWithMaskedUrl(String entrySubject) {
    Finding finding =
        CredentialMasker.maskResults(
                ResultFixtures.createAuditResultsWithText("new P(\"a://me:abc@host\")"))
            .findings()
            .get(0);
    var entry = new Baseline.Entry(entrySubject, finding.diagnosis().signature(), "known", null);

    assertThat(entry.matches(finding)).isTrue();
    assertThat(Json.toText(List.of(finding, entry))).doesNotContain("me:abc");
  }
}
