package org.tallyhouse.inventory.intake.feed;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Permission;
import org.tallyhouse.access.users.Senders;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Text;

/** Keeps the feeds, and says how a file of one is read and whose rights it has. */
@Service
@Exported
public class StockFeeds {
  private static final int MAX_FEEDS = 2000;

  private final Database database;
  private final AuditLog audit;
  private final Home home;

  @Inject
  public StockFeeds(Database database, AuditLog audit, Home home) {
    this.database = database;
    this.audit = audit;
    this.home = home;
  }

  public Page<StockFeed> list(Paging paging) {
    return paging.page(
        database.get(tx -> StockFeedTable.after(tx, paging.text(0, ""), paging.fetch())).stream()
            .map(StockFeedTable.Row::feed)
            .toList(),
        feed -> List.of(requireNonNull(feed.name())));
  }

  public StockFeed get(String name) {
    return database.get(tx -> existing(tx, name)).feed();
  }

  /** Creates a feed with its folder, or changes the settings that are named. */
  public StockFeed put(Caller caller, String givenName, StockFeed change) {
    String name = Refusal.required("name", givenName, StockFeed::parseName);
    if (change.name() != null && !change.name().equals(name)) {
      throw Refusal.invalid("A feed cannot be renamed. Make a new one, and delete this.");
    }
    StockFeed saved =
        database.get(tx -> {
          StockFeedTable.Row before = StockFeedTable.lock(tx, name).orElse(null);
          if (before != null && !name.equals(before.feed().name())) {
            throw Refusal.conflict(
                "There is a feed %s, which differs only in letter case."
                    .formatted(before.feed().name()));
          }
          if (before == null && StockFeedTable.names(tx).size() >= MAX_FEEDS) {
            throw Refusal.conflict("There can be at most " + MAX_FEEDS + " feeds.");
          }
          StockFeed feed = (before == null ? StockFeed.EMPTY : before.feed()).with(name, change);
          String sender =
              change.user() == null && before != null
                  ? before.senderName()
                  : senderOf(tx, feed.user());
          StockFeedTable.save(tx, name, new StockFeedTable.Row(feed, sender));
          audit.record(tx, caller, before == null ? "create" : "change", subject(name));
          return feed;
        });
    home.folder(folderOf(name));
    return saved;
  }

  private static @Nullable String senderOf(Transaction tx, @Nullable String user) {
    if (user == null) {
      return null;
    }
    Caller found =
        Senders.find(tx, user).orElseThrow(() -> Refusal.invalid("There is no user " + user + "."));
    if (!found.role().has(Permission.SEND)) {
      throw Refusal.invalid("The user " + user + " may not send data.");
    }
    return found.senderName();
  }

  /** Deletes a feed. Its folder stays, and what is put there is reported from then on. */
  public void delete(Caller caller, String name) {
    database.run(tx -> {
      existing(tx, name);
      StockFeedTable.delete(tx, name);
      audit.record(tx, caller, "delete", subject(name));
    });
  }

  /** A feed's drop folder, within the home folder. */
  public static String folderOf(String name) {
    return "inventory/in/" + name;
  }

  public List<String> names() {
    return database.get(StockFeedTable::names);
  }

  /** How a file in a feed's folder is read, unless the feed has been deleted. */
  public Optional<FileOptions> ofFolder(String name) {
    return database
        .get(tx -> StockFeedTable.find(tx, name))
        .map(row -> row.feed().options(row.senderName()));
  }

  /** How a file is read that a caller uploads to a feed. A sender may not use another's feed. */
  public FileOptions ofUpload(Caller caller, String name) {
    StockFeedTable.Row row =
        database
            .get(tx -> find(tx, name))
            .filter(found -> found.senderName() == null || caller.maySeeSentBy(found.senderName()))
            .orElseThrow(() ->
                Refusal.invalid(
                    "There is no feed %s that %s may use."
                        .formatted(Text.plain(name, 80), caller.name())));
    return row.feed().options(caller.senderName());
  }

  /** Refuses an upload of ship nodes that the feed's user may not use, whoever makes it. */
  public void requireShipNodes(String name, List<String> shipNodes) {
    database.run(tx -> {
      String sender = existing(tx, name).senderName();
      for (String node : sender == null ? List.<String>of() : shipNodes) {
        Optional<String> why = Senders.refusal(tx, requireNonNull(sender), node);
        if (why.isPresent()) {
          throw new Refusal(Refusal.Kind.FORBIDDEN, why.get());
        }
      }
    });
  }

  private static Optional<StockFeedTable.Row> find(Transaction tx, String name) {
    return StockFeedTable.find(tx, Text.plain(name, 61))
        .filter(row -> name.equals(row.feed().name()));
  }

  private static StockFeedTable.Row existing(Transaction tx, String name) {
    return find(tx, name).orElseThrow(() -> Refusal.notFound("There is no such feed."));
  }

  private static String subject(String name) {
    return "feed " + name;
  }
}
