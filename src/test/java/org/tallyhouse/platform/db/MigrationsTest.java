package org.tallyhouse.platform.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
class MigrationsTest {
  @Test
  void aNewerSchemaRunsUnlessItIsMarkedAsNeedingANewerRelease() {
    try (HikariDataSource pool = TestDatabase.emptyDataSource();
        Database database = TestDatabase.migrated(pool)) {
      database.run(tx ->
          tx.update(
              """
              INSERT INTO "schema_history" ("installed_rank", "version", "description", "type", "script",
                "installed_by", "execution_time", "success")
              VALUES (900, '900', 'later', 'SQL', 'V900__later.sql', 'test', 0, TRUE)\
              """));
      Migrations.run(database);

      database.run(tx -> tx.update("UPDATE schema_floor SET migration = 900"));

      assertThatThrownBy(() -> Migrations.run(database))
          .isInstanceOf(BadSetting.class)
          .hasMessageContaining("needs a newer release: one with migration 900");
    }
  }

  /**
   * Only on PostgreSQL does a lock outlive the start of a server, so only there does it get a
   * range.
   */
  @Test
  void agentLocksOfTheReleaseBeforeKeepTheirRanges() {
    try (HikariDataSource pool = TestDatabase.emptyDataSource();
        Database database = new Database(pool)) {
      Flyway.configure()
          .dataSource(pool)
          .table("schema_history")
          .placeholders(database.dialect().placeholders())
          .target("5")
          .load()
          .migrate();
      List<String> names =
          List.of(
              "agent A (all versions)",
              "agent B (version 2) (version 3)",
              "agent C (version up to 3)",
              "stock sync agent D (all versions)");
      database.run(tx ->
          tx.batch(
              "INSERT INTO object_lock VALUES (?, 'old', 'token', 0)",
              names,
              name -> Transaction.values(name)));

      Migrations.run(database);

      List<LockRange> ranges =
          database.get(tx ->
              tx.list(
                  "SELECT resource_name, range_low, range_high FROM object_lock WHERE range_low IS NOT NULL ORDER BY 1",
                  row -> new LockRange(row.getString(1), row.getLong(2), row.getLong(3))));
      assertThat(ranges)
          .isEqualTo(
              Postgres.isChosen()
                  ? List.of(
                      new LockRange("A", -1, Long.MAX_VALUE),
                      new LockRange("B (version 2)", 3, 3),
                      new LockRange("C", -1, 3))
                  : List.of());
      assertThat(database.get(LockTable::all)).map(Leases.Held::name).isEqualTo(names);
    }
  }
}
