package org.tallyhouse.inventory.load;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * The queries on inventory_load that find the loads of a group id. Each looks for the id as a
 * handle first, so that it cannot miss a load that gets a numbered handle at that moment.
 */
public final class GroupIdTable {
  private static final String SELECT = "SELECT id, group_id, source, ship_node FROM inventory_load";
  private static final String BY_HANDLE =
      SELECT + Where.using("inventory_load_group") + "WHERE group_id = ?";
  private static final String SHARED =
      SELECT + Where.using("inventory_load_sender_group") + "WHERE sender_group_id = ?";

  /** A load that a group id may mean. */
  public record Candidate(long id, String handle, Load.Source source, @Nullable String shipNode) {}

  private GroupIdTable() {}

  /** The loads to which a user has given a group id; with null, those that have no user. */
  public static List<Candidate> sentBy(Transaction tx, String groupId, @Nullable String user) {
    String sender = user == null ? " AND sent_by IS NULL" : " AND sent_by = ?";
    Object[] values = user == null ? new Object[] {groupId} : new Object[] {groupId, user};
    List<Candidate> loads =
        new ArrayList<>(
            tx.list(
                BY_HANDLE + " AND sender_group_id IS NULL" + sender, GroupIdTable::read, values));
    loads.addAll(tx.list(SHARED + sender + " ORDER BY id DESC", GroupIdTable::read, values));
    return loads;
  }

  /** The oldest of the loads that share a group id. */
  public static List<Candidate> sharing(Transaction tx, String groupId, int rows) {
    return tx.list(SHARED + " ORDER BY id" + Where.first(rows), GroupIdTable::read, groupId);
  }

  /** The id of the load that has a text as its handle, or else of the oldest that shares it. */
  static Optional<Long> first(Transaction tx, String groupId) {
    return tx.one(BY_HANDLE, GroupIdTable::read, groupId)
        .or(() -> sharing(tx, groupId, 1).stream().findFirst())
        .map(Candidate::id);
  }

  /**
   * Whether a group id is that of an unfinished load which began in a release that took no note of
   * who sent a message.
   */
  public static boolean isOpenToAnySender(Transaction tx, String groupId) {
    String open = " AND any_sender = TRUE AND state IN ('RECEIVING', 'WAITING')";
    return tx.one(BY_HANDLE + open, GroupIdTable::read, groupId)
        .or(() -> tx.one(SHARED + " AND sent_by IS NULL" + open, GroupIdTable::read, groupId))
        .isPresent();
  }

  private static Candidate read(ResultSet row) throws SQLException {
    return new Candidate(
        row.getLong(1), row.getString(2), Load.Source.valueOf(row.getString(3)), row.getString(4));
  }
}
