package dev.poolcheck.audit.fork;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/**
 * Sends and receives serialized objects between the parent process and a forked JVM. It uses a Unix
 * domain socket in the run's temp directory, because a subject and its JVM can both write to
 * standard output.
 */
final class ObjectChannel {
  private final ObjectOutputStream out;
  private final ObjectInputStream in;

  ObjectChannel(SocketChannel channel) throws IOException {
    out = new ObjectOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
    out.flush();
    in = new ObjectInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
  }

  void sendObject(Object message) throws IOException {
    out.writeObject(message);
    // Otherwise both streams would retain a reference to every message.
    out.reset();
    out.flush();
  }

  <T> T receiveObject(Class<T> type) throws IOException {
    try {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
