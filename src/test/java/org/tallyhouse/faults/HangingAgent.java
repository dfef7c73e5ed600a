package org.tallyhouse.faults;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.api.Stock;

/**
 * An extension whose every job adjusts a ship node, if its criteria name one, and never returns.
 */
public final class HangingAgent extends AbstractAgent<Integer> {
  private static final Criterion SHIP_NODE = Criterion.text("ShipNode", "");

  @Override
  public List<Criterion> getDefaultCriteria() {
    return List.of(SHIP_NODE, Criterion.INTERVAL.withDefault("0"));
  }

  @Override
  public List<Integer> getJobs(AgentContext context, Criteria criteria, Integer lastJob) {
    return IntStream.range(0, 20).boxed().toList();
  }

  @Override
  public void executeJob(AgentContext context, Integer job) throws InterruptedException {
    String node = context.criteria().text(SHIP_NODE);
    if (!node.isEmpty()) {
      context
          .service(Stock.class)
          .adjust(
              List.of(
                  Map.of(
                      "ShipNode",
                      node,
                      "OrganizationCode",
                      "ACME",
                      "ItemID",
                      "A",
                      "Quantity",
                      "1000")));
    }
    new CountDownLatch(1).await();
  }

  @Override
  public Optional<PendingJobs> getPendingJobs(AgentContext context, Criteria criteria)
      throws InterruptedException {
    if (criteria.id().equals("NO_COUNT")) {
      new CountDownLatch(1).await();
    }
    return Optional.empty();
  }

  @Override
  public String getJobKey(Integer job) {
    return job.toString();
  }
}
