package dev.poolcheck.audit.fork;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcheck.audit.results.CredentialMasker;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Drains a forked JVM's output, so that its writes never block, and keeps the last bytes for error
 * messages.
 */
final class OutputTail {
  /** The limit per request. It is far above a pool's logging in a typical request of one second. */
  static final int MAX_OUTPUT_MIB = 64;

  private static final int MAX_TAIL_LENGTH = 1500;

  /** Far more than is reported, so that a credential is masked before the text is truncated. */
  private static final int BUFFER_BYTES = 1 << 16;

  private final Object lock = new Object();

  @GuardedBy("lock")
  private final ByteBuffer tail = ByteBuffer.allocate(BUFFER_BYTES);

  private final CredentialMasker masker;
  private final AtomicLong byteCount = new AtomicLong();
  private final Runnable onLimitExceeded;
  private final Thread readerThread;

  OutputTail(InputStream output, CredentialMasker masker, Runnable onLimitExceeded) {
    this.masker = masker;
    this.onLimitExceeded = onLimitExceeded;
    readerThread = new Thread(() -> drainOutput(output), "poolcheck-fork-output");
    readerThread.setDaemon(true);
  }

  void startReader() {
    readerThread.start();
  }

  void beginRequest() {
    byteCount.set(0);
  }

  /**
   * Returns the last {@code MAX_TAIL_LENGTH} characters, with credentials masked. Call it after the
   * JVM has exited.
   */
  String getTail() throws InterruptedException {
    // Bounded, since a process that the subject started may hold the pipe open.
    readerThread.join(1000);
    synchronized (lock) {
      String text = masker.maskText(new String(tail.array(), 0, tail.position(), UTF_8));
      return text.substring(Math.max(0, text.length() - MAX_TAIL_LENGTH));
    }
  }

  private void drainOutput(InputStream output) {
    byte[] buffer = new byte[BUFFER_BYTES];
    try (output) {
      for (int bytesRead; (bytesRead = output.read(buffer)) >= 0; ) {
        synchronized (lock) {
          int excessBytes = bytesRead - tail.remaining();
          if (excessBytes > 0) {
            tail.flip().position(excessBytes).compact();
          }
          tail.put(buffer, 0, bytesRead);
        }
        if (byteCount.addAndGet(bytesRead) > (long) MAX_OUTPUT_MIB << 20) {
          onLimitExceeded.run();
          return;
        }
      }
    } catch (IOException e) {
      // Killing the JVM closes the stream. The buffer keeps the bytes read before that.
    }
  }
}
