package org.tallyhouse.reprocess;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.xml.XmlBody;

/** The table reprocess_message, with the XML of each parked message as it came and as edited. */
final class MessageVersionTable {
  private static final String INSERT =
      """
      INSERT INTO reprocess_message (error_id, version, body, charset, saved_at, saved_by)
      VALUES (?, ?, ?, ?, ?, ?)\
      """;
  private static final String ONE = " WHERE error_id = ? AND version = ?";
  private static final String BODY = "SELECT body, charset FROM reprocess_message" + ONE;
  private static final String SET_PROBLEMS = "UPDATE reprocess_message SET problems = ?" + ONE;
  private static final String LATEST_PROBLEMS =
      """
      SELECT problems FROM reprocess_message WHERE error_id = ? AND problems IS NOT NULL
      AND version = (SELECT MAX(version) FROM reprocess_message
                     WHERE error_id = ? AND problems IS NOT NULL)\
      """;
  private static final String LIST =
      "SELECT version, saved_at, saved_by FROM reprocess_message WHERE error_id = ? ORDER BY version";

  private MessageVersionTable() {}

  static void add(Transaction tx, long errorId, ReprocessError.Version version, XmlBody body) {
    String charset = body.charset() == null ? null : body.charset().name();
    tx.update(
        INSERT,
        errorId,
        version.version(),
        body.bytes(),
        charset,
        version.savedAt(),
        version.savedBy());
  }

  static Optional<XmlBody> body(Transaction tx, long errorId, int version) {
    return tx.one(BODY, MessageVersionTable::readBody, errorId, version);
  }

  private static XmlBody readBody(ResultSet row) throws SQLException {
    byte[] bytes = row.getBytes(1);
    String charset = row.getString(2);
    return new XmlBody(bytes, charset == null ? null : Charset.forName(charset));
  }

  static void setProblems(Transaction tx, ReprocessError error, List<Problem> problems) {
    tx.update(
        SET_PROBLEMS, ProblemJson.write(problems).getBytes(UTF_8), error.id(), error.version());
  }

  /** All problems of the last version that was tried. */
  static List<Problem> problems(Transaction tx, long errorId) {
    return tx.one(LATEST_PROBLEMS, row -> new String(row.getBytes(1), UTF_8), errorId, errorId)
        .map(ProblemJson::read)
        .orElse(List.of());
  }

  static List<ReprocessError.Version> list(Transaction tx, long errorId) {
    return tx.list(
        LIST,
        row ->
            new ReprocessError.Version(
                row.getInt(1), Micros.toInstant(row.getLong(2)), row.getString(3)),
        errorId);
  }

  static void delete(Transaction tx, long errorId) {
    tx.update("DELETE FROM reprocess_message WHERE error_id = ?", errorId);
  }
}
