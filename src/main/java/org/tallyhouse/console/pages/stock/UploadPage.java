package org.tallyhouse.console.pages.stock;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.Part;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Permission;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.intake.file.Uploads;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.platform.Refusal;

/** Takes a stock file from the browser. */
@Named
@RequestScoped
public class UploadPage extends ConsolePage<String> {
  @Inject private Uploads uploads;
  @Inject private Home home;

  private @Nullable Part file;

  /** The drop folder. */
  @Override
  protected String read() {
    return home.path().resolve("inventory/in").toString();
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
            LoadView load =
                uploads.upload(caller(), file.getSubmittedFileName(), content, file.getSize());
            return new FormResult("The file has been received.", links.one("load", load.groupId()));
          }
        });
  }
}
