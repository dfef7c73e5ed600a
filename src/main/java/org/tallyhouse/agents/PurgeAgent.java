package org.tallyhouse.agents;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.db.Transaction;

/** A built-in agent that deletes what is older than its criterion RetentionDays, once an hour. */
@Exported
public abstract class PurgeAgent<J> extends AbstractAgent<J> {
  private final String id;
  private final Criterion retention;
  private final List<Criterion> more;

  protected PurgeAgent(String id, int retentionDays, Criterion... more) {
    this.id = id;
    this.retention = Criterion.number("RetentionDays", retentionDays, 0, 36_500);
    this.more = List.of(more);
  }

  @Override
  public final String getAgentId() {
    return id;
  }

  @Override
  public final List<Criterion> getDefaultCriteria() {
    Map<String, Criterion> all = new LinkedHashMap<>();
    Stream.concat(Stream.of(retention, Criterion.INTERVAL.withDefault("PT1H")), more.stream())
        .forEach(criterion -> all.put(criterion.name(), criterion));
    return List.copyOf(all.values());
  }

  /** Whatever is older than this time may be deleted. */
  protected final Instant cutoff(AgentContext context) {
    return context.now().minus(Duration.ofDays(context.criteria().number(retention)));
  }

  protected static Transaction transaction(AgentContext context) {
    return context.service(Transaction.class);
  }
}
