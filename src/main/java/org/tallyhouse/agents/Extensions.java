package org.tallyhouse.agents;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.flywaydb.core.api.FlywayException;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stopping;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Migrations;
import org.tallyhouse.platform.values.Text;

/**
 * The jars in extensions/ under the home folder. They share one child of the WAR's class loader,
 * since the server's shared libraries cannot see the WAR's classes.
 */
@Exported
@Service
public final class Extensions {
  private static final Logger LOG = Logger.getLogger(Extensions.class.getName());
  private static final String MIGRATIONS = "db/extension/";
  private static final Pattern MIGRATION =
      Pattern.compile(MIGRATIONS + "([a-z][a-z0-9_]{0,39})/(V\\d+([._]\\d+)*|R)__[^/]+\\.sql");

  private final URLClassLoader loader;

  /** Depends on the rollout version so that it is set before any extension's code can read it. */
  @Inject
  public Extensions(Home home, Database database, RolloutVersion version) {
    List<URL> jars = new ArrayList<>();
    Set<String> schemas = new TreeSet<>();
    for (Path jar : jarsIn(home.folder("extensions"))) {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        zip.stream().forEach(entry -> schemaOf(entry.getName()).ifPresent(schemas::add));
        jars.add(jar.toUri().toURL());
      } catch (IOException e) {
        throw new BadSetting("The extension " + jar + " cannot be read as a jar: " + e);
      }
      String name = Text.plain(jar.getFileName().toString(), 200);
      LOG.info("Loading the extension " + name + " into rollout version " + version.number());
    }
    loader =
        new URLClassLoader(
            "extensions", jars.toArray(URL[]::new), Extensions.class.getClassLoader());
    schemas.forEach(name -> migrate(database, name));
  }

  /** New instances of the classes that the extensions list for a type in META-INF/services. */
  public <T> List<T> load(Class<T> type) {
    try {
      return ServiceLoader.load(type, loader).stream().map(ServiceLoader.Provider::get).toList();
    } catch (ServiceConfigurationError | LinkageError e) {
      String cause = e.getCause() == null ? "" : " (" + e.getCause() + ")";
      throw new BadSetting("A jar in extensions/ cannot be loaded: " + e + cause);
    }
  }

  /**
   * Closes the jars, for a redeployment. This comes last, because runs that are ending may still
   * load classes.
   */
  void close(@Observes @Priority(Integer.MAX_VALUE) Stopping event) {
    IOUtils.closeQuietly(loader);
  }

  private static List<Path> jarsIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.jar"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new BadSetting(folder + " cannot be read: " + e);
    }
  }

  /**
   * The extension that a migration belongs to. A misnamed one is refused, since Flyway would
   * silently skip it.
   */
  private static Optional<String> schemaOf(String file) {
    if (!file.startsWith(MIGRATIONS) || !file.toLowerCase(Locale.ROOT).endsWith(".sql")) {
      return Optional.empty();
    }
    Matcher name = MIGRATION.matcher(file);
    if (!name.matches()) {
      throw new BadSetting(
          "The extension's migration %s must be named like %smy_name/V1__tables.sql."
              .formatted(file, MIGRATIONS));
    }
    return Optional.of(name.group(1));
  }

  private void migrate(Database database, String name) {
    String folder = MIGRATIONS + name;
    try {
      Migrations.run(database, loader, folder, "schema_history_" + name);
    } catch (FlywayException e) {
      throw new BadSetting("The extension's migrations in " + folder + " failed: " + e);
    }
  }
}
