package org.tallyhouse.backup;

import jakarta.annotation.Priority;
import jakarta.annotation.Resource;
import jakarta.enterprise.event.Observes;
import java.nio.file.Files;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Migrations;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.settings.Settings;

/** Moves the home folder's Derby database into an empty PostgreSQL at the start, if asked to. */
@Service
class DerbyMove {
  private static final Logger LOG = Logger.getLogger(DerbyMove.class.getName());
  private static final String SETTING = "tallyhouse.db.move.from.derby";
  private static final String SUBJECT = "database";

  @Resource(lookup = "jdbc/derby", shareable = false)
  private DataSource derby;

  /** Runs before any feature starts, but after extensions have created their tables. */
  void move(
      @Observes @Priority(-1) Starting event,
      Settings settings,
      Database target,
      Home home,
      AuditLog audit) {
    if (!settings.flag(SETTING, false)) {
      return;
    }
    if (target.dialect().isEmbedded()) {
      throw new BadSetting(
          SETTING, "TALLYHOUSE_DB_URL must name the PostgreSQL database to move to");
    }
    if (!audit.list(null, SUBJECT, Paging.of(1, null)).items().isEmpty()) {
      LOG.info(
          "The Derby database has been moved before; " + Home.variableName(SETTING) + " can go.");
      return;
    }
    if (Files.notExists(home.path().resolve("database/tallyhouse"))) {
      throw new BadSetting(SETTING, home.path() + " has no Derby database");
    }
    try (Database source = new Database(derby)) {
      Migrations.run(source);
      long rows =
          source.once(from ->
              target.once(to -> {
                if (to.number("SELECT COUNT(*) FROM app_user") > 0) {
                  throw new BadSetting(
                      SETTING, "the PostgreSQL database is in use; move to an empty one");
                }
                long copied = new DatabaseCopy(from, to).copyAll();
                audit.record(to, Caller.SYSTEM, "move from Derby", SUBJECT);
                return copied;
              }));
      LOG.info("Moved " + rows + " rows from Derby to PostgreSQL.");
    }
  }
}
