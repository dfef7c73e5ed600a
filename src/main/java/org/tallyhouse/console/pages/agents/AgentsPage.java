package org.tallyhouse.console.pages.agents;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.tallyhouse.agents.control.AgentReports;
import org.tallyhouse.agents.control.AgentStatus;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.platform.paging.Page;

/** The status of all agents. */
@Named
@RequestScoped
public class AgentsPage extends ConsolePage<Page<AgentStatus>> {
  @Inject private AgentReports reports;

  @Override
  protected Page<AgentStatus> read() {
    return reports.list(query.search("text"), query.paging());
  }
}
