package org.tallyhouse.reprocess;

import jakarta.inject.Inject;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.PageBuilder;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.xml.XmlBody;

/** Finds and shows reprocess errors. */
@Service
@Exported
public class Errors {
  /**
   * Selects errors. A value that is null matches all.
   *
   * @param text a text to find in the problems, in any letter case
   * @param upTo the highest id to match, so that a bulk action spares errors that arrived after the
   *     operator looked at the list
   */
  public record Filter(
      @Nullable String groupId,
      ReprocessError.@Nullable State state,
      @Nullable String text,
      @Nullable String cause,
      @Nullable Long upTo) {
    public Filter(
        @Nullable String groupId, ReprocessError.@Nullable State state, @Nullable String text) {
      this(groupId, state, text, null, null);
    }

    Filter open() {
      return new Filter(groupId, ReprocessError.State.OPEN, text, cause, upTo);
    }
  }

  /** The errors of one cause: how many they are, and the newest. */
  public record Group(long errors, ReprocessError.View newest) {}

  /** How many open errors match a filter, and the highest of their ids. */
  public record Matches(long errors, long upTo) {}

  /** The versions of an error's XML. */
  public record Versions(List<ReprocessError.Version> items) {}

  /** The heap for a page of errors, or for one error with all of its problems. */
  public static final int LIST_HEAP_MEGABYTES = 24;

  /** The heap for the largest message, as it is read, parsed and staged again. */
  public static final int MESSAGE_HEAP_MEGABYTES = 128;

  private static final int SLICE_ROWS = 101;

  private final Database database;

  @Inject
  public Errors(Database database) {
    this.database = database;
  }

  public Page<ReprocessError.View> list(Caller caller, Filter filter, Paging paging) {
    return page(caller, filter, paging).map(error -> error.view(caller));
  }

  /**
   * An error's problems can take 32,000 characters, so a long page is read in slices and may end
   * early.
   */
  Page<ReprocessError> page(Caller caller, Filter filter, Paging paging) {
    PageBuilder<ReprocessError> page = new PageBuilder<>(paging.limit());
    int rows = Math.min(paging.fetch(), SLICE_ROWS);
    Page<ReprocessError> slice = slice(caller, filter, new Paging(rows, paging.after()));
    while (true) {
      slice.items().forEach(error -> page.offer(error, error.problemChars()));
      if (page.isFull() || slice.next() == null) {
        return page.build(error -> List.of(error.id()));
      }
      slice = slice(caller, filter, Paging.of(rows, slice.next()));
    }
  }

  private Page<ReprocessError> slice(Caller caller, Filter filter, Paging paging) {
    return database.get(tx -> ReprocessErrorTable.page(tx, caller, filter, paging));
  }

  public Matches openMatches(Caller caller, Filter filter) {
    return database.get(tx -> ReprocessErrorTable.count(tx, caller, filter.open()));
  }

  /** The most frequent causes of open errors. */
  public List<Group> openByCause(int most) {
    return database.get(tx ->
        ReprocessErrorTable.countOpenByCause(tx, most).stream()
            .flatMap(group ->
                tx
                    .find(ReprocessError.class, group.upTo())
                    .map(newest -> new Group(group.errors(), newest.view()))
                    .stream())
            .toList());
  }

  /** One error with all of its problems. */
  public ReprocessError.View get(Caller caller, long id) {
    return database.get(
        tx -> visible(tx, caller, id).view(caller, MessageVersionTable.problems(tx, id)));
  }

  /** An error's XML: the given version, or else the newest. */
  public XmlBody message(Caller caller, long id, @Nullable Long version) {
    return database.get(tx -> {
      int newest = visible(tx, caller, id).version();
      return MessageVersionTable.body(tx, id, version == null ? newest : version.intValue())
          .orElseThrow(() -> Refusal.notFound("The newest version is " + newest + "."));
    });
  }

  public Versions versions(Caller caller, long id) {
    return database.get(
        tx -> new Versions(MessageVersionTable.list(tx, visible(tx, caller, id).id())));
  }

  public long countOpen() {
    return database.get(ReprocessErrorTable::countOpen);
  }

  private static ReprocessError visible(Transaction tx, Caller caller, long id) {
    return tx.find(ReprocessError.class, id)
        .filter(error -> caller.maySeeSentBy(error.sentBy()))
        .orElseThrow(ParkedMessages::noSuchError);
  }
}
