package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.users.Senders;
import org.tallyhouse.inventory.intake.receive.HeaderRules;
import org.tallyhouse.inventory.load.GroupIds;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadLifecycle;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.BadValue;

/** Makes the load of a file from its header, and fails a load for what is wrong with its file. */
@Service
public class FileRegistry {
  private final Database database;
  private final HeaderRules headers;
  private final LoadLifecycle lifecycle;

  @Inject
  public FileRegistry(Database database, HeaderRules headers, LoadLifecycle lifecycle) {
    this.database = database;
    this.headers = headers;
    this.lifecycle = lifecycle;
  }

  /** The file's load, which is made if this is the first time. It may have FAILED already. */
  Load register(StockFile file, Supplier<FileHeader> header) {
    return find(file.token())
        .orElseGet(() -> {
          FileHeader given = header.get();
          return database.get(tx -> create(tx, file, given));
        });
  }

  Optional<Load> find(String token) {
    return database.get(tx -> LoadTable.ofFile(tx, token));
  }

  private Load create(Transaction tx, StockFile file, FileHeader given) {
    String sentBy = file.options().sentBy();
    // While the header was being read, another server may have made the load and moved the file.
    Optional<Load> made = LoadTable.ofFile(tx, file.token());
    if (made.isPresent()) {
      return made.get();
    }
    List<String> errors = new ArrayList<>(given.errors());
    String groupId = requireNonNullElse(given.groupId(), file.token());
    var origin = new Load.Origin(Load.Source.FILE, file.name(), file.token(), sentBy);
    Load earlier = GroupIds.lockOwn(tx, groupId, origin, given.header().shipNode()).orElse(null);
    // It may also have done so while this waited for the lock.
    made = LoadTable.ofFile(tx, file.token());
    if (made.isPresent()) {
      return made.get();
    }
    if (earlier != null && earlier.state().isVoid()) {
      GroupIds.release(tx, earlier);
    } else if (earlier != null) {
      BadValue why =
          new BadValue(
              "is already used by a load that is %s; use a new one, or leave it out"
                  .formatted(earlier.state()));
      errors.add(Problem.of(null, Header.GROUP_ID, groupId, why, null).cause());
      groupId = file.token();
    }

    Load load = new Load(groupId, origin, file.arrivedAt());
    if (!GroupIds.create(tx, load, given.header().shipNode()).equals(load)) {
      // Its sender's first load of this id has just been made, perhaps of this very file.
      return create(tx, file, given);
    }
    load.describeFile(
        file.options().feed(), given.ofTable() == null ? null : given.ofTable().json());
    String shipNode = given.header().shipNode();
    // An upload's sender has been checked already, and the user of a feed's folder has not.
    if (file.options().feed() != null && sentBy != null && shipNode != null) {
      Senders.refusal(tx, sentBy, shipNode).ifPresent(errors::add);
    }
    headers.merge(tx, load, given.header(), false).forEach(problem -> errors.add(problem.cause()));
    if (!errors.isEmpty()) {
      // The failed load still shows its ship node, so that those who may see that node find it.
      load.options().adopt(given.header(), false);
      lifecycle.finish(tx, load, LoadState.FAILED, String.join(" ", errors));
    }
    return load;
  }

  /** Fails a load, unless an operator has cancelled it meanwhile. */
  void fail(long loadId, String reason) {
    database.run(tx -> {
      Load load = LoadTable.lock(tx, loadId);
      if (load.state().isOpen()) {
        lifecycle.finish(tx, load, LoadState.FAILED, reason);
      }
    });
  }

  /**
   * Keeps the load of a file, or those of its parts, from being applied where it is not too late.
   */
  void withdraw(String token, String reason) {
    withdrawOne(token, reason);
    int part = 1;
    while (withdrawOne(StockFile.partToken(token, part), reason)) {
      part++;
    }
  }

  /** Returns whether there is such a load. */
  private boolean withdrawOne(String token, String reason) {
    return database.get(tx -> {
      Optional<Load> load = LoadTable.ofFile(tx, token);
      load.ifPresent(
          found -> lifecycle.withdraw(tx, LoadTable.lock(tx, found.id()), reason, Caller.SYSTEM));
      return load.isPresent();
    });
  }

  /** Sets a load aside, unless it needs no more of its file. */
  void setAside(long loadId) {
    database.run(tx -> {
      Load load = LoadTable.lock(tx, loadId);
      if (load.state().isOpen()) {
        lifecycle.setAside(tx, load);
      }
    });
  }
}
