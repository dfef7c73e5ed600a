package org.tallyhouse.access.users;

import java.util.Optional;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Permission;
import org.tallyhouse.platform.db.Transaction;

/** Tells what the sender of a queued or parked message may do now. */
public final class Senders {
  private Senders() {}

  /**
   * What a user's loads are stored under. A name that an outside broker has validated need not be
   * that of a user, and then stands for itself.
   */
  public static String senderName(Transaction tx, String userName) {
    return tx.find(User.class, userName).map(user -> user.asCaller().senderName()).orElse(userName);
  }

  /**
   * Why a sender may not send counts of a ship node, if they may not. A sender who was never a user
   * is known only to an outside broker, and has no limits here.
   */
  public static Optional<String> refusal(Transaction tx, String senderName, String shipNode) {
    Caller user = UserTable.withSenderName(tx, senderName).map(User::asCaller).orElse(null);
    if (user == null) {
      boolean removed =
          senderName.contains("#") || AuditLog.has(tx, Users.REMOVE, Users.subject(senderName));
      return removed
          ? Optional.of("The user " + senderName + " has been removed.")
          : Optional.empty();
    }
    if (!user.role().has(Permission.SEND)) {
      return Optional.of("The user " + user.name() + " may not send data.");
    }
    return user.mayUse(shipNode)
        ? Optional.empty()
        : Optional.of("The user " + user.name() + " may not use the ship node " + shipNode + ".");
  }

  /** The user of a name, if there is one. */
  public static Optional<Caller> find(Transaction tx, String userName) {
    return tx.find(User.class, userName).map(User::asCaller);
  }
}
