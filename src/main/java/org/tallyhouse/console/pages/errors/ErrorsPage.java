package org.tallyhouse.console.pages.errors;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Permission;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.console.Formats;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.reprocess.Errors;
import org.tallyhouse.reprocess.ReprocessError;
import org.tallyhouse.reprocess.Reprocessing;

/** Errors by cause and one by one, and what can be done about all that match. */
@Named
@RequestScoped
public class ErrorsPage extends ConsolePage<ErrorsPage.Model> {
  public record Model(
      List<Errors.Group> causes, Errors.Matches open, Page<ReprocessError.View> errors) {}

  @Inject private Errors errors;
  @Inject private Reprocessing reprocessing;
  @Inject private Formats formats;

  @Override
  protected Model read() {
    Errors.Filter filter = filter(null);
    return new Model(
        query.isFiltered() ? List.of() : errors.openByCause(20),
        filter.state() == ReprocessError.State.OPEN
            ? errors.openMatches(caller(), filter)
            : new Errors.Matches(0, 0),
        errors.list(caller(), filter, query.paging()));
  }

  private Errors.Filter filter(@Nullable Long upTo) {
    return new Errors.Filter(
        query.filter("load"),
        requireNonNullElse(
            query.choice("state", ReprocessError.State.class), ReprocessError.State.OPEN),
        query.filter("text"),
        query.filter("cause"),
        upTo);
  }

  @Override
  protected void prefill(Model shown, Map<String, String> fields) {
    fields.put("upTo", Long.toString(shown.open().upTo()));
  }

  public void reprocess() {
    act(Permission.OPERATE, () -> report(reprocessing.reprocessAll(caller(), seen())));
  }

  public void ignore() {
    act(Permission.OPERATE, () -> report(reprocessing.ignoreAll(caller(), seen())));
  }

  private Errors.Filter seen() {
    return filter(
        Refusal.required("upTo", field("upTo"), text -> Numbers.whole(text, 0, Long.MAX_VALUE)));
  }

  private FormResult report(Reprocessing.Tally tally) {
    return stay(
        "Of %s, %d fixed, %d ignored and %d still open."
            .formatted(
                formats.count(tally.matched(), "error"),
                tally.fixed(),
                tally.ignored(),
                tally.open()));
  }
}
