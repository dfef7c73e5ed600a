package org.tallyhouse.platform.db;

import jakarta.persistence.EntityManager;
import java.sql.Connection;
import org.jspecify.annotations.Nullable;

/** The entities of a {@link Transaction}. Their EntityManager is made when it is first needed. */
final class EntityContext {
  private final Database database;
  private final Connection connection;
  private @Nullable EntityManager manager;

  /** Whether an entity may have changed, so that JPA must be flushed before each statement. */
  private boolean mayHaveChanged;

  EntityContext(Database database, Connection connection) {
    this.database = database;
    this.connection = connection;
  }

  EntityManager forReading() {
    if (manager == null) {
      manager = database.entityManagerOn(connection);
    }
    return manager;
  }

  EntityManager forWriting() {
    mayHaveChanged = true;
    return forReading();
  }

  void flush() {
    if (mayHaveChanged) {
      forReading().flush();
    }
  }

  /** Writes the last changes, and fails if an earlier JPA call did. It commits nothing. */
  void finish() {
    if (manager != null) {
      manager.getTransaction().commit();
      manager.close();
    }
  }

  /** Ends the EntityManager unless it has been finished. This does not use the connection. */
  void discard() {
    if (manager != null && manager.isOpen()) {
      if (manager.getTransaction().isActive()) {
        manager.getTransaction().rollback();
      }
      manager.close();
    }
  }
}
