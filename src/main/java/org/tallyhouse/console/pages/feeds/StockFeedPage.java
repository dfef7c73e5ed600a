package org.tallyhouse.console.pages.feeds;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Permission;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.intake.feed.FeedSamples;
import org.tallyhouse.inventory.intake.feed.StockFeed;
import org.tallyhouse.inventory.intake.feed.StockFeeds;
import org.tallyhouse.inventory.intake.table.Headings;
import org.tallyhouse.inventory.intake.table.TablePreview;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.values.Text;

/**
 * One feed's settings, and a sample as they would read it. With no id, a new feed's form. Until
 * they are saved, the settings and the sample's id live only in the form.
 */
@Named
@RequestScoped
public class StockFeedPage extends ConsolePage<StockFeed> {
  private static final TablePreview NO_PREVIEW = new TablePreview(List.of(), null, List.of());
  private static final long PREVIEW_HEAP = 24 * MemoryBudget.MEGABYTE;
  private static final String SAMPLE = "sample";
  private static final String SAMPLE_NAME = "sampleName";

  @Inject private StockFeeds feeds;
  @Inject private FeedSamples samples;
  @Inject private Home home;

  private @Nullable Part file;

  /** The stored settings with the form's edits. */
  private FeedFields draft = new FeedFields();

  /** Whether the draft is one that could be saved, and so one that a sample can be read by. */
  private boolean isValid = true;

  private final List<String> postedHeadings = new ArrayList<>();
  private TablePreview preview = NO_PREVIEW;
  private List<ColumnChoice> columns = List.of();

  @Override
  protected StockFeed read() {
    if (isUnsaved()) {
      caller().require(Permission.OPERATE);
      return StockFeed.EMPTY;
    }
    return feeds.get(query.required("id"));
  }

  public boolean isUnsaved() {
    return query.text("id").isEmpty();
  }

  @Override
  protected void prefill(StockFeed feed, Map<String, String> fields) {
    draft = FeedFields.of(feed);
    FeedFields.SETTINGS.forEach(name -> prefillTracked(fields, name, draft.get(name)));
    List.of("name", SAMPLE, SAMPLE_NAME).forEach(name -> fields.put(name, query.text(name)));
  }

  public void showPreview() {
    actInPlace(
        Permission.OPERATE,
        () -> {
          refuse(takeForm());
          if (field(SAMPLE).isEmpty()) {
            throw Refusal.invalid("Choose a sample to preview.");
          }
        });
  }

  public void save() {
    act(
        Permission.OPERATE,
        () -> {
          List<String> conflicts = takeForm();
          String name =
              Refusal.required(
                  "The name", isUnsaved() ? field("name") : query.text("id"), StockFeed::parseName);
          boolean isTaken = isUnsaved() && feeds.names().contains(name);
          // A form that is sent a second time finds its work done.
          if (!model().with(name, change()).equals(isTaken ? feeds.get(name) : model())) {
            if (isTaken) {
              throw Refusal.conflict(
                  "There is a feed %s already. Choose another name, or change that feed."
                      .formatted(name));
            }
            refuse(conflicts);
            feeds.put(caller(), name, change());
          }
          Map<String, String> address = new LinkedHashMap<>(Map.of("id", name));
          List.of(SAMPLE, SAMPLE_NAME).forEach(key -> address.put(key, field(key)));
          return new FormResult("The feed has been saved.", links.page("feed", address));
        });
  }

  public void delete() {
    act(
        Permission.OPERATE,
        () -> {
          feeds.delete(caller(), query.required("id"));
          return new FormResult("The feed has been deleted.", "feeds");
        });
  }

