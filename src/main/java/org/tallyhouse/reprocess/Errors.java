package org.tallyhouse.reprocess;

import jakarta.inject.Inject;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Page;
import org.tallyhouse.platform.Paging;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.xml.XmlBody;

/** Finds and shows reprocess errors. */
@Service
@Exported
public class Errors {
  /**
   * Which errors are meant. Null matches all.
   *
   * @param text looked for in the problems, in any letter case
   */
  public record Filter(
      @Nullable String groupId, ReprocessError.@Nullable State state, @Nullable String text) {

    Filter open() {
      return new Filter(groupId, ReprocessError.State.OPEN, text);
    }
  }

  /** The versions of an error's XML. */
  public record Versions(List<MessageVersions.Version> items) {}

  private final Database database;

  @Inject
  public Errors(Database database) {
    this.database = database;
  }

  public Page<ReprocessError.View> list(Caller caller, Filter filter, Paging paging) {
    return page(caller, filter, paging).map(ReprocessError::view);
  }

  Page<ReprocessError> page(Caller caller, Filter filter, Paging paging) {
    // The problems are stored as JSON, so the text is looked for in that form.
    String text =
        filter.text() == null ? null : filter.text().replace("\\", "\\\\").replace("\"", "\\\"");
    Where where =
        new Where()
            .and("id < ?", paging.number(0, Long.MAX_VALUE))
            .and("group_id = ?", filter.groupId())
            .and("state = ?", filter.state())
            .and("sent_by = ?", caller.onlySentBy())
            .contains("problems", text);
    String index = filter.groupId() != null ? "group" : filter.state() != null ? "state" : "newest";
    String sql =
        "SELECT * FROM reprocess_error"
            + Where.using("reprocess_error_" + index)
            + where.sql()
            + "ORDER BY id DESC"
            + Where.first(paging.fetch());
    return paging.page(
        database.get(tx -> tx.select(ReprocessError.class, sql, where.parameters())),
        error -> List.of(error.id()));
  }

  /** One error with all of its problems. */
  public ReprocessError.View get(Caller caller, long id) {
    return database.get(tx -> visible(tx, caller, id).view(MessageVersions.problems(tx, id)));
  }

  /** An error's XML: the given version, or else the newest. */
  public XmlBody message(Caller caller, long id, @Nullable Long version) {
    return database.get(
        tx -> {
          int newest = visible(tx, caller, id).version();
          return MessageVersions.body(tx, id, version == null ? newest : version.intValue())
              .orElseThrow(() -> Refusal.notFound("The newest version is " + newest + "."));
        });
  }

  public Versions versions(Caller caller, long id) {
    return database.get(tx -> new Versions(MessageVersions.list(tx, visible(tx, caller, id).id())));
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
