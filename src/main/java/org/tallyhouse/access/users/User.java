package org.tallyhouse.access.users;

import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;

/** A stored user. */
@Entity
@Table(name = "app_user")
public class User {
  @Id private String name;

  @Column(name = "password_hash")
  private String passwordHash;

  @Column(name = "user_role")
  @Enumerated(EnumType.STRING)
  private Role role;

  /** The ship nodes that the user is limited to, separated by line feeds. */
  @Column(name = "ship_nodes")
  private String shipNodes;

  /** See {@link Caller#senderName}. It is null where it is the name. */
  @Column(name = "sender_name")
  private @Nullable String senderName;

  protected User() {}

  User(String name, @Nullable String senderName, String passwordHash, Role role) {
    this.name = name;
    this.senderName = senderName;
    this.passwordHash = passwordHash;
    this.role = role;
    this.shipNodes = "";
  }

  Caller asCaller() {
    return new Caller(
        name,
        role,
        shipNodes.lines().collect(Collectors.toUnmodifiableSet()),
        requireNonNullElse(senderName, name));
  }

  String passwordHash() {
    return passwordHash;
  }

  void setPasswordHash(String passwordHash) {
    this.passwordHash = passwordHash;
  }

  void assign(Role role, Collection<String> shipNodes) {
    this.role = role;
    this.shipNodes = String.join("\n", shipNodes);
  }
}
