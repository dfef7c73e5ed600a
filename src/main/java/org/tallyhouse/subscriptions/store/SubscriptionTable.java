package org.tallyhouse.subscriptions.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.changes.FeedPosition;
import org.tallyhouse.platform.db.InstantColumn;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.Text;

/**
 * The table subscription. Each statement writes only its own columns, so that an operator and a
 * delivery do not undo each other's changes.
 */
public final class SubscriptionTable {
  private static final String SELECT =
      """
      SELECT id, name, url, queue_name, ship_nodes, batch_size, paused, secret, former_secrets,
        former_until, feed_position, id_salt, resend_asked_at, resend_cursor, delivered_at,
        failures, failed_at, failure, next_try_at FROM subscription\
      """;
  private static final String INSERT =
      """
      INSERT INTO subscription (name, url, queue_name, ship_nodes, batch_size, feed_position, id_salt)
      VALUES (?, ?, ?, ?, ?, ?, ?)\
      """;

  private SubscriptionTable() {}

  /** All subscriptions, in the order of their names. */
  public static List<Subscription> all(Transaction tx) {
    List<Subscription> all = tx.list(SELECT, SubscriptionTable::read);
    all.sort(Comparator.comparing(one -> one.terms().name(), String.CASE_INSENSITIVE_ORDER));
    return all;
  }

  public static Optional<Subscription> find(Transaction tx, long id) {
    return tx.one(SELECT + " WHERE id = ?", SubscriptionTable::read, id);
  }

  /** Reads a subscription, and keeps other writers from it until the transaction ends. */
  public static Optional<Subscription> lock(Transaction tx, long id) {
    set(tx, id, "paused = paused");
    return find(tx, id);
  }

  /** Returns the new subscription's id. */
  public static long insert(
      Transaction tx, Subscription.Terms terms, FeedPosition position, long idSalt) {
    tx.update(
        INSERT,
        terms.name(),
        terms.url(),
        terms.queue(),
        String.join("\n", terms.shipNodes()),
        terms.batchSize(),
        position.pack(),
        idSalt);
    return tx.number("SELECT id FROM subscription WHERE name = ?", terms.name());
  }

  public static void setTerms(Transaction tx, long id, Subscription.Terms terms) {
    set(
        tx,
        id,
        "name = ?, url = ?, queue_name = ?, ship_nodes = ?, batch_size = ?",
        terms.name(),
        terms.url(),
        terms.queue(),
        String.join("\n", terms.shipNodes()),
        terms.batchSize());
  }

  public static void setBatchSize(Transaction tx, long id, int batchSize) {
    set(tx, id, "batch_size = ?", batchSize);
  }

  public static void setPaused(Transaction tx, long id, boolean paused) {
    set(tx, id, "paused = ?", paused);
  }

  public static void setSecrets(Transaction tx, long id, Subscription.Secrets secrets) {
    set(
        tx,
        id,
        "secret = ?, former_secrets = ?, former_until = ?",
        secrets.current(),
        String.join("\n", secrets.former()),
        secrets.formerUntil());
  }

  public static void setPosition(Transaction tx, long id, FeedPosition position) {
    set(tx, id, "feed_position = ?", position.pack());
  }

  public static void setIdSalt(Transaction tx, long id, long idSalt) {
    set(tx, id, "id_salt = ?", idSalt);
  }

  public static void setResend(Transaction tx, long id, Subscription.@Nullable Resend resend) {
    set(
        tx,
        id,
        "resend_asked_at = ?, resend_cursor = ?",
        resend == null ? null : resend.askedAt(),
        resend == null ? null : resend.cursor());
  }

  public static void noteDelivered(Transaction tx, long id, Instant time) {
    set(tx, id, "delivered_at = ?, failures = 0, next_try_at = NULL", time);
  }

  public static void noteFailure(
      Transaction tx, long id, Instant time, String failure, Instant nextTryAt) {
    set(
        tx,
        id,
        "failures = failures + 1, failed_at = ?, failure = ?, next_try_at = ?",
        time,
        Text.plain(failure, 1000),
        nextTryAt);
  }

  /** Ends the wait after a failure. */
  public static void tryAtOnce(Transaction tx, long id) {
    set(tx, id, "next_try_at = NULL");
  }

  public static void delete(Transaction tx, long id) {
    tx.update("DELETE FROM subscription WHERE id = ?", id);
  }

  private static void set(Transaction tx, long id, String columns, @Nullable Object... values) {
    @Nullable Object[] parameters = Arrays.copyOf(values, values.length + 1);
    parameters[values.length] = id;
    tx.update("UPDATE subscription SET " + columns + " WHERE id = ?", parameters);
  }

  private static Subscription read(ResultSet row) throws SQLException {
    String secret = row.getString(8);
    Instant resendAskedAt = InstantColumn.read(row, 13);
    return new Subscription(
        row.getLong(1),
        new Subscription.Terms(
            row.getString(2),
            row.getString(3),
            row.getString(4),
            row.getString(5).lines().collect(Collectors.toCollection(TreeSet::new)),
            row.getInt(6)),
        row.getBoolean(7),
        secret == null
            ? null
            : new Subscription.Secrets(
                secret, row.getString(9).lines().toList(), InstantColumn.read(row, 10)),
        FeedPosition.unpack(row.getBytes(11)),
        row.getLong(12),
        resendAskedAt == null ? null : new Subscription.Resend(resendAskedAt, row.getString(14)),
        new Subscription.Attempts(
            InstantColumn.read(row, 15),
            row.getInt(16),
            InstantColumn.read(row, 17),
            row.getString(18),
            InstantColumn.read(row, 19)));
  }
}
