package org.tallyhouse.inventory.load.view;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.load.GroupIdTable;
import org.tallyhouse.inventory.load.GroupIdTable.Candidate;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.db.Transaction;

/**
 * Tells which load a caller means by a handle or a group id. A sender only ever means their own. An
 * operator means the load with that handle, or else their own, or else the only one.
 */
public final class LoadLookup {
  private static final int NAMED_IN_REFUSAL = 10;

  private LoadLookup() {}

  /**
   * The id of the load to show. Feeder and the drop folder have no login here, so their programs
   * ask as an operator or a viewer, and still get their load when a user has taken the same id.
   */
  static long toRead(Transaction tx, Caller caller, String name) {
    return named(tx, caller, name)
        .or(() -> only(GroupIdTable.sentBy(tx, name, null)))
        .orElseGet(() -> onlySharing(tx, name));
  }

  /** The id of the load to apply or cancel, which is never a guess. */
  public static long toDecideOn(Transaction tx, Caller caller, String name) {
    return named(tx, caller, name).orElseGet(() -> onlySharing(tx, name));
  }

  /** This is empty only for a caller who may see everyone's loads. */
  private static Optional<Long> named(Transaction tx, Caller caller, String name) {
    if (caller.onlySentBy() != null) {
      return Optional.of(own(tx, caller, name).orElseThrow(Loads::noSuchLoad));
    }
    return LoadTable.find(tx, name).map(Load::id).or(() -> own(tx, caller, name));
  }

  private static Optional<Long> own(Transaction tx, Caller caller, String groupId) {
    return GroupIdTable.sentBy(tx, groupId, caller.senderName()).stream()
        .findFirst()
        .map(Candidate::id);
  }

  private static Optional<Long> only(List<Candidate> loads) {
    return loads.size() == 1 ? Optional.of(loads.getFirst().id()) : Optional.empty();
  }

  private static long onlySharing(Transaction tx, String groupId) {
    List<Candidate> loads = GroupIdTable.sharing(tx, groupId, NAMED_IN_REFUSAL);
    if (loads.size() > 1) {
      throw Refusal.conflict(
          "Several senders have used this group id. Name one of their loads, such as %s."
              .formatted(loads.stream().map(Candidate::handle).collect(Collectors.joining(", "))));
    }
    return only(loads).orElseThrow(Loads::noSuchLoad);
  }
}
