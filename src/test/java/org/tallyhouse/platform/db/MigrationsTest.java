package org.tallyhouse.platform.db;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
class MigrationsTest {
  @Test
  void aNewerSchemaRunsUnlessItIsMarkedAsNeedingANewerRelease() {
    try (HikariDataSource pool = TestDatabase.emptyDataSource();
        Database database = TestDatabase.migrated(pool)) {
      database.run(
          tx ->
              tx.update(
                  """
                  INSERT INTO "schema_history" ("installed_rank", "version", "description", "type", "script",
                    "installed_by", "execution_time", "success")
                  VALUES (900, '900', 'later', 'SQL', 'V900__later.sql', 'test', 0, TRUE)"""));
      Migrations.run(database);

      database.run(tx -> tx.update("UPDATE schema_floor SET migration = 900"));

      assertThatThrownBy(() -> Migrations.run(database))
          .isInstanceOf(BadSetting.class)
          .hasMessageContaining("needs a newer release: one with migration 900");
    }
  }
}
