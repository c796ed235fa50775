package dev.harrier.reports.html;

import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Makes the links of a page in a folder. They are relative, so results can be moved together. */
public record Links(Path folder) {

  /** The address of a file. For no file it is null, which makes a template leave the link out. */
  public @Nullable String to(@Nullable Path file) {
    if (file == null) {
      return null;
    }
    Path relative =
        folder.toAbsolutePath().normalize().relativize(file.toAbsolutePath().normalize());
    try {
      return new URI(null, null, "./" + relative.toString().replace(File.separatorChar, '/'), null)
          .toASCIIString();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
