package org.tallyhouse.console.pages.agents;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Permission;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.agents.control.AgentControls;
import org.tallyhouse.agents.control.AgentReports;
import org.tallyhouse.agents.control.AgentStatus;
import org.tallyhouse.agents.control.CriteriaEditor;
import org.tallyhouse.agents.history.AgentRun;
import org.tallyhouse.agents.history.FailedJob;
import org.tallyhouse.agents.history.FailureFilter;
import org.tallyhouse.agents.history.RunState;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.console.Formats;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Page;

/** One agent: its controls, runs, failed jobs and criteria. */
@Named
@RequestScoped
public class AgentPage extends ConsolePage<AgentPage.Model> {
  /** Only what the chosen tab shows is read. */
  public record Model(
      AgentStatus status,
      Page<AgentRun.View> runs,
      Page<FailedJob> failures,
      Map<String, String> criteria) {
    public List<String> criterionNames() {
      return List.copyOf(criteria.keySet());
    }

    public List<RunState> runStates() {
      return List.of(RunState.values());
    }
  }

  @Inject private AgentReports reports;
  @Inject private AgentControls controls;
  @Inject private CriteriaEditor editor;
  @Inject private Formats formats;

  @Override
  protected Model read() {
    String tab = query.text("tab");
    return new Model(
        reports.status(id()),
        tab.isEmpty()
            ? reports.runs(id(), query.choice("state", RunState.class), query.paging())
            : Page.empty(),
        tab.equals("failures")
            ? reports.failures(id(), failureFilter(), query.paging())
            : Page.empty(),
        tab.equals("criteria") ? editor.values(id(), version()) : Map.of());
  }

  private String id() {
    return query.required("id");
  }

  private FailureFilter failureFilter() {
    return new FailureFilter(query.filter("job"), query.filter("text"));
  }

  private @Nullable Long version() {
    return Refusal.parameter("The rollout version", query.filter("version"), RolloutVersion::parse);
  }

  @Override
  protected void prefill(Model shown, Map<String, String> fields) {
    shown.criteria().forEach((name, value) -> prefillTracked(fields, name, value));
  }

  public void trigger() {
    control(controls::trigger, "A run has been asked for.");
  }

  public void pause() {
    control(controls::pause, "The agent has been paused.");
  }

  public void resume() {
    control(controls::resume, "The agent has been resumed.");
  }

  private void control(BiConsumer<Caller, String> control, String notice) {
    act(
        Permission.OPERATE,
        () -> {
          control.accept(caller(), id());
          return stay(notice);
        });
  }

  public void retry() {
    act(
        Permission.OPERATE,
        () ->
            stay(
                formats.count(controls.retry(caller(), id(), failureFilter()), "job")
                    + " will be tried again."));
  }

  /** Saves only the criteria that the user changed, so that the others keep their defaults. */
  public void saveCriteria() {
    act(
        Permission.OPERATE,
        () -> {
          Map<String, @Nullable String> changes = new HashMap<>();
          for (String name : model().criterionNames()) {
            String value = edited(name);
            if (value != null) {
              changes.put(name, value.isBlank() ? null : value);
            }
          }
          editor.change(caller(), id(), version(), changes);
          return stay(formats.count(changes.size(), "value") + " saved.");
        });
  }
}
