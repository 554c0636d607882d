package dev.poolcheck.audit.run;

import dev.poolcheck.audit.results.CredentialMasker;
import dev.poolcheck.audit.results.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Masks credentials in the output of a run other than its results: events and exceptions. */
public final class MaskedOutput {
  /** A run that reports its events to {@code listener}. */
  public interface Action<T> {
    T run(Listener listener) throws IOException, InterruptedException;
  }

  private MaskedOutput() {}

  /** Runs {@code action}, and masks the credentials of {@code arguments} in its output. */
  public static <T> T runMasked(List<String> arguments, Listener listener, Action<T> action)
      throws IOException, InterruptedException {
    var masker = new CredentialMasker(arguments);
    try {
      return action.run(new MaskingListener(listener, masker));
    } catch (InvalidInputException | IOException e) {
      String message = String.valueOf(e.getMessage());
      String masked = masker.maskText(message);
      if (masked.equals(message)) {
        throw e;
      }
      // No cause is attached, as its message contains the credential.
      if (e instanceof InvalidInputException) {
        throw new InvalidInputException(masked);
      }
      throw new IOException(masked);
    }
  }

  private record MaskingListener(Listener delegate, CredentialMasker masker) implements Listener {
    @Override
    public void progress(String phase, long done, long total) {
      delegate.progress(phase, done, total);
    }

    @Override
    public void found(Finding finding, Path file) {
      delegate.found(masker.maskFinding(finding), file);
    }

    @Override
    public void note(String line) {
      delegate.note(masker.maskText(line));
    }
  }
}
