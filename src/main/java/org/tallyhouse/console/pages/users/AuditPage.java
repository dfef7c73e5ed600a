package org.tallyhouse.console.pages.users;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.platform.paging.Page;

/** The log of who did what. */
@Named
@RequestScoped
public class AuditPage extends ConsolePage<Page<AuditLog.Entry>> {
  @Inject private AuditLog audit;

  @Override
  protected Page<AuditLog.Entry> read() {
    return audit.list(query.filter("user"), query.filter("subject"), query.paging());
  }
}
