package org.tallyhouse.access;

/** What a call needs of its caller's {@link Role}. */
public enum Permission {
  /** Read stock, and the results of what one sent. */
  READ_OWN,
  /** Read everything but users. */
  READ_ALL,
  /** Send data. */
  SEND,
  /** Decide on loads, errors and agents. */
  OPERATE,
  /** Manage users and external systems. */
  ADMINISTER
}
