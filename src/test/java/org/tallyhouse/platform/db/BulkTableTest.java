package org.tallyhouse.platform.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
class BulkTableTest {
  private static final Database DATABASE = TestDatabase.shared();
  private static final List<String> TEXTS =
      List.of("", "\\.", "\\N", "a\tb\r\nc", "NULL", "{\"Ü😀',}");

  private static final BulkTable<Row> TABLE =
      new BulkTable<Row>("bulk_test")
          .key("id", SqlType.INTEGER, Row::id)
          .column("big", SqlType.BIGINT, Row::big)
          .column("words", SqlType.TEXT, Row::words)
          .column("price", SqlType.DECIMAL, Row::price)
          .column("flag", SqlType.FLAG, Row::flag)
          .column("body", SqlType.BYTES, row -> HexFormat.of().parseHex(row.hex()));

  private record Row(int id, long big, String words, BigDecimal price, Boolean flag, String hex) {}

  @BeforeAll
  static void createTable() {
    DATABASE.run(tx ->
        tx.update(
            "CREATE TABLE bulk_test (id INTEGER PRIMARY KEY, big BIGINT, words VARCHAR(20), price DECIMAL(19, 4), flag BOOLEAN, body "
                + tx.dialect().placeholders().get("blob")
                + ")"));
  }

  private static List<Row> rows(int first, int count, long seed) {
    Random random = new Random(seed);
    List<Row> rows = new ArrayList<>();
    for (int id = first; id < first + count; id++) {
      byte[] body = new byte[random.nextInt(id % 7 == 0 ? 70_000 : 50)];
      random.nextBytes(body);
      boolean sparse = random.nextInt(5) == 0;
      rows.add(
          new Row(
              id,
              random.nextLong(),
              sparse ? null : TEXTS.get(random.nextInt(TEXTS.size())),
              sparse ? null : BigDecimal.valueOf(random.nextLong() >> random.nextInt(4, 64), 4),
              sparse ? null : random.nextBoolean(),
              HexFormat.of().formatHex(body)));
    }
    return rows;
  }

  private static List<Row> stored(int first) {
    return DATABASE.get(tx ->
        tx.list(
            "SELECT * FROM bulk_test WHERE id BETWEEN ? AND ? ORDER BY id",
            row ->
                new Row(
                    row.getInt(1),
                    row.getLong(2),
                    row.getString(3),
                    row.getBigDecimal(4),
                    (Boolean) row.getObject(5),
                    HexFormat.of().formatHex(row.getBytes(6))),
            first,
            first + 999));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 200})
  void fewAndManyRowsAreStoredAsGiven(int count) {
    int first = count * 1000;
    DATABASE.run(tx -> TABLE.insert(tx, rows(first, count, 1)));
    assertThat(stored(first)).isEqualTo(rows(first, count, 1));

    List<Row> changed = rows(first, count + 1, 2);
    List<Row> missed = DATABASE.get(tx -> TABLE.update(tx, changed));

    assertThat(missed).containsExactly(changed.get(count));
    assertThat(stored(first)).isEqualTo(changed.subList(0, count));

    DATABASE.run(tx -> TABLE.delete(tx, changed.subList(1, count + 1)));
    assertThat(stored(first)).containsExactly(changed.getFirst());
  }

  @Test
  void insertThatFailsHalfwayStoresNothingAndLeavesItsConnectionFit() {
    List<Row> twice = new ArrayList<>(rows(0, 100, 1));
    twice.add(twice.getFirst());
    List<Row> unreadable = new ArrayList<>(rows(0, 100, 1));
    unreadable.add(new Row(100, 0, "", null, null, "no hex"));

    try (DatabaseSession session = DATABASE.openSession()) {
      assertThatThrownBy(() -> session.run(tx -> TABLE.insert(tx, twice)))
          .isInstanceOfSatisfying(
              DatabaseFailure.class, e -> assertThat(e.isDuplicateKey()).isTrue());
      assertThatThrownBy(() -> session.run(tx -> TABLE.insert(tx, unreadable)))
          .isInstanceOf(IllegalArgumentException.class);
      assertThat(stored(0)).isEmpty();
    }
  }
}
