package org.tallyhouse.testing;

import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.jboss.arquillian.container.spi.client.container.DeploymentException;
import org.jboss.arquillian.container.spi.event.container.AfterStart;
import org.jboss.arquillian.container.spi.event.container.BeforeStart;
import org.jboss.arquillian.core.api.annotation.Observes;
import org.jboss.arquillian.core.spi.LoadableExtension;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Has Arquillian deploy the built WAR once for all tests, and not again for each class. */
public final class SharedServer implements LoadableExtension {
  static final Path FOLDER = Path.of("target/liberty/wlp/usr/servers/arquillian");
  private static Installation installation;

  static Installation installation() {
    return installation;
  }

  @Override
  public void register(ExtensionBuilder builder) {
    builder.observer(SharedServer.class);
  }

  public void prepareHome(@Observes BeforeStart event) throws IOException {
    FileUtils.deleteDirectory(FOLDER.resolve("dropins").toFile());
    Files.createDirectories(FOLDER.resolve("dropins"));
    installation = Installation.create(Path.of(System.getenv("TALLYHOUSE_HOME")), Map.of());
  }

  public void deploy(@Observes AfterStart event) throws DeploymentException {
    event
        .getDeployableContainer()
        .deploy(ShrinkWrap.createFromZipFile(WebArchive.class, new File("target/tallyhouse.war")));
    await().atMost(Duration.ofMinutes(2)).until(installation::isReady);
  }
}