  /**
   * Lays the form's edits over the feed as it is stored now, and keeps a sample that came with
   * them. Returns the edits that collide with someone else's.
   */
  private List<String> takeForm() throws IOException {
    FeedFields shown = new FeedFields();
    FeedFields typed = new FeedFields();
    for (String name : FeedFields.SETTINGS) {
      shown.put(name, shown(name));
      typed.put(name, field(name));
    }
    takeColumns(shown, typed);
    FeedFields stored = FeedFields.of(model());
    draft = stored.edited(shown, typed);
    for (String name : FeedFields.SETTINGS) {
      prefillTracked(getForm(), name, stored.get(name));
      getForm().put(name, draft.get(name));
    }
    List<String> conflicts = stored.conflicts(shown, typed);
    try {
      keepSample();
      drafted();
    } catch (Refusal e) {
      isValid = false;
      // The form now takes the stored values as shown, so a collision is told now or never.
      refuse(conflicts);
      throw e;
    }
    return conflicts;
  }

  private void takeColumns(FeedFields shown, FeedFields typed) {
    for (int row = 0; isPosted("heading-" + row); row++) {
      String heading = Text.trim(posted("heading-" + row));
      String option = posted("column-" + row);
      if (!heading.isEmpty()) {
        postedHeadings.add(heading);
        if (isPosted("stored-" + row)) {
          shown.putColumn(heading, posted("stored-" + row));
        }
        typed.putColumn(heading, ColumnChoice.targetOf(heading, option, posted("node-" + row)));
      }
    }
  }

  private void keepSample() throws IOException {
    String fileName = file == null ? "" : requireNonNullElse(file.getSubmittedFileName(), "");
    if (!fileName.isEmpty()) {
      try (InputStream content = requireNonNull(file).getInputStream()) {
        FeedSamples.Sample sample = samples.keep(fileName, content);
        getForm().putAll(Map.of(SAMPLE, sample.id(), SAMPLE_NAME, sample.fileName()));
      }
    }
  }

  private static void refuse(List<String> conflicts) {
    if (!conflicts.isEmpty()) {
      throw Refusal.conflict(
          "The feed has been changed in the meantime: %s. Save again to put yours over it."
              .formatted(String.join(", ", conflicts)));
    }
  }

  private StockFeed change() {
    return draft.changeFrom(FeedFields.of(model()));
  }

  /** The feed as it would be saved. It refuses settings that are wrong. */
  private StockFeed drafted() {
    return model().with(requireNonNullElse(model().name(), "new"), change());
  }

  @Override
  protected void completeModel() {
    try {
      if (isValid && !field(SAMPLE).isEmpty()) {
        memory.reserve(PREVIEW_HEAP);
        preview =
            samples.preview(new FeedSamples.Sample(field(SAMPLE), field(SAMPLE_NAME)), drafted());
      }
    } finally {
      columns =
          ColumnChoice.of(
              preview,
              isValid ? List.of() : postedHeadings,
              draft.columns(),
              FeedFields.of(model()).columns());
    }
  }

  public TablePreview getPreview() {
    return preview;
  }

  public List<ColumnChoice> getColumns() {
    return columns;
  }

  /** What a column can hold, apart from the usual attributes that head its drop-down. */
  public List<String> getFurtherAttributes() {
    return Headings.ATTRIBUTES.stream()
        .filter(name -> !List.of(Headings.ITEM, Headings.QUANTITY, "ShipNode").contains(name))
        .toList();
  }

  public List<String> getFurtherDefaults() {
    return FeedFields.FURTHER_DEFAULTS;
  }

  /** The further defaults that have a value, as a comma list. */
  public String getFurtherDefaultsInUse() {
    return String.join(
        ", ",
        getFurtherDefaults().stream().filter(name -> !field("default " + name).isEmpty()).toList());
  }

  public int getMaxSampleMegabytes() {
    return FeedSamples.MAX_MEGABYTES;
  }

  public String getFolder() {
    return home.path().resolve(StockFeeds.folderOf(query.text("id"))).toString();
  }

  public @Nullable Part getFile() {
    return file;
  }

  public void setFile(@Nullable Part file) {
    this.file = file;
  }
}
