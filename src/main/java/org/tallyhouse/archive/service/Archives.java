package org.tallyhouse.archive.service;

import jakarta.inject.Inject;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.home.Home;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transactions;
import org.tallyhouse.platform.settings.Settings;

/**
 * The Archive Services that this server uses: its own, and another server's if the settings name
 * one. In that case all new orders go there, and those archived here earlier stay readable.
 */
@Service
public final class Archives {
  private final ArchiveStore local;
  private final @Nullable Archive remote;

  @Inject
  public Archives(ArchiveStore local, Settings settings, Home home) {
    this(local, RemoteAddress.of(settings, home).map(RemoteArchive::new).orElse(null));
  }

  public Archives(ArchiveStore local, @Nullable Archive remote) {
    this.local = local;
    this.remote = remote;
  }

  public ArchiveStore local() {
    return local;
  }

  public Optional<Archive> remote() {
    return Optional.ofNullable(remote);
  }

  /** What this server's own service holds under a key, whichever server sent it. */
  public Optional<ArchivedCopy> heldHere(Transactions transactions, OrderKey key) {
    return ArchivedCopy.in(local.readIn(transactions), key);
  }

  /**
   * The copy of an order that is marked archived. Finding and reading it may call another server.
   */
  public ArchivedCopy copyOf(Transactions transactions, OrderHeader order) {
    return Stream.concat(Stream.of(local.readIn(transactions)), remote().stream())
        .flatMap(archive -> ArchivedCopy.in(archive, order.key()).stream())
        .filter(copy -> copy.attempt().isOf(order))
        .findFirst()
        .orElseThrow(() ->
            new ArchiveFailure(
                "The order %s is archived, but its order part is not in the archive. Does osi.order.service.url name the service that took it?"
                    .formatted(order.key())));
  }
}
