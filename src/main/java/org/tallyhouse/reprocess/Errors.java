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
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.xml.XmlBody;

/** Finds and shows reprocess errors. */
@Service
@Exported
public class Errors {
  private static final String CAUSES =
      "SELECT COUNT(*), MAX(id) FROM reprocess_error"
          + Where.using("reprocess_error_cause")
          + "WHERE state = 'OPEN' GROUP BY cause ORDER BY 1 DESC, 2 DESC";

  /**
   * Which errors are meant. Null matches all.
   *
   * @param text looked for in the problems, in any letter case
   * @param upTo the highest id, which keeps an action from errors that nobody has seen yet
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

    private String from() {
      String index =
          groupId != null ? "group" : state == null ? "newest" : cause != null ? "cause" : "state";
      return " FROM reprocess_error" + Where.using("reprocess_error_" + index);
    }

    private Where where(Caller caller) {
      // The problems are stored as JSON, so the text is looked for in that form.
      String json = text == null ? null : text.replace("\\", "\\\\").replace("\"", "\\\"");
      return new Where()
          .and("id <= ?", upTo)
          .and("group_id = ?", groupId)
          .and("state = ?", state)
          .and("cause = ?", cause)
          .and("sent_by = ?", caller.onlySentBy())
          .contains("problems", json);
    }
  }

  /** The errors of one cause: how many they are, and the newest. */
  public record Group(long errors, ReprocessError.View newest) {}

  /** How many open errors match a filter, and the highest of their ids. */
  public record Matches(long errors, long upTo) {}

  /** The versions of an error's XML. */
  public record Versions(List<MessageVersionTable.Version> items) {}

  private final Database database;

  @Inject
  public Errors(Database database) {
    this.database = database;
  }

  public Page<ReprocessError.View> list(Caller caller, Filter filter, Paging paging) {
    return page(caller, filter, paging).map(ReprocessError::view);
  }

  Page<ReprocessError> page(Caller caller, Filter filter, Paging paging) {
    Where where = filter.where(caller).and("id < ?", paging.number(0, Long.MAX_VALUE));
    String sql =
        "SELECT *" + filter.from() + where.sql() + "ORDER BY id DESC" + Where.first(paging.fetch());
    return paging.page(
        database.get(tx -> tx.select(ReprocessError.class, sql, where.parameters())),
        error -> List.of(error.id()));
  }

  public Matches openMatches(Caller caller, Filter filter) {
    Where where = filter.open().where(caller);
    String sql = "SELECT COUNT(*), MAX(id)" + filter.open().from() + where.sql();
    return database
        .get(
            tx ->
                tx.one(sql, row -> new Matches(row.getLong(1), row.getLong(2)), where.parameters()))
        .orElseThrow();
  }

  /** The most frequent causes of open errors. */
  public List<Group> openByCause(int most) {
    return database.get(
        tx ->
            tx
                .list(
                    CAUSES + Where.first(most), row -> new Matches(row.getLong(1), row.getLong(2)))
                .stream()
                .flatMap(
                    group ->
                        tx
                            .find(ReprocessError.class, group.upTo())
                            .map(newest -> new Group(group.errors(), newest.view()))
                            .stream())
                .toList());
  }

  /** One error with all of its problems. */
  public ReprocessError.View get(Caller caller, long id) {
    return database.get(tx -> visible(tx, caller, id).view(MessageVersionTable.problems(tx, id)));
  }

  /** An error's XML: the given version, or else the newest. */
  public XmlBody message(Caller caller, long id, @Nullable Long version) {
    return database.get(
        tx -> {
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
    return database.get(
        tx -> tx.number("SELECT COUNT(*) FROM reprocess_error WHERE state = 'OPEN'"));
  }

  private static ReprocessError visible(Transaction tx, Caller caller, long id) {
    return tx.find(ReprocessError.class, id)
        .filter(error -> caller.maySeeSentBy(error.sentBy()))
        .orElseThrow(ParkedMessages::noSuchError);
  }
}
