package org.tallyhouse.console.pages.integrations;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.subscriptions.SubscriptionView;
import org.tallyhouse.subscriptions.Subscriptions;

/** The list of subscriptions. */
@Named
@RequestScoped
public class SubscriptionsPage extends ConsolePage<Page<SubscriptionView>> {
  @Inject private Subscriptions subscriptions;

  @Override
  protected Page<SubscriptionView> read() {
    return subscriptions.list(caller(), query.search("text"), query.paging());
  }
}
