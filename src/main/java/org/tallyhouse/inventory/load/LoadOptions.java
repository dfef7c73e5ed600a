package org.tallyhouse.inventory.load;

import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.BadValue;

/** What a load asks for, gathered from the headers of its messages. */
@Embeddable
public class LoadOptions {
  @Column(name = "ship_node")
  private @Nullable String shipNode;

  @Column(name = "apply_flag")
  private @Nullable Boolean apply;

  @Column(name = "complete_flag")
  private @Nullable Boolean complete;

  @Column(name = "complete_items_flag")
  private @Nullable Boolean completeItems;

  @Column(name = "validate_flag")
  private @Nullable Boolean validateItems;

  private @Nullable String organizations;

  @Column(name = "supply_types")
  private @Nullable String supplyTypes;

  @Column(name = "reason_code")
  private @Nullable String reasonCode;

  @Column(name = "reason_text")
  private @Nullable String reasonText;

  @Column(name = "snapshot_at")
  private @Nullable Instant snapshotAt;

  @Column(name = "snapshot_assumed")
  private boolean snapshotAssumed;

  /** The options as a header, without the time. */
  public Header header() {
    return new Header(
        shipNode,
        apply,
        complete,
        completeItems,
        validateItems,
        organizations,
        supplyTypes,
        reasonCode,
        reasonText,
        null,
        null);
  }

  public @Nullable String shipNode() {
    return shipNode;
  }

  public boolean applies() {
    return Boolean.TRUE.equals(apply);
  }

  public @Nullable Instant snapshotAt() {
    return snapshotAt;
  }

  /** Whether its sender said when it was counted. Otherwise its time is only assumed. */
  public boolean hasGivenSnapshot() {
    return snapshotAt != null && !snapshotAssumed;
  }

  public boolean isSnapshotAssumed() {
    return snapshotAssumed;
  }

  boolean isComplete() {
    return Boolean.TRUE.equals(complete);
  }

  boolean hasCompleteItems() {
    return Boolean.TRUE.equals(completeItems);
  }

  /** The organizations and supply types within which a load zeroes what it does not list. */
  public Scope scope() {
    return Scope.of(organizations, supplyTypes);
  }

  /** The scope that the load will have once it is whole, and has taken its node's settings. */
  public Scope scopeAt(ShipNode node) {
    return Scope.of(
        pick(organizations, node.organizations(), false),
        pick(supplyTypes, node.supplyTypes(), false));
  }

  public boolean disagreesOnShipNode(Header other) {
    return differ(shipNode, other.shipNode());
  }

  /**
   * Where a header contradicts these options.
   *
   * @param withFlags false to compare only the ship node, because an EOF's flags replace the others
   *     anyway
   */
  public List<Problem> conflicts(Header other, boolean withFlags) {
    List<Problem> problems = new ArrayList<>();
    conflict(problems, Header.SHIP_NODE, shipNode, other.shipNode());
    if (withFlags) {
      conflict(problems, Header.APPLY, apply, other.apply());
      conflict(problems, Header.COMPLETE, complete, other.complete());
      conflict(problems, Header.COMPLETE_ITEMS, completeItems, other.completeItems());
      conflict(problems, Header.ORGANIZATIONS, organizations, other.organizations());
      conflict(problems, Header.SUPPLY_TYPES, supplyTypes, other.supplyTypes());
    }
    return problems;
  }

  private static void conflict(
      List<Problem> problems, String name, @Nullable Object ours, @Nullable Object theirs) {
    if (differ(ours, theirs)) {
      BadValue why =
          new BadValue("disagrees with the rest of its group, which has \"" + show(ours) + "\"");
      problems.add(Problem.of(null, name, show(theirs), why, null));
    }
  }

  private static boolean differ(@Nullable Object ours, @Nullable Object theirs) {
    return ours != null && theirs != null && !ours.equals(theirs);
  }

  private static String show(@Nullable Object value) {
    return String.valueOf(Header.text(value));
  }

  /**
   * Takes over the values of a header that are not known yet.
   *
   * @param replace whether its values also replace known ones, as an EOF's do; the ship node never
   *     changes
   */
  public void adopt(Header other, boolean replace) {
    shipNode = pick(shipNode, other.shipNode(), false);
    apply = pick(apply, other.apply(), replace);
    complete = pick(complete, other.complete(), replace);
    completeItems = pick(completeItems, other.completeItems(), replace);
    validateItems = pick(validateItems, other.validateItems(), replace);
    organizations = pick(organizations, other.organizations(), replace);
    supplyTypes = pick(supplyTypes, other.supplyTypes(), replace);
    reasonCode = pick(reasonCode, other.reasonCode(), replace);
    reasonText = pick(reasonText, other.reasonText(), replace);
  }

  public void setSnapshot(Instant time, boolean assumed) {
    snapshotAt = time;
    snapshotAssumed = assumed;
  }

  /** Takes the node's scope where the load names none of its own. */
  void narrowTo(ShipNode node) {
    organizations = pick(organizations, node.organizations(), false);
    supplyTypes = pick(supplyTypes, node.supplyTypes(), false);
  }

  private static <T> @Nullable T pick(@Nullable T ours, @Nullable T theirs, boolean replace) {
    return ours == null || (replace && theirs != null) ? theirs : ours;
  }
}
