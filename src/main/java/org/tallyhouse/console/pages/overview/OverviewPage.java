package org.tallyhouse.console.pages.overview;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tallyhouse.agents.control.AgentReports;
import org.tallyhouse.agents.control.AgentStatus;
import org.tallyhouse.agents.history.AgentRun;
import org.tallyhouse.agents.rollout.Rollout;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.console.Formats;
import org.tallyhouse.console.pages.feeds.StrayFolder;
import org.tallyhouse.inventory.intake.file.StrayFiles;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.Cadence;
import org.tallyhouse.inventory.load.view.LoadTrends;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.reprocess.Errors;
import org.tallyhouse.subscriptions.SubscriptionView;
import org.tallyhouse.subscriptions.Subscriptions;

/** What needs an operator's attention, followed by the figures of the last two weeks. */
@Named
@RequestScoped
public class OverviewPage extends ConsolePage<OverviewPage.Model> {
  /** How many concerns of one kind are listed. One more line links to the rest. */
  private static final int NAMED = 5;

  private static final Paging ALL = Paging.of(Paging.MAX_LIMIT, null);

  /** One thing that needs an operator's attention. */
  public record Concern(String state, String title, String detail, String address) {}

  public record Model(List<Concern> concerns, List<LoadTrends.Day> days, List<LoadView> latest) {}

  @Inject private Loads loads;
  @Inject private LoadTrends trends;
  @Inject private Errors errors;
  @Inject private AgentReports agents;
  @Inject private Rollout rollout;
  @Inject private Subscriptions subscriptions;
  @Inject private StrayFiles strays;
  @Inject private Formats formats;

  @Override
  protected Model read() {
    List<Concern> concerns = new ArrayList<>();
    add(concerns, loadsIn(LoadState.HELD), "loads?state=HELD", this::load);
    List<LoadView> waiting = loadsIn(LoadState.WAITING).toList();
    add(concerns, waiting.stream(), "loads?state=WAITING", this::load);
    add(concerns, trends.unresolvedFailures().stream(), "loads?state=FAILED", this::load);
    add(
        concerns,
        loadsIn(LoadState.RECEIVING).filter(LoadView::overdue),
        "loads?state=RECEIVING",
        this::load);
    add(
        concerns,
        loadsIn(LoadState.SYNCING).filter(load -> load.reason() != null),
        "loads?state=SYNCING",
        this::load);
    add(concerns, loadsIn(LoadState.REPORTED), "loads?state=REPORTED", this::load);
    // A parked EOF is left out if its load is already listed above as waiting for it.
    add(
        concerns,
        errors.openByCause(ALL.limit()).stream()
            .filter(group ->
                !group.newest().messageType().equals("EOF")
                    || waiting.stream()
                        .noneMatch(load -> load.groupId().equals(group.newest().groupId()))),
        "errors",
        this::cause);
    add(
        concerns,
        agents.list("", ALL).items().stream().filter(AgentStatus::needsAttention),
        "agents",
        this::agent);
    add(
        concerns,
        rollout.versions().items().stream().filter(version -> version.strandedJobs() > 0),
        "rollout",
        this::stranded);
    add(concerns, subscriptions.failing(caller()).stream(), "subscriptions", this::subscription);
    add(concerns, strays.list().stream().map(StrayFolder::new), "feeds", this::stray);
    add(concerns, trends.lateNodes().stream(), "nodes", this::late);
    Loads.Filter any = new Loads.Filter(null, null, null, null, null);
    return new Model(
        concerns, trends.byDay(), loads.list(caller(), any, Paging.of(6, null)).items());
  }

  private Stream<LoadView> loadsIn(LoadState state) {
    return loads
        .list(caller(), new Loads.Filter(null, null, state, null, null), ALL)
        .items()
        .stream();
  }

  private <T> void add(
      List<Concern> concerns, Stream<T> found, String list, Function<T, Concern> describe) {
    List<T> all = found.toList();
    all.stream().limit(NAMED).map(describe).forEach(concerns::add);
    if (all.size() > NAMED) {
      String more =
          (all.size() == ALL.limit() ? "At least " : "") + formats.number(all.size() - NAMED);
      concerns.add(
          new Concern(describe.apply(all.get(NAMED)).state(), more + " more like these", "", list));
    }
  }

  private Concern load(LoadView load) {
    return new Concern(
        load.overdue() ? "Overdue" : load.state().name(),
        requireNonNullElse(load.shipNode(), "No ship node")
            + " · "
            + requireNonNullElse(load.fileName(), load.groupId()),
        requireNonNullElse(
            load.reason(),
            "It found "
                + formats.count(load.differences(), "difference")
                + ", and is applied only if you say so."),
        links.one("load", load.groupId()));
  }

  private Concern cause(Errors.Group group) {
    return new Concern(
        "Open",
        formats.count(group.errors(), "error") + " to fix or ignore",
        group.newest().problems().stream().map(Problem::cause).findFirst().orElse(""),
        group.errors() == 1
            ? links.one("error", Long.toString(group.newest().id()))
            : links.page("errors", "cause", group.newest().cause()));
  }

  private Concern agent(AgentStatus agent) {
    String cause = Optional.ofNullable(agent.lastRun()).map(AgentRun.View::reason).orElse("");
    String jobs =
        agent.failedJobs() == 0 ? "" : formats.count(agent.failedJobs(), "job") + " failed. ";
    return new Concern(
        "Failing", "Agent " + agent.id(), jobs + cause, links.one("agent", agent.id()));
  }

  private Concern stranded(Rollout.Version version) {
    return new Concern(
        "Stranded",
        formats.count(version.strandedJobs(), "job") + " that no server takes",
        String.join(" ", version.reasons()),
        "rollout");
  }

  private Concern subscription(SubscriptionView one) {
    return new Concern(
        "Failing",
        "Subscription "
            + one.name()
            + " has a backlog of "
            + formats.count(one.backlog(), "change"),
        requireNonNullElse(one.failure(), ""),
        links.one("subscription", Long.toString(one.id())));
  }

  private Concern stray(StrayFolder folder) {
    return new Concern(
        "Stray",
        folder.title(),
        folder.advice(),
        folder.address(links, consoleRequest.isOperator()));
  }

  private Concern late(Cadence node) {
    return new Concern(
        "Late",
        node.shipNode() + " has sent no count for " + formats.since(node.lastCount()),
        "It is usually counted every " + formats.duration(node.usualGap()) + ".",
        links.page("loads", "node", node.shipNode()));
  }
}
