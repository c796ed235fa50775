package dev.harrier.reports;

import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.summary.OutputFile;
import dev.harrier.reports.summary.ReportException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A file that goes into a folder of the user's choice, where the name may be taken. Harrier knows
 * its own by how they begin, so every later release must still match these beginnings.
 */
enum SharedFile {
  INDEX(Suite.PAGE_NAME, page()),
  JUNIT("junit.xml", "<\\?xml[^>]*>\\s*<testsuite name=\"harrier\" "),
  SUMMARY("summary.md", "## Harrier: "),
  COMPARISON_PAGE("comparison.html", page()),
  COMPARISON_TEXT("comparison.md", "## Harrier comparison: "),
  COMPARISON_JSON("comparison.json", "\\{\\s*\"format\": \\d+,\\s*\"gate\": "),
  TREND("trend.html", page());

  private static final int BEGINNING_BYTES = 4_096;

  private final String fileName;
  private final Pattern beginning;

  SharedFile(String fileName, String beginning) {
    this.fileName = fileName;
    this.beginning = Pattern.compile(beginning, Pattern.DOTALL);
  }

  private static String page() {
    return "\\s*<!DOCTYPE html>.*Content-Security-Policy.* · Harrier</title>";
  }

  /** Throws {@link ReportException} unless each file is absent from the folder, or Harrier's. */
  static void checkReplaceable(Path folder, List<SharedFile> files) {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new ReportException(folder + " is a file. Name a folder for the output.");
    }
    for (SharedFile each : files) {
      Path file = folder.resolve(each.fileName);
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !each.isOwnIn(folder)) {
        throw new ReportException(
            file + " is not Harrier's, and would be overwritten. Move it, or name another --out.");
      }
    }
  }

  boolean isOwnIn(Path folder) {
    Path file = folder.resolve(fileName);
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String text = new String(in.readNBytes(BEGINNING_BYTES), StandardCharsets.UTF_8);
      return beginning.matcher(text).lookingAt();
    } catch (IOException e) {
      throw new ReportException("cannot read " + file + ": " + e, e);
    }
  }

  Path write(Path folder, String text) {
    return OutputFile.write(folder.resolve(fileName), text);
  }

  /** Deletes the file if Harrier wrote it, and otherwise does nothing. */
  void deleteIfOwn(Path folder) {
    if (isOwnIn(folder)) {
      OutputFile.delete(folder.resolve(fileName));
    }
  }
}
