package com.example.refill;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.api.QueryBuilder;

/** Calls the agents directly, on a database in memory and with no server. */
class RefillAgentsTest {
  private final RefillPlanAgent plan = new RefillPlanAgent();
  private final RefillMoveAgent move = new RefillMoveAgent();
  private final Criteria store =
      Criteria.defaultsOf(plan)
          .with(RefillPlanAgent.STORE, "STORE")
          .with(RefillPlanAgent.WAREHOUSE, "DC");
  private final StockInMemory stock = new StockInMemory();
  private Connection connection;

  private record Call(Connection connection, Criteria criteria, Object offered)
      implements AgentContext {
    @Override
    public Instant now() {
      return Instant.now();
    }

    @Override
    public <S> S service(Class<S> type) {
      return type.cast(offered);
    }

    @Override
    public void runAgain() {
      throw new UnsupportedOperationException("These agents do each job in one step");
    }
  }

  @BeforeEach
  void createTable() throws Exception {
    String migration =
        Files.readString(Path.of("src/main/resources/db/extension/refill/V1__refill.sql"));
    connection =
        DriverManager.getConnection("jdbc:derby:memory:" + UUID.randomUUID() + ";create=true");
    new QueryBuilder(migration.replace(";", "")).update(connection);
  }

  /** Executes an agent's first page, and returns how many jobs that was. */
  private <J> int run(AbstractAgent<J> agent, Criteria criteria) throws Exception {
    AgentContext context = new Call(connection, criteria, stock);
    List<J> jobs = agent.getJobs(context, criteria, null);
    agent.executeJobs(context, jobs);
    return jobs.size();
  }

  @Test
  void itemBelowItsMinimumIsRefilledOnce() throws Exception {
    stock.add("STORE", "TEA", 4).add("STORE", "JAM", 5).add("DC", "TEA", 100);

    run(plan, store);
    run(plan, store);

    assertEquals(1, run(move, Criteria.defaultsOf(move)));
    assertEquals(List.of(24L, 80L), List.of(stock.of("STORE", "TEA"), stock.of("DC", "TEA")));
    assertEquals(0, run(move, Criteria.defaultsOf(move)));
  }

  @Test
  void moveFailsWhileTheWarehouseIsShort() throws Exception {
    stock.add("STORE", "TEA", 0).add("DC", "TEA", 15);
    run(plan, store);

    Exception failure =
        assertThrows(IllegalStateException.class, () -> run(move, Criteria.defaultsOf(move)));

    assertEquals("DC is short of TEA by 5", failure.getMessage());
  }

  @Test
  void newerVersionTakesOlderRefillsOnlyAsTheBaseVersion() throws Exception {
    stock.add("STORE", "TEA", 0).add("DC", "TEA", 100);
    run(plan, store);
    Criteria newer = Criteria.defaultsOf(move).forVersion(2);

    assertEquals(0, run(move, newer.with(Criterion.BASE_VERSION, "N")));
    assertEquals(1, run(move, newer));
  }
}
