package org.tallyhouse.archive.service;

import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Exported;

/** The archive is damaged or refuses this server. Only an administrator can put that right. */
@Exported
public final class ArchiveFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ArchiveFailure(String message) {
    super(message);
  }

  public static ArchiveFailure damaged(OrderKey key, String what) {
    return new ArchiveFailure("The archive of the order " + key + " is damaged: " + what + ".");
  }
}
