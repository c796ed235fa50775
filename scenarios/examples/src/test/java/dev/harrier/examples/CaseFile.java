package dev.harrier.examples;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** Reads a YAML table of named cases. */
final class CaseFile {
  private CaseFile() {}

  /** By name, in the file's order. A repeated name or an unknown key is an error. */
  static <T> Map<String, T> read(String file, Class<T> row) throws IOException {
    LoaderOptions options = new LoaderOptions();
    options.setAllowDuplicateKeys(false);
    Object rows = new Yaml(options).load(Files.readString(Path.of(file)));
    JsonMapper json =
        JsonMapper.builder().propertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE).build();
    return json.convertValue(
        rows, json.getTypeFactory().constructMapType(LinkedHashMap.class, String.class, row));
  }
}
