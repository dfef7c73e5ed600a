package org.tallyhouse.access;

import java.security.Principal;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Refusal;

/**
 * Who is acting.
 *
 * @param shipNodes the ship nodes that they are limited to; empty for all
 * @param senderName what their loads, errors and adjustments are stored under. It is their name,
 *     unless a removed user had that before them.
 */
public record Caller(String name, Role role, Set<String> shipNodes, String senderName)
    implements Principal {
  /** Tallyhouse itself. No user can have this name, because user names cannot hold brackets. */
  public static final Caller SYSTEM = new Caller("(system)", Role.ADMIN, Set.of());

  public Caller(String name, Role role, Set<String> shipNodes) {
    this(name, role, shipNodes, name);
  }

  @Override
  public String getName() {
    return name;
  }

  public void require(Permission permission) {
    if (!role.has(permission)) {
      throw new Refusal(Refusal.Kind.FORBIDDEN, "The role " + role.label() + " may not do this.");
    }
  }

  public boolean mayUse(String shipNode) {
    return shipNodes.isEmpty() || shipNodes.contains(shipNode);
  }

  public void requireShipNode(String shipNode) {
    if (!mayUse(shipNode)) {
      throw new Refusal(
          Refusal.Kind.FORBIDDEN,
          "The user " + name + " may not use the ship node " + shipNode + ".");
    }
  }

  /** The sender whose results alone this caller may read, or null if they may read everyone's. */
  public @Nullable String onlySentBy() {
    return role.has(Permission.READ_ALL) ? null : senderName;
  }

  public boolean maySeeSentBy(@Nullable String sender) {
    return role.has(Permission.READ_ALL) || senderName.equals(sender);
  }

  /**
   * The ship nodes that a request reads: those that it names, which must be allowed, or else all
   * that are allowed. The empty set stands for all nodes.
   */
  public Set<String> shipNodesToRead(Set<String> named) {
    named.forEach(this::requireShipNode);
    return named.isEmpty() ? shipNodes : named;
  }
}
