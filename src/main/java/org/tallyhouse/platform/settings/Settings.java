package org.tallyhouse.platform.settings;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Durations;
import org.tallyhouse.platform.values.Flags;
import org.tallyhouse.platform.values.Numbers;

/** Typed settings. A value that does not fit is a {@link BadSetting} that names it. */
public final class Settings {
  private final Function<String, @Nullable String> source;

  public Settings(Function<String, @Nullable String> source) {
    this.source = source;
  }

  /** A setting's text, or nothing if it is absent or blank. */
  public Optional<String> text(String name) {
    return Optional.ofNullable(source.apply(name)).filter(value -> !value.isBlank());
  }

  /** A setting read by a parser that throws {@link BadValue}. */
  public <T> T value(String name, T defaultValue, Function<String, T> parser) {
    Optional<String> text = text(name).map(String::strip);
    try {
      return text.map(parser).orElse(defaultValue);
    } catch (BadValue e) {
      throw new BadSetting(name, "\"" + text.orElse("") + "\" " + e.getMessage());
    }
  }

  public long number(String name, long defaultValue, long least, long most) {
    return value(name, defaultValue, text -> Numbers.whole(text, least, most));
  }

  public Duration duration(String name, Duration defaultValue) {
    return value(name, defaultValue, Durations::positive);
  }

  public boolean flag(String name, boolean defaultValue) {
    return value(name, defaultValue, Flags::parse);
  }
}
