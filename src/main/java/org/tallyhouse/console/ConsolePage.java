package org.tallyhouse.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.annotation.PostConstruct;
import jakarta.faces.context.ExternalContext;
import jakarta.faces.context.FacesContext;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Permission;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.memory.RequestMemory;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.transfer.Transfers;
import org.tallyhouse.platform.values.Text;

/**
 * What all pages share. A page reads its model from its address alone and keeps nothing between
 * requests, so any server can answer any of them.
 *
 * @param <M> what the page shows
 */
public abstract class ConsolePage<M> {
  /** The result of a form: a notice for the user, and the address of the page to show next. */
  public record FormResult(String notice, String address) {}

  /** What a form does. */
  @FunctionalInterface
  protected interface FormAction {
    FormResult run() throws IOException;
  }

  /** What a form does that stores nothing, and leads to no other page. */
  @FunctionalInterface
  protected interface FormStep {
    void run() throws IOException;
  }

  /** What a download holds. */
  @FunctionalInterface
  protected interface Content {
    void write(OutputStream out) throws IOException;
  }

  private static final String SHOWN = "shown ";

  @Inject protected ConsoleRequest consoleRequest;
  @Inject protected Query query;
  @Inject protected Links links;
  @Inject protected RequestMemory memory;
  @Inject private Transfers transfers;

  private final Map<String, String> form = new HashMap<>();
  private @Nullable M model;
  private boolean hasActed;

  protected abstract M read();

  /** Gives the form's fields their first values. */
  protected void prefill(M shown, Map<String, String> fields) {}

  /** Reads what depends on the form as well as on the address, just before the page is shown. */
  protected void completeModel() {}

  @PostConstruct
  void open() {
    try {
      if (consoleRequest.isLoggedIn()) {
        // A download reads larger pages than the console shows.
        boolean isDownload = !query.text("download").isEmpty();
        memory.reserve(Paging.heapFor(isDownload ? 2 * Paging.MAX_LIMIT : Query.ROWS));
      }
      M shown = read();
      prefill(shown, form);
      model = shown;
    } catch (RuntimeException e) {
      consoleRequest.fail(e);
    }
  }

  /** The model, or null if reading it failed. The request then has the reason as a problem. */
  public @Nullable M getModel() {
    return model;
  }

  /** The model, for use in a form's action. It is never null there, since the form needs it. */
  protected M model() {
    return requireNonNull(model);
  }

  /** The form's fields, as typed. */
  public Map<String, String> getForm() {
    return form;
  }

  protected String field(String name) {
    return requireNonNullElse(form.get(name), "");
  }

  /** Fills a field, and the hidden one by which {@link #edited} tells whether it was changed. */
  protected static void prefillTracked(
      Map<String, String> fields, String name, @Nullable Object value) {
    fields.put(name, Objects.toString(value, ""));
    fields.put(SHOWN + name, Objects.toString(value, ""));
  }

  /**
   * A tracked field's text, or null if the user left it as it was shown. An old form then does not
   * undo what others have changed since.
   */
  protected @Nullable String edited(String name) {
    return field(name).equals(shown(name)) ? null : field(name);
  }

  /** The text that a tracked field had when its page was shown. */
  protected String shown(String name) {
    return field(SHOWN + name);
  }

  /**
   * A plain HTML field of the posted form, or the empty text. Faces knows only the fields that the
   * address alone leads to, so a page reads those here whose number depends on the form.
   */
  protected static String posted(String name) {
    return requireNonNullElse(parameters().get(name), "").replace("\r\n", "\n");
  }

  protected static boolean isPosted(String name) {
    return parameters().containsKey(name);
  }

  private static Map<String, String> parameters() {
    return FacesContext.getCurrentInstance().getExternalContext().getRequestParameterMap();
  }

  /** The entries of a field that is a comma list. */
  protected List<String> list(String name) {
    return Stream.of(field(name).split(","))
        .map(Text::trim)
        .filter(entry -> !entry.isEmpty())
        .toList();
  }

  protected Caller caller() {
    return consoleRequest.getCaller();
  }

  protected FormResult stay(String notice) {
    return new FormResult(notice, consoleRequest.getAddress());
  }

  /**
   * Runs a form's action if the user is allowed to. On failure the form is shown with the reason.
   */
  protected void act(Permission needed, FormAction action) {
    actAsAnyone(() -> {
      caller().require(needed);
      return action.run();
    });
  }

  protected void actAsAnyone(FormAction action) {
    attempt(() -> {
      FormResult result = action.run();
      consoleRequest.goTo(result.address(), result.notice());
    });
  }

  /** Runs a step if the user is allowed to, and shows the form again as it then stands. */
  protected void actInPlace(Permission needed, FormStep step) {
    hasActed = true;
    attempt(() -> {
      caller().require(needed);
      step.run();
    });
  }

  private void attempt(FormStep step) {
    try {
      step.run();
    } catch (IOException e) {
      consoleRequest.fail(new UncheckedIOException(e));
    } catch (RuntimeException e) {
      consoleRequest.fail(e);
    }
  }

  /** Answers with a file instead of the page. */
  protected void offer(String fileName, String type, Content content) throws IOException {
    FacesContext faces = FacesContext.getCurrentInstance();
    ExternalContext reply = faces.getExternalContext();
    reply.setResponseContentType(type + ";charset=UTF-8");
    reply.setResponseHeader(
        "Content-Disposition",
        "attachment; filename=\"" + fileName.replaceAll("[^\\w.-]", "_") + "\"");
    content.write(transfers.to(reply.getResponseOutputStream()));
    faces.responseComplete();
  }

  /** A page that has a download overrides this to call {@link #offer}. */
  protected void download() throws IOException {}

  public void beforeRendering() throws IOException {
    if (model != null && !query.text("download").isEmpty()) {
      download();
    }
    // A successful action redirects, and a failed one reports a problem. If neither happened, the
    // form named a button that the page no longer shows.
    if (FacesContext.getCurrentInstance().isPostback()
        && !hasActed
        && consoleRequest.getProblems().isEmpty()) {
      consoleRequest.fail(
          Refusal.conflict("Nothing was done, because this has changed in the meantime."));
    }
    if (model != null) {
      attempt(this::completeModel);
    }
  }
}
