package com.example.refill;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.api.QueryBuilder;
import org.tallyhouse.api.Stock;

/** Moves the stock of each planned refill. Each rollout version moves those that it planned. */
public class RefillMoveAgent extends AbstractAgent<RefillMoveAgent.Refill> {
  private static final String SELECT =
      "SELECT id, store, item_id, organization, warehouse, quantity FROM refill";
  private static final String COUNT =
      "SELECT rollout_version, COUNT(*) FROM refill GROUP BY rollout_version";

  /** A row of the driver table. */
  public record Refill(
      long id, String store, String itemId, String organization, String warehouse, long quantity) {}

  @Override
  public List<Criterion> getDefaultCriteria() {
    return List.of(
        Criterion.INTERVAL.withDefault("PT10S"), Criterion.MULTI_VERSION.withDefault("Y"));
  }

  @Override
  public List<Refill> getJobs(AgentContext context, Criteria criteria, Refill lastJob)
      throws SQLException {
    QueryBuilder query =
        new QueryBuilder(SELECT).append("WHERE id > ?", lastJob == null ? 0 : lastJob.id());
    appendRolloutVersionToQueryBuilder(criteria, query, true);
    return query
        .append("ORDER BY id")
        .limit(criteria.numRecordsToBuffer())
        .list(context.connection(), RefillMoveAgent::read);
  }

  @Override
  public void executeJob(AgentContext context, Refill refill) throws SQLException {
    new QueryBuilder("DELETE FROM refill WHERE id = ?", refill.id()).update(context.connection());
    context
        .service(Stock.class)
        .adjust(
            List.of(
                change(refill, refill.warehouse(), -refill.quantity()),
                change(refill, refill.store(), refill.quantity())));
    // Looking afterwards is safe from a sale in between: the adjustment has locked the warehouse.
    BigDecimal left =
        OnHand.byOrganization(context, refill.warehouse(), refill.itemId())
            .getOrDefault(refill.organization(), BigDecimal.ZERO);
    if (left.signum() < 0) {
      throw new IllegalStateException(
          "%s is short of %s by %s".formatted(refill.warehouse(), refill.itemId(), left.negate()));
    }
  }

  @Override
  public String getJobKey(Refill refill) {
    return "refill " + refill.id();
  }

  @Override
  public String getLockParameters(Criteria criteria) {
    // Not the criteria id: all criteria of this agent read the same rows.
    return appendRolloutVersion(getAgentId());
  }

  @Override
  public Optional<PendingJobs> getPendingJobs(AgentContext context, Criteria criteria)
      throws SQLException {
    return Optional.of(
        PendingJobs.of(new QueryBuilder(COUNT).list(context.connection(), PendingJobs::read)));
  }

  private static Map<String, String> change(Refill refill, String shipNode, long quantity) {
    return Map.of(
        "ShipNode", shipNode,
        "OrganizationCode", refill.organization(),
        "ItemID", refill.itemId(),
        "Quantity", Long.toString(quantity),
        "ReasonCode", "REFILL");
  }

  private static Refill read(ResultSet row) throws SQLException {
    return new Refill(
        row.getLong("id"),
        row.getString("store"),
        row.getString("item_id"),
        row.getString("organization"),
        row.getString("warehouse"),
        row.getLong("quantity"));
  }
}
