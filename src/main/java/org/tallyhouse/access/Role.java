package org.tallyhouse.access;

import java.util.Locale;

/** A user's role, which decides their permissions. */
public enum Role {
  ADMIN,
  OPERATOR,
  VIEWER,
  INTEGRATION;

  public boolean has(Permission permission) {
    return switch (permission) {
      case READ_OWN -> true;
      case READ_ALL -> this != INTEGRATION;
      case SEND -> this != VIEWER;
      case OPERATE -> this == ADMIN || this == OPERATOR;
      case ADMINISTER -> this == ADMIN;
    };
  }

  /** The name that users see. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
