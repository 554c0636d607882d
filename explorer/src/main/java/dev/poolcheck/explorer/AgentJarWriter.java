package dev.poolcheck.explorer;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Packages the runtime as an agent jar that adds itself to the boot class path. It refers to those
 * classes by name only: the application class loader must never load its own copy.
 */
final class AgentJarWriter {
  static final String AGENT_CLASS_NAME = "dev.poolcheck.explorer.runtime.Agent";
  private static final String RUNTIME_PACKAGE = "dev/poolcheck/explorer/runtime/";
  private static final String UNSAFE = "jdk/internal/misc/Unsafe";
  private static final String VM = "jdk/internal/misc/VM";

  private AgentJarWriter() {}

  /** Each call writes a file of its own, so that it disturbs no JVM that is already running. */
  static Path writeJar(Path directory) throws IOException {
    Path jar = Files.createTempFile(Files.createDirectories(directory), "explorer-agent", ".jar");
    Manifest manifest = new Manifest();
    Attributes main = manifest.getMainAttributes();
    main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    main.putValue("Premain-Class", AGENT_CLASS_NAME);
    main.putValue("Agent-Class", AGENT_CLASS_NAME);
    main.putValue("Can-Retransform-Classes", "true");
    main.putValue("Boot-Class-Path", jar.getFileName().toString());
    Path home = getCodeSource();
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      if (Files.isDirectory(home)) {
        copyClasses(home.resolve(RUNTIME_PACKAGE), out);
      } else {
        try (FileSystem archive = FileSystems.newFileSystem(home)) {
          copyClasses(archive.getPath(RUNTIME_PACKAGE), out);
        }
      }
    }
    return jar.toAbsolutePath();
  }

  /** The directory or jar that holds this module. */
  static Path getCodeSource() throws IOException {
    try {
      return Path.of(
          AgentJarWriter.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException("The explorer's classes are not in a directory or a jar", e);
    }
  }

  private static void copyClasses(Path classes, JarOutputStream out) throws IOException {
    try (Stream<Path> files = Files.list(classes)) {
      for (Path file : files.sorted().toList()) {
        String name = file.getFileName().toString();
        byte[] bytes = Files.readAllBytes(file);
        out.putNextEntry(new JarEntry(RUNTIME_PACKAGE + name));
        out.write(name.equals("UnsafeAccess.class") ? bindToUnsafe(bytes) : bytes);
      }
    }
  }

  private static byte[] bindToUnsafe(byte[] raw) {
    ClassNode type = new ClassNode();
    new ClassReader(raw).accept(type, 0);
    for (MethodNode method : type.methods) {
      if ((method.access & Opcodes.ACC_NATIVE) != 0) {
        method.access &= ~Opcodes.ACC_NATIVE;
        boolean isInVm = method.name.equals("getNanoTimeAdjustment");
        if (!isInVm) {
          method.visitMethodInsn(
              Opcodes.INVOKESTATIC, UNSAFE, "getUnsafe", "()L" + UNSAFE + ";", false);
        }
        int slot = 0;
        for (Type argument : Type.getArgumentTypes(method.desc)) {
          method.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slot);
          slot += argument.getSize();
        }
        int opcode = isInVm ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL;
        method.visitMethodInsn(opcode, isInVm ? VM : UNSAFE, method.name, method.desc, false);
        method.visitInsn(Type.getReturnType(method.desc).getOpcode(Opcodes.IRETURN));
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }
}
