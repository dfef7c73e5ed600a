package org.tallyhouse.access.users;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/** The queries on app_user. Its rows are written through {@link User}. */
final class UserTable {
  private UserTable() {}

  static boolean isEmpty(Transaction tx) {
    return tx.number("SELECT COUNT(*) FROM app_user") == 0;
  }

  /**
   * Counts the admins and locks their rows, so that the last two cannot remove each other at once.
   */
  static int lockAdmins(Transaction tx) {
    return tx.update("UPDATE app_user SET user_role = user_role WHERE user_role = 'ADMIN'");
  }

  static Page<User> page(Transaction tx, @Nullable String text, Paging paging) {
    Where where =
        new Where().and("name > ?", paging.text(0, "")).contains(tx.dialect(), "name", text);
    String sql = "FROM app_user" + where.sql() + "ORDER BY name" + Where.first(paging.fetch());
    return paging.page(
        tx.select(User.class, sql, where.parameters()), user -> List.of(user.asCaller().name()));
  }

  /** The user whose loads are stored under a name. Only a name with "#" differs from its user's. */
  static Optional<User> withSenderName(Transaction tx, String senderName) {
    return senderName.contains("#")
        ? tx.select(User.class, "FROM app_user WHERE sender_name = ?", senderName).stream()
            .findFirst()
        : tx.find(User.class, senderName)
            .filter(user -> user.asCaller().senderName().equals(senderName));
  }
}
