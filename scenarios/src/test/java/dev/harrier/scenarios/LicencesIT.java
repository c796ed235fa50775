package dev.harrier.scenarios;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** What the runnable jar owes to the libraries that it bundles. */
class LicencesIT {
  private static final String JAR = "target/harrier.jar";

  @Test
  void itCarriesHarriersOwnLicenceFirst() throws IOException {
    try (ZipFile runnable = new ZipFile(JAR)) {
      assertThat(text(runnable, "META-INF/LICENSE"))
          .startsWith(Files.readString(Path.of("../LICENSE")));
    }
  }

  @Test
  void itNamesEachLibraryAndKeepsItsLicencesAndNotices() throws IOException {
    List<String> kept = new ArrayList<>();
    try (ZipFile runnable = new ZipFile(JAR)) {
      for (String file : System.getProperty("java.class.path").split(File.pathSeparator)) {
        if (!file.endsWith(".jar") || new File(file).getName().startsWith("harrier-")) {
          continue;
        }
        try (ZipFile library = new ZipFile(file)) {
          if (names(library, ".*\\.(class|js)").stream().noneMatch(n -> has(runnable, n))) {
            continue;
          }
          // In a Maven repository, a jar lies in ARTIFACT/VERSION.
          String artifact = new File(file).getParentFile().getParentFile().getName();
          assertThat(text(runnable, "META-INF/THIRD-PARTY.txt").split("[\\s,]+"))
              .as("THIRD-PARTY.txt names %s", artifact)
              .anyMatch(word -> artifact.matches("\\Q" + word.replace("*", "\\E.*\\Q")));
          for (String name : names(library, "(?i).*(licen[cs]e|notice)(\\.txt|\\.md)?")) {
            assertThat(text(runnable, name)).as(file).contains(text(library, name));
            kept.add(name);
          }
        }
      }
    }
    assertThat(kept).contains("META-INF/NOTICE", "META-INF/LICENSE.txt");
  }

  private static boolean has(ZipFile jar, String name) {
    return jar.getEntry(name) != null;
  }

  private static List<String> names(ZipFile jar, String pattern) {
    return jar.stream().map(ZipEntry::getName).filter(name -> name.matches(pattern)).toList();
  }

  private static String text(ZipFile jar, String name) throws IOException {
    try (InputStream in = jar.getInputStream(jar.getEntry(name))) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }
}
