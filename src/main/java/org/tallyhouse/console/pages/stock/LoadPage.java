package org.tallyhouse.console.pages.stock;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.tallyhouse.access.Permission;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.decision.LoadDecisions;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.load.difference.Histogram;
import org.tallyhouse.inventory.load.view.LargestDifferences;
import org.tallyhouse.inventory.load.view.LoadContents;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.Csv;
import org.tallyhouse.platform.rest.Requests;
import org.tallyhouse.platform.values.Text;

/** One load: its steps, what it staged, what differs, and the decision on it. */
@Named
@RequestScoped
public class LoadPage extends ConsolePage<LoadPage.Model> {
  /** Only the list of the chosen tab is read. */
  public record Model(
      LoadView load,
      Histogram histogram,
      Page<Difference> differences,
      Page<LoadContents.StagedItem> items) {
    public boolean busy() {
      return (load.state().isOpen() || load.state() == LoadState.SYNCING) && !load.setAside();
    }

    public List<String> bins() {
      return Histogram.BINS;
    }
  }

  @Inject private Loads loads;
  @Inject private LoadContents contents;
  @Inject private LargestDifferences differences;
  @Inject private LoadDecisions decisions;

  @Override
  protected Model read() {
    String id = query.required("id");
    String item = query.search("item");
    boolean staged = query.text("tab").equals("items");
    if (staged) {
      memory.reserve(LoadContents.ITEMS_HEAP_MEGABYTES * MemoryBudget.MEGABYTE);
    }
    return new Model(
        loads.get(caller(), id),
        differences.histogram(caller(), id),
        staged ? Page.empty() : differences.list(caller(), id, item, query.paging()),
        staged ? contents.items(caller(), id, item, query.paging()) : Page.empty());
  }

  @Override
  protected void prefill(Model shown, Map<String, String> fields) {
    fields.put("seen", shown.load().state().name());
    fields.put("assumed", Objects.toString(shown.load().snapshotTime(), ""));
  }

  public void apply() {
    act(
        Permission.OPERATE,
        () -> {
          String when = field("when");
          String asOf = when.equals("assumed") ? field("assumed") : null;
          var timing = new LoadDecisions.Timing(Requests.time("assumed", asOf), when.equals("lag"));
          decisions.apply(caller(), query.required("id"), seen(), timing);
          return stay("The load has been approved.");
        });
  }

  public void resume() {
    act(
        Permission.OPERATE,
        () -> {
          decisions.resume(caller(), query.required("id"));
          return stay("The load has been resumed.");
        });
  }

  public void cancel() {
    act(
        Permission.OPERATE,
        () -> {
          decisions.cancel(caller(), query.required("id"), seen());
          return stay("The load has been cancelled.");
        });
  }

  private LoadState seen() {
    return Refusal.required("seen", field("seen"), text -> Text.oneOf(LoadState.class, text));
  }

  @Override
  protected void download() throws IOException {
    String id = query.text("id");
    offer(
        "differences-" + id + ".csv",
        Csv.TYPE,
        out ->
            LoadContents.DIFFERENCE_COLUMNS
                .csv()
                .write(paging -> contents.differences(caller(), id, paging), out));
  }
}
