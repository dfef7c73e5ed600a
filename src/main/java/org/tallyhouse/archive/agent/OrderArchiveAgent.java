package org.tallyhouse.archive.agent;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.RemoteJobs;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.api.QueryBuilder;
import org.tallyhouse.archive.followup.FollowUp;
import org.tallyhouse.archive.followup.FollowUpTable;
import org.tallyhouse.archive.followup.FollowUps;
import org.tallyhouse.archive.parts.PartPlan;
import org.tallyhouse.orders.store.ClosedOrders;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Transactions;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.values.Text;

/** The agent ORDER_ARCHIVE. It archives the orders that are ready, then does due follow-ups. */
@Service
public class OrderArchiveAgent extends AbstractAgent<OrderArchiveAgent.Job>
    implements RemoteJobs<OrderArchiveAgent.Job> {
  public static final Criterion RETENTION_DAYS = Criterion.number("RetentionDays", 30, 0, 36_500);
  public static final Criterion CLOSED_STATUSES =
      Criterion.text("ClosedStatuses", "Delivered,Cancelled,Closed");
  public static final Criterion ENTERPRISE_CODE = Criterion.text("EnterpriseCode", "");

  /** A large order counts as several jobs: one more for each of these amounts that it holds. */
  private static final int RECORDS_PER_JOB = 50;

  private static final int BYTES_PER_JOB = 50_000;

  /** One job. */
  public sealed interface Job {}

  /** Archive an order. */
  public record OrderJob(OrderHeader header) implements Job {}

  /** Do a follow-up. */
  public record FollowUpJob(FollowUp followUp) implements Job {}

  private final boolean enabled;
  private final Archiver archiver;
  private final FollowUps followUps;

  @Inject
  public OrderArchiveAgent(Settings settings, Archiver archiver, FollowUps followUps) {
    this.enabled = settings.flag("osi.archive.enabled", false);
    this.archiver = archiver;
    this.followUps = followUps;
  }

  @Override
  public List<Criterion> getDefaultCriteria() {
    return List.of(
        RETENTION_DAYS,
        CLOSED_STATUSES,
        ENTERPRISE_CODE,
        Criterion.THREADS.withDefault("2"),
        Criterion.JOBS_PER_TRANSACTION.withDefault("200"),
        Criterion.MAX_TRIES.withDefault("0"));
  }

  @Override
  public void checkCriteria(Criteria criteria) {
    if (PartPlan.list(criteria.text(CLOSED_STATUSES)).isEmpty()) {
      throw new IllegalArgumentException("ClosedStatuses needs at least one status.");
    }
  }

  @Override
  public String getLockParameters(Criteria criteria) {
    return appendRolloutVersion(criteria.id());
  }

  @Override
  public List<Job> getJobs(AgentContext context, Criteria criteria, @Nullable Job lastJob) {
    List<Job> jobs = new ArrayList<>();
    Transaction tx = context.service(Transaction.class);
    Consumer<QueryBuilder> ownVersion =
        query -> appendRolloutVersionToQueryBuilder(criteria, query, true);
    int limit = criteria.numRecordsToBuffer();
    if (enabled && !(lastJob instanceof FollowUpJob)) {
      OrderHeader after = lastJob instanceof OrderJob last ? last.header : null;
      ready(context, criteria)
          .page(tx, ownVersion, after, limit)
          .forEach(order -> jobs.add(new OrderJob(order)));
    }
    if (enabled && jobs.isEmpty()) {
      FollowUp after = lastJob instanceof FollowUpJob last ? last.followUp : null;
      FollowUpTable.due(tx, context.now(), ownVersion, after, limit)
          .forEach(due -> jobs.add(new FollowUpJob(due)));
    }
    return jobs;
  }

  @Override
  public void executeJob(AgentContext context, Job job) {
    Transaction tx = context.service(Transaction.class);
    prepare(Transactions.within(tx), List.of(job), context.now()).accept(tx);
  }

  @Override
  public Consumer<Transaction> prepare(Transactions transactions, List<Job> jobs, Instant now) {
    List<Consumer<Transaction>> rest = new ArrayList<>();
    List<OrderHeader> orders = new ArrayList<>();
    for (Job job : jobs) {
      if (job instanceof OrderJob order) {
        orders.add(order.header);
      } else {
        rest.add(followUps.prepare(transactions, ((FollowUpJob) job).followUp));
      }
    }
    if (!orders.isEmpty()) {
      rest.add(archiver.prepare(transactions, orders, now));
    }
    return tx -> rest.forEach(step -> step.accept(tx));
  }

  @Override
  public int getJobWeight(Job job) {
    // A follow-up fills a transaction alone, so that another job's failure cannot make its user
    // exit run twice.
    return job instanceof OrderJob order
        ? 1
            + order.header.lastPosition() / RECORDS_PER_JOB
            + (int) (order.header.bytes() / BYTES_PER_JOB)
        : (int) Criterion.JOBS_PER_TRANSACTION.most();
  }

  @Override
  public String getJobKey(Job job) {
    if (job instanceof OrderJob order) {
      return order.header.key() + " #" + order.header.id();
    }
    FollowUp followUp = ((FollowUpJob) job).followUp;
    return followUp.key()
        + " #"
        + followUp.orderId()
        + " version "
        + followUp.version()
        + " "
        + followUp.task();
  }

  @Override
  public Optional<PendingJobs> getPendingJobs(AgentContext context, Criteria criteria) {
    List<PendingJobs.Count> counts = new ArrayList<>();
    if (enabled) {
      Transaction tx = context.service(Transaction.class);
      counts.addAll(ready(context, criteria).countByRolloutVersion(tx));
      counts.addAll(FollowUpTable.countDueByRolloutVersion(tx, context.now()));
    }
    return Optional.of(PendingJobs.of(counts));
  }

  private static ClosedOrders ready(AgentContext context, Criteria criteria) {
    return new ClosedOrders(
        PartPlan.list(criteria.text(CLOSED_STATUSES)),
        Text.trim(criteria.text(ENTERPRISE_CODE)),
        context.now().minus(Duration.ofDays(criteria.number(RETENTION_DAYS))));
  }
}
