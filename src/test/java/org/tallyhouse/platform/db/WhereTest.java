package org.tallyhouse.platform.db;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
class WhereTest {
  private static final Database DATABASE = TestDatabase.shared();

  @BeforeAll
  static void storeNames() {
    // With this collation PostgreSQL folds letters as a database that was made in the locale C
    // does.
    String bytewise = DATABASE.dialect().placeholders().get("bytewise");
    DATABASE.run(tx -> tx.update("CREATE TABLE searched (name VARCHAR(50) " + bytewise + ")"));
    List<String> names =
        List.of("Özlem", "Ozlem", "ΟΔΟΣ", "Дом", "Straße", "5% [a.b]\\_!", "55 axb", "東京");
    DATABASE.run(
        tx -> tx.batch("INSERT INTO searched VALUES (?)", names, name -> Transaction.values(name)));
  }

  @ParameterizedTest
  @CsvSource({
    "Özlem, Özlem",
    "öZL, Özlem",
    "ozl, Ozlem",
    "οδος, ΟΔΟΣ",
    "дОМ, Дом",
    "STRAßE, Straße",
    "京, 東京",
    "5%, 5% [a.b]\\_!",
    "A.B, 5% [a.b]\\_!",
    "% [a.b]\\_!, 5% [a.b]\\_!"
  })
  void findsATextInAnyLetterCaseAndTakesItLiterally(String text, String name) {
    Where where = new Where().contains(DATABASE.dialect(), "name", text);
    List<String> found =
        DATABASE.get(tx ->
            tx.list(
                "SELECT name FROM searched" + where.sql(),
                row -> row.getString(1),
                where.parameters()));
    assertThat(found).containsExactly(name);
  }
}
