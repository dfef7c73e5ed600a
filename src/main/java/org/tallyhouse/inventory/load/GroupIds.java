package org.tallyhouse.inventory.load;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.reprocess.ParkedMessages;

/**
 * Finds and makes loads by their group ids, which are each sender's own.
 *
 * <p>A sender is a user. All messages that have no user are of one sender, and so are the files of
 * one ship node that have none.
 *
 * <p>Every load also has a unique {@link Load#handle handle}, by which operators name it. That is
 * its group id until a second sender uses the id too. From then on, each of these loads has the id
 * followed by "~" and a number, so that no operator can take one for the other.
 */
public final class GroupIds {
  private GroupIds() {}

  /**
   * Locks the load that a sender has under a group id. If there is none, the caller can {@link
   * #create} it.
   *
   * @param shipNode tells the senders of files apart that have no user
   */
  public static Optional<Load> lockOwn(
      Transaction tx, String groupId, Load.Origin origin, @Nullable String shipNode) {
    Optional<Load> own = lockIfOwn(tx, groupId, origin, shipNode);
    if (own.isPresent()) {
      return own;
    }
    // Those who add a load to a group id take turns at its first one. If it has none, they would
    // both take the id as their handle, and the database lets only one of them do so.
    return GroupIdTable.first(tx, groupId)
        .flatMap(first -> tx.lock(Load.class, first))
        .flatMap(_ -> lockIfOwn(tx, groupId, origin, shipNode));
  }

  private static Optional<Load> lockIfOwn(
      Transaction tx, String groupId, Load.Origin origin, @Nullable String shipNode) {
    Optional<Load> load =
        GroupIdTable.sentBy(tx, groupId, origin.sentBy()).stream()
            .filter(candidate -> isOfSender(candidate, origin, shipNode))
            .findFirst()
            .flatMap(candidate -> tx.lock(Load.class, candidate.id()));
    // While this waited for the lock, a new attempt may have taken over the group id.
    return load.isPresent() && !load.get().groupId().equals(groupId)
        ? lockIfOwn(tx, groupId, origin, shipNode)
        : load;
  }

  /** Whether a load, which has the same user as an origin or also none, is of the same sender. */
  private static boolean isOfSender(
      GroupIdTable.Candidate load, Load.Origin origin, @Nullable String shipNode) {
    if (load.source() != origin.source()) {
      // A user's files and messages share their ids. Another feature makes up ids of its own.
      return origin.sentBy() != null
          && !List.of(load.source(), origin.source()).contains(Load.Source.SERVICE);
    }
    // A file that failed before its ship node was read gives way to its corrected version.
    return origin.sentBy() != null
        || origin.source() != Load.Source.FILE
        || load.shipNode() == null
        || Objects.equals(load.shipNode(), shipNode);
  }

  /**
   * Stores a new load, after {@link #lockOwn} has found none, and gives it its handle. If its
   * sender has made the first load of this group id since then, that one is locked and returned
   * instead.
   */
  public static Load create(Transaction tx, Load load, @Nullable String shipNode) {
    String groupId = load.groupId();
    Optional<Long> first = GroupIdTable.first(tx, groupId);
    if (first.isEmpty()) {
      return tx.persist(load);
    }
    tx.lock(Load.class, first.get());
    Optional<Load> own = lockIfOwn(tx, groupId, load.origin(), shipNode);
    if (own.isPresent()) {
      return own.get();
    }
    LoadTable.lock(tx, groupId)
        .filter(holder -> holder.groupId().equals(holder.handle()) && !keepsItsHandle(holder))
        .ifPresent(holder -> {
          number(tx, holder);
          ParkedMessages.giveHandle(tx, LoadLifecycle.ERROR_SERVICE, groupId, holder.handle());
        });
    if (keepsItsHandle(load)) {
      return tx.persist(load);
    }
    // Its number is known only once it is stored.
    load.setHandle(UUID.randomUUID().toString());
    number(tx, tx.persist(load));
    return load;
  }

  /** Another feature finds its loads by the ids that it gave them. */
  private static boolean keepsItsHandle(Load load) {
    return load.origin().source() == Load.Source.SERVICE;
  }

  /**
   * Frees a locked load's group id for a new attempt of its sender. The load stays under the id
   * followed by "~" and a number.
   */
  public static void release(Transaction tx, Load load) {
    if (load.handle().equals(load.groupId())) {
      number(tx, load);
    }
    load.releaseGroupId();
    tx.entities().flush();
  }

  /**
   * A sender may have chosen that very text for another load, so the number is the first free one
   * from the load's own on.
   */
  private static void number(Transaction tx, Load load) {
    long number = load.id();
    while (GroupIdTable.first(tx, load.groupId() + "~" + number).isPresent()) {
      number++;
    }
    load.setHandle(load.groupId() + "~" + number);
    tx.entities().flush();
  }
}
