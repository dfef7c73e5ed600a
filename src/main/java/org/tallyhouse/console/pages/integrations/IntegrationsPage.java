package org.tallyhouse.console.pages.integrations;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.tallyhouse.access.integrations.ExternalSystem;
import org.tallyhouse.access.integrations.ExternalSystems;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.platform.paging.Page;

/** The list of integrations. */
@Named
@RequestScoped
public class IntegrationsPage extends ConsolePage<Page<ExternalSystem>> {
  @Inject private ExternalSystems systems;

  @Override
  protected Page<ExternalSystem> read() {
    return systems.list(query.filter("text"), query.paging());
  }
}
