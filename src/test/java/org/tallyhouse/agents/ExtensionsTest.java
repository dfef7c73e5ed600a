package org.tallyhouse.agents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.agents.history.RunHistoryPurge;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.home.Home;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
class ExtensionsTest {
  private static final String AGENTS = "META-INF/services/" + AbstractAgent.class.getName();

  @TempDir Path home;

  /** Writes a jar of files given as name, text, name, text. */
  private void jar(String name, String... files) throws IOException {
    Path jar = new Home(home).folder("extensions").resolve(name);
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (int i = 0; i < files.length; i += 2) {
        zip.putNextEntry(new ZipEntry(files[i]));
        zip.write(files[i + 1].getBytes(UTF_8));
      }
    }
  }

  private Extensions load() {
    return new Extensions(new Home(home), TestDatabase.shared(), new RolloutVersion(0));
  }

  @Test
  void eachExtensionsMigrationsRunOnceInAHistoryOfTheirOwn() throws IOException {
    jar(
        "first one.JAR",
        "db/extension/one/",
        "",
        "db/extension/one/V1__table.sql",
        "CREATE TABLE ext_one (note ${text});",
        "db/extension/one/V2__row.sql",
        "INSERT INTO ext_one VALUES ('é');");
    jar(
        "second.jar",
        "db/extension/two/",
        "",
        "db/extension/two/V1__row.sql",
        "INSERT INTO ext_one VALUES ('two');");
    Files.writeString(home.resolve("extensions/._second.jar"), "what macOS leaves beside a copy");
    load();
    load();

    List<String> notes =
        TestDatabase.shared()
            .get(tx -> tx.list("SELECT note FROM ext_one", row -> row.getString(1)));
    assertThat(notes).containsExactlyInAnyOrder("é", "two");
  }

  @Test
  void fileThatIsNoJarStopsTheStart() throws IOException {
    Files.writeString(new Home(home).folder("extensions").resolve("cut.jar"), "PK");

    assertThatThrownBy(this::load).isInstanceOf(BadSetting.class).hasMessageContaining("cut.jar");
  }

  @Test
  void failedMigrationStopsTheStartAndRunsOnceItIsMended() throws IOException {
    jar(
        "a.jar",
        "db/extension/bad/",
        "",
        "db/extension/bad/V1__x.sql",
        "CREATE TABEL ext_x (a INT);");
    assertThatThrownBy(this::load)
        .isInstanceOf(BadSetting.class)
        .hasMessageContainingAll("db/extension/bad", "V1__x.sql", "TABEL");

    jar(
        "a.jar",
        "db/extension/bad/",
        "",
        "db/extension/bad/V1__x.sql",
        "CREATE TABLE ext_x (a INT);");
    load();
    TestDatabase.shared().run(tx -> assertThat(tx.update("INSERT INTO ext_x VALUES (1)")).isOne());
  }

  @Test
  void misnamedMigrationStopsTheStart() throws IOException {
    jar(
        "a.jar",
        "db/extension/typo/",
        "",
        "db/extension/typo/V1_x.sql",
        "CREATE TABLE ext_y (a INT);");

    assertThatThrownBy(this::load).isInstanceOf(BadSetting.class).hasMessageContaining("V1_x.sql");
  }

  @Test
  void missingClassStopsTheStart() throws IOException {
    jar("a.jar", AGENTS, "com.example.Typo\n");

    assertThatThrownBy(() -> load().load(AbstractAgent.class))
        .isInstanceOf(BadSetting.class)
        .hasMessageContaining("com.example.Typo");
  }

  @Test
  void twoAgentsWithOneIdStopTheStart() {
    assertThatThrownBy(
            () -> new AgentRegistry(List.of(new RunHistoryPurge(), new RunHistoryPurge())))
        .isInstanceOf(BadSetting.class)
        .hasMessageContaining("the same id AGENT_HISTORY_PURGE");
  }
}
