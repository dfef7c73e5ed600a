package org.tallyhouse.console.pages.errors;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.tallyhouse.access.Permission;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.Errors;
import org.tallyhouse.reprocess.ReprocessError;
import org.tallyhouse.reprocess.Reprocessing;

/** One error: its problems in its XML, its versions, and the editor. */
@Named
@RequestScoped
public class ErrorPage extends ConsolePage<ErrorPage.Model> {
  private static final int POINTED_OUT = 50;
  private static final int MAX_EDITABLE = 3 << 20;

  /** The error as one of its versions has it. */
  public record Model(
      ReprocessError.View error,
      List<ReprocessError.Version> versions,
      long version,
      String xml,
      List<Excerpt> problems) {
    public boolean fitsEditor() {
      return xml.length() <= MAX_EDITABLE;
    }
  }

  @Inject private Errors errors;
  @Inject private Reprocessing reprocessing;

  @Override
  protected Model read() {
    memory.reserve(Errors.MESSAGE_HEAP_MEGABYTES * MemoryBudget.MEGABYTE);
    long id = query.number("id");
    ReprocessError.View error = errors.get(caller(), id);
    long version = query.text("version").isEmpty() ? error.version() : query.number("version");
    String xml = withLineFeeds(errors.message(caller(), id, version).text());
    return new Model(
        error,
        errors.versions(caller(), id).items(),
        version,
        xml,
        error.problems().stream()
            .limit(POINTED_OUT)
            .map(problem -> Excerpt.of(problem, xml))
            .toList());
  }

  private static String withLineFeeds(String text) {
    return text.replaceAll("\\r\\n?", "\n").replace("\uFEFF", "");
  }

  @Override
  protected void prefill(Model shown, Map<String, String> fields) {
    fields.put("xml", shown.xml());
    fields.put("seen", Integer.toString(shown.error().version()));
  }

  /** Saves the editor's text if it is new, and tries the message again. */
  public void reprocess() {
    act(
        Permission.OPERATE,
        () -> {
          ReprocessError.View error = model().error();
          if (!field("seen").equals(Integer.toString(error.version()))) {
            getForm().put("seen", Integer.toString(error.version()));
            throw Refusal.conflict(
                "Version "
                    + error.version()
                    + " has been saved in the meantime. Send again to save yours over it.");
          }
          String xml = withLineFeeds(field("xml"));
          if (!xml.equals(model().xml()) || model().version() != error.version()) {
            reprocessing.edit(caller(), error.id(), XmlBody.of(xml));
          }
          return outcome(reprocessing.reprocess(caller(), error.id()));
        });
  }

  public void ignore() {
    act(Permission.OPERATE, () -> outcome(reprocessing.ignore(caller(), model().error().id())));
  }

  private FormResult outcome(ReprocessError.View error) {
    String here = links.one("error", Long.toString(error.id()));
    if (error.state() == ReprocessError.State.OPEN) {
      return new FormResult("The message was tried again, and still has problems.", here);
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
