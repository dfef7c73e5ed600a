package org.tallyhouse.platform.settings;

import java.util.Set;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.home.Home;

/** The home folder's settings file, which ranks below the environment. */
public final class HomeConfigSource implements ConfigSource {
  private final Home home = Home.locate();

  @Override
  public Set<String> getPropertyNames() {
    return home.settings().keySet();
  }

  @Override
  public @Nullable String getValue(String name) {
    return home.inFile(name);
  }

  @Override
  public String getName() {
    return "tallyhouse.properties";
  }

  @Override
  public int getOrdinal() {
    return 250;
  }
}
