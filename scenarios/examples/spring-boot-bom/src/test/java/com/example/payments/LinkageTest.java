package com.example.payments;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * A scenario runs only some of Harrier's code. This reads all of it, Docker and PostgreSQL support
 * included, for a use of a method or field that the BOM's versions lack.
 */
class LinkageTest {
  /** The constant pool's tags for a field, a method and an interface's method. */
  private static final Set<Integer> REFERENCE_TAGS = Set.of(9, 10, 11);

  private final Map<String, Set<String>> membersByClass = new HashMap<>();

  private record Reference(String from, String owner, String member) {}

  @Test
  void everythingThatHarrierCallsExists() throws IOException {
    Set<Reference> references = new HashSet<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (new File(entry).getName().matches("harrier-.*\\.jar")) {
        try (ZipFile jar = new ZipFile(entry)) {
          for (ZipEntry file : Collections.list(jar.entries())) {
            if (file.getName().endsWith(".class")) {
              references.addAll(referencesOf(new ClassReader(jar.getInputStream(file))));
            }
          }
        }
      }
    }
    Set<Reference> missing = new HashSet<>();
    for (Reference reference : references) {
      if (!membersOf(reference.owner()).contains(reference.member())) {
        missing.add(reference);
      }
    }

    assertThat(references).anyMatch(reference -> reference.owner().startsWith("redis/"));
    assertThat(missing).isEmpty();
  }

  private static Set<Reference> referencesOf(ClassReader code) {
    Set<Reference> found = new HashSet<>();
    char[] buffer = new char[code.getMaxStringLength()];
    for (int i = 1; i < code.getItemCount(); i++) {
      int at = code.getItem(i);
      if (at > 0 && REFERENCE_TAGS.contains(code.readByte(at - 1))) {
        String owner = code.readClass(at, buffer);
        int nameAndType = code.getItem(code.readUnsignedShort(at + 2));
        String member = code.readUTF8(nameAndType, buffer) + code.readUTF8(nameAndType + 2, buffer);
        if (!owner.startsWith("java/") && !owner.startsWith("[")) {
          found.add(new Reference(code.getClassName(), owner, member));
        }
      }
    }
    return found;
  }

  /** The names and descriptors that a class declares or inherits; none if it is missing. */
  private Set<String> membersOf(String name) throws IOException {
    if (!membersByClass.containsKey(name)) {
      Set<String> members = new HashSet<>();
      try (InputStream bytes = getClass().getClassLoader().getResourceAsStream(name + ".class")) {
        if (bytes != null) {
          ClassNode type = new ClassNode();
          new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE);
          for (String parent : type.interfaces) {
            members.addAll(membersOf(parent));
          }
          if (type.superName != null) {
            members.addAll(membersOf(type.superName));
          }
          members.removeIf(inherited -> inherited.startsWith("<init>"));
          type.methods.forEach(method -> members.add(method.name + method.desc));
          type.fields.forEach(field -> members.add(field.name + field.desc));
        }
      }
      membersByClass.put(name, members);
    }
    return membersByClass.get(name);
  }
}
