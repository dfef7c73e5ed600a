package org.tallyhouse.console.pages.integrations;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Permission;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.subscriptions.SubscriptionDetails;
import org.tallyhouse.subscriptions.SubscriptionView;
import org.tallyhouse.subscriptions.Subscriptions;

/** One subscription: how it stands, its controls and its terms. With no id, a new one's form. */
@Named
@RequestScoped
public class SubscriptionPage extends ConsolePage<SubscriptionPage.Model> {
  /** The subscription is null in the form for a new one. */
  public record Model(@Nullable SubscriptionView subscription) {}

  @Inject private Subscriptions subscriptions;

  @Override
  protected Model read() {
    if (query.text("id").isEmpty()) {
      caller().require(Permission.ADMINISTER);
      return new Model(null);
    }
    return new Model(subscriptions.get(caller(), query.number("id")));
  }

  @Override
  protected void prefill(Model shown, Map<String, String> fields) {
    SubscriptionView one = shown.subscription();
    if (one != null) {
      prefillTracked(fields, "name", one.name());
      prefillTracked(fields, "url", one.url());
      prefillTracked(fields, "queue", one.queue());
      prefillTracked(fields, "shipNodes", String.join(", ", one.shipNodes()));
      prefillTracked(fields, "batchSize", one.batchSize());
    }
  }

  public void save() {
    act(
        Permission.ADMINISTER,
        () -> {
          var details =
              new SubscriptionDetails(
                  edited("name"),
                  null,
                  edited("url"),
                  edited("queue"),
                  edited("shipNodes") == null ? null : list("shipNodes"),
                  edited("batchSize"));
          SubscriptionView saved =
              model().subscription() == null
                  ? subscriptions.create(caller(), details)
                  : subscriptions.change(caller(), query.number("id"), details);
          return new FormResult(
              "The subscription has been saved." + secretOf(saved),
              links.one("subscription", Long.toString(saved.id())));
        });
  }

  public void rotateSecret() {
    act(
        Permission.ADMINISTER,
        () ->
            stay(
                "The secret has been rotated."
                    + secretOf(subscriptions.rotateSecret(caller(), query.number("id")))));
  }

  private static String secretOf(SubscriptionView view) {
    return view.secret() == null
        ? ""
        : " Copy its secret now, since it is not shown again: " + view.secret();
  }

  public void remove() {
    act(
        Permission.ADMINISTER,
        () -> {
          subscriptions.remove(caller(), query.number("id"));
          return new FormResult("The subscription has been removed.", "subscriptions");
        });
  }

  public void pause() {
    control(subscriptions::pause, "The subscription has been paused.");
  }

  public void resume() {
    control(subscriptions::resume, "Its backlog is being sent now.");
  }

  public void resend() {
    control(subscriptions::resend, "All stock will be sent again.");
  }

  private void control(BiConsumer<Caller, Long> control, String notice) {
    act(
        Permission.OPERATE,
        () -> {
          control.accept(caller(), query.number("id"));
          return stay(notice);
        });
  }

  public void test() {
    act(
        Permission.OPERATE,
        () -> {
          Subscriptions.TestResult result = subscriptions.test(caller(), query.number("id"));
          if (!result.delivered()) {
            throw Refusal.conflict("The test event was not taken. " + result.failure());
          }
          return stay("The test event was taken.");
        });
  }
}
