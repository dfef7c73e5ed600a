package org.tallyhouse.console.pages.errors;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Permission;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.Errors;
import org.tallyhouse.reprocess.ReprocessError;
import org.tallyhouse.reprocess.Reprocessing;
import org.tallyhouse.reprocess.RowSheet;

/** One error: its problems in its XML or its rows, its versions, and the editor. */
@Named
@RequestScoped
public class ErrorPage extends ConsolePage<ErrorPage.Model> {
  private static final int POINTED_OUT = 50;
  private static final int MAX_EDITABLE = 3 << 20;

  /** Parsed rows take many times the heap of their text, so a longer one is not parsed. */
  private static final int MAX_GRID_TEXT = 600_000;

  /**
   * The error as one of its versions has it.
   *
   * @param xml its text, which is CSV if it holds rows of a table
   * @param sheet those rows, unless they are too long or cannot be parsed
   */
  public record Model(
      ReprocessError.View error,
      List<ReprocessError.Version> versions,
      long version,
      String xml,
      boolean rows,
      @Nullable RowSheet sheet,
      List<Excerpt> problems) {
    public boolean fitsEditor() {
      return xml.length() <= MAX_EDITABLE;
    }
  }

  @Inject private Errors errors;
  @Inject private Reprocessing reprocessing;

  private @Nullable RowGrid grid;

  @Override
  protected Model read() {
    memory.reserve(Errors.MESSAGE_HEAP_MEGABYTES * MemoryBudget.MEGABYTE);
    long id = query.number("id");
    ReprocessError.View error = errors.get(caller(), id);
    long version = query.text("version").isEmpty() ? error.version() : query.number("version");
    String xml = withLineFeeds(errors.message(caller(), id, version).text());
    boolean isRows = RowSheet.separatorOf(xml).isPresent();
    return new Model(
        error,
        errors.versions(caller(), id).items(),
        version,
        xml,
        isRows,
        xml.length() > MAX_GRID_TEXT ? null : RowSheet.read(xml).orElse(null),
        error.problems().stream()
            .limit(POINTED_OUT)
            .map(problem -> isRows ? Excerpt.ofRow(problem, xml) : Excerpt.of(problem, xml))
            .toList());
  }

  private static String withLineFeeds(String text) {
    return text.replaceAll("\\r\\n?", "\n").replace("\uFEFF", "");
  }

  @Override
  protected void prefill(Model shown, Map<String, String> fields) {
    fields.put("xml", shown.xml());
    fields.put("seen", Integer.toString(shown.error().version()));
    if (query.text("view").isEmpty() && !isPosted("xml")) {
      grid =
          Optional.ofNullable(shown.sheet())
              .flatMap(sheet -> RowGrid.of(sheet, shown.error().problems()))
              .orElse(null);
    }
  }

  /** The rows as a grid, or null if the page has the text editor. */
  public @Nullable RowGrid getGrid() {
    return grid;
  }

  /** Saves what the editor holds if that is new, and tries it again. */
  public void reprocess() {
    act(
        Permission.OPERATE,
        () -> {
          ReprocessError.View error = model().error();
          String xml = isPosted("grid") ? takeGrid() : withLineFeeds(field("xml"));
          if (!field("seen").equals(Integer.toString(error.version()))) {
            getForm().put("seen", Integer.toString(error.version()));
            throw Refusal.conflict(
                "Version "
                    + error.version()
                    + " has been saved in the meantime. Send again to save yours over it.");
          }
          if (!xml.equals(model().xml()) || model().version() != error.version()) {
            reprocessing.edit(caller(), error.id(), XmlBody.of(xml));
          }
          return outcome(reprocessing.reprocess(caller(), error.id()));
        });
  }

  /** Reads the grid's fields as the text of their rows, and keeps them in case saving fails. */
  private String takeGrid() {
    RowSheet before = model().sheet();
    if (before == null) {
      throw Refusal.conflict("The rows have been changed in the meantime, and are shown anew.");
    }
    List<List<String>> rows = new ArrayList<>();
    for (int row = 0; isPosted("line-" + row); row++) {
      List<String> cells = new ArrayList<>(List.of(posted("line-" + row)));
      for (int column = 0; isPosted("cell-" + row + "-" + column); column++) {
        cells.add(posted("cell-" + row + "-" + column));
      }
      if (!isPosted("remove-" + row)) {
        rows.add(cells);
      }
    }
    RowSheet mended = RowGrid.mended(before, rows);
    grid = RowGrid.of(mended, model().error().problems()).orElse(null);
    getForm().put("xml", mended.text());
    return mended.equals(before) ? model().xml() : mended.text();
  }

  public void ignore() {
    act(Permission.OPERATE, () -> outcome(reprocessing.ignore(caller(), model().error().id())));
  }

  private FormResult outcome(ReprocessError.View error) {
    String here = links.one("error", Long.toString(error.id()));
    if (error.state() == ReprocessError.State.OPEN) {
      return new FormResult(
          model().rows()
              ? "The rows were tried again, and still have problems."
              : "The message was tried again, and still has problems.",
          here);
    }
    return new FormResult(
        "Error " + error.id() + " is " + error.state().name().toLowerCase(Locale.ROOT) + ".",
        error.groupId() == null ? here : links.one("load", error.groupId()));
  }

  @Override
  protected void download() throws IOException {
    // Send the original bytes, because the XML may declare the encoding that they are in.
    XmlBody message = errors.message(caller(), model().error().id(), model().version());
    offer("error-" + query.text("id") + ".txt", "text/plain", out -> out.write(message.bytes()));
  }
}
