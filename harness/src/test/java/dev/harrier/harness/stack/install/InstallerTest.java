package dev.harrier.harness.stack.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallerTest {
  @Test
  void everyErlScriptFindsItsRootAfterAMove(@TempDir Path folder) throws Exception {
    List<String> scripts = List.of("bin/erl", "erts-17.1/bin/erl");
    Path unpacked = folder.resolve("unpacked");
    for (String script : scripts) {
      Path file = unpacked.resolve("usr/lib/erlang").resolve(script);
      Files.createDirectories(file.getParent());
      Files.writeString(file, "ROOTDIR=/usr/lib/erlang\necho \"$ROOTDIR\"\n");
    }

    Installer.relocate(unpacked);
    Path erlang = Files.move(unpacked, folder.resolve("my cache")).resolve("usr/lib/erlang");

    SetupCommand shell = new SetupCommand(folder, Map.of());
    for (String script : scripts) {
      assertThat(shell.run("sh", erlang.resolve(script).toString())).isEqualTo(erlang + "\n");
    }
  }
}
