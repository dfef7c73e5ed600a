package org.tallyhouse.console.pages.stock;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.Part;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Permission;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.intake.feed.StockFeeds;
import org.tallyhouse.inventory.intake.file.Uploads;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Text;

/** Takes a stock file from the browser. */
@Named
@RequestScoped
public class UploadPage extends ConsolePage<UploadPage.Model> {
  /** The attributes that the form can give in place of the file's own. */
  private static final List<String> ATTRIBUTES =
      List.of("ShipNode", "InventoryOrganizationCode", "ApplyDifferences", "CompleteInventoryFlag");

  /** How many of the latest loads of a file's name are searched for those of this upload. */
  private static final int LATEST = 20;

  public record Model(String dropFolder, List<String> feeds) {}

  @Inject private StockFeeds feeds;
  @Inject private Loads loads;
  @Inject private Uploads uploads;
  @Inject private Home home;

  private @Nullable Part file;

  @Override
  protected Model read() {
    return new Model(
        home.path().resolve("inventory/in").toString(),
        feeds.names().stream().sorted(String.CASE_INSENSITIVE_ORDER).toList());
  }

  @Override
  protected void prefill(Model shown, Map<String, String> fields) {
    fields.put("feed", query.text("feed"));
  }

  public @Nullable Part getFile() {
    return file;
  }

  public void setFile(@Nullable Part file) {
    this.file = file;
  }

  public void upload() {
    act(
        Permission.OPERATE,
        () -> {
          if (file == null || file.getSize() == 0) {
            throw Refusal.invalid("Choose a stock file that is not empty.");
          }
          try (InputStream content = file.getInputStream()) {
            return outcome(uploads.upload(caller(), details(file), content, file.getSize()));
          }
        });
  }

  private Uploads.Details details(Part chosen) {
    Map<String, String> attributes = new TreeMap<>();
    ATTRIBUTES.forEach(name -> attributes.put(name, Text.trim(field(name))));
    attributes.values().removeIf(String::isEmpty);
    String feed = field("feed").isEmpty() ? null : field("feed");
    return new Uploads.Details(chosen.getSubmittedFileName(), feed, attributes, null);
  }

  private FormResult outcome(LoadView first) {
    String fileName = first.fileName();
    if (fileName != null && hasSiblings(first)) {
      return new FormResult(
          "The file has been received, and has a load for each of its ship nodes.",
          links.page("loads", "text", fileName));
    }
    return new FormResult("The file has been received.", links.one("load", first.groupId()));
  }

  /** The loads of one file share its name and the moment of its arrival. */
  private boolean hasSiblings(LoadView first) {
    var ofName = new Loads.Filter(null, null, null, first.fileName(), null);
    return loads.list(caller(), ofName, Paging.of(LATEST, null)).items().stream()
        .anyMatch(other ->
            other.receivedAt().equals(first.receivedAt())
                && !other.groupId().equals(first.groupId()));
  }
}
