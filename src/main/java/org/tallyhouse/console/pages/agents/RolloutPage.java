package org.tallyhouse.console.pages.agents;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import org.tallyhouse.agents.control.AgentReports;
import org.tallyhouse.agents.rollout.Rollout;
import org.tallyhouse.console.ConsolePage;

/** The rollout versions, and the locks that are held. */
@Named
@RequestScoped
public class RolloutPage extends ConsolePage<RolloutPage.Model> {
  public record Model(List<Rollout.Version> versions, List<AgentReports.Lock> locks) {}

  @Inject private Rollout rollout;
  @Inject private AgentReports reports;

  @Override
  protected Model read() {
    return new Model(rollout.versions().items(), reports.locks().items());
  }
}
