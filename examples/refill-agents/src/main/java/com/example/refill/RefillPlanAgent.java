package com.example.refill;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.api.QueryBuilder;
import org.tallyhouse.api.StageRolloutUtils;
import org.tallyhouse.api.Stock;

/** Plans a refill for each item that a store is short of. Add criteria for each further store. */
public class RefillPlanAgent extends AbstractAgent<String> {
  static final Criterion STORE = Criterion.text("Store", "");
  static final Criterion WAREHOUSE = Criterion.text("Warehouse", "");
  static final Criterion MINIMUM = Criterion.number("Minimum", 5, 0, 1_000_000);
  static final Criterion QUANTITY = Criterion.number("RefillQuantity", 20, 1, 1_000_000);

  private static final String PLANNED =
      "SELECT organization FROM refill WHERE store = ? AND item_id = ?";
  private static final String INSERT =
      """
      INSERT INTO refill (store, item_id, organization, warehouse, quantity, rollout_version)
      VALUES (?, ?, ?, ?, ?, ?)\
      """;

  @Override
  public List<Criterion> getDefaultCriteria() {
    return List.of(
        STORE, WAREHOUSE, MINIMUM, QUANTITY, Criterion.JOBS_PER_TRANSACTION.withDefault("100"));
  }

  @Override
  public void checkCriteria(Criteria criteria) {
    String store = criteria.text(STORE);
    String warehouse = criteria.text(WAREHOUSE);
    if (!store.isEmpty() && (warehouse.isEmpty() || warehouse.equals(store))) {
      throw new IllegalArgumentException("Warehouse must name a ship node other than Store.");
    }
  }

  @Override
  public List<String> getJobs(AgentContext context, Criteria criteria, String lastItem) {
    String store = criteria.text(STORE);
    return store.isEmpty()
        ? List.of()
        : context.service(Stock.class).itemIds(store, lastItem, criteria.numRecordsToBuffer());
  }

  @Override
  public void executeJob(AgentContext context, String itemId) throws SQLException {
    Criteria criteria = context.criteria();
    String store = criteria.text(STORE);
    // The plan is read before the stock, so that a refill which moves in between is not missed.
    List<String> planned =
        new QueryBuilder(PLANNED, store, itemId)
            .list(context.connection(), row -> row.getString(1));
    BigDecimal minimum = BigDecimal.valueOf(criteria.number(MINIMUM));
    for (Map.Entry<String, BigDecimal> held :
        OnHand.byOrganization(context, store, itemId).entrySet()) {
      if (held.getValue().compareTo(minimum) < 0 && !planned.contains(held.getKey())) {
        new QueryBuilder(
                INSERT,
                store,
                itemId,
                held.getKey(),
                criteria.text(WAREHOUSE),
                criteria.number(QUANTITY),
                StageRolloutUtils.getRolloutNumber())
            .update(context.connection());
      }
    }
  }

  @Override
  public String getJobKey(String itemId) {
    return itemId;
  }
}
