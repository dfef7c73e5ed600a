package org.tallyhouse.console.pages.users;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.tallyhouse.access.users.Sessions;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.console.Links;
import org.tallyhouse.platform.values.Text;

/** Logs in and out. */
@Named
@RequestScoped
public class LoginPage extends ConsolePage<String> {
  @Inject private Sessions sessions;

  /** Where to go after the login. */
  @Override
  protected String read() {
    return Links.ownOrHome(query.text("next"));
  }

  public void logIn() {
    actAsAnyone(() -> {
      consoleRequest.setToken(sessions.open(Text.trim(field("name")), field("password")));
      return new FormResult("", model());
    });
  }

  public void logOut() {
    actAsAnyone(() -> {
      sessions.close(consoleRequest.token());
      return new FormResult("You are logged out.", "login");
    });
  }
}
