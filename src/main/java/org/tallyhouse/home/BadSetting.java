package org.tallyhouse.home;

/** A setting that the server cannot start with. The message is for the administrator. */
public final class BadSetting extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadSetting(String message) {
    super(message);
  }

  public BadSetting(String name, String problem) {
    this("The setting %s (%s) is wrong: %s".formatted(name, Home.variableName(name), problem));
  }
}
