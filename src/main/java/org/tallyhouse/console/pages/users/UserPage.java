package org.tallyhouse.console.pages.users;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import org.tallyhouse.access.Permission;
import org.tallyhouse.access.Role;
import org.tallyhouse.access.users.Users;
import org.tallyhouse.console.ConsolePage;

/** One user's role and password; with no id, the form for a new user. */
@Named
@RequestScoped
public class UserPage extends ConsolePage<Users.View> {
  @Inject private Users users;

  @Override
  protected Users.View read() {
    caller().require(Permission.ADMINISTER);
    return query.text("id").isEmpty()
        ? new Users.View("", Role.VIEWER.label(), List.of())
        : users.get(query.text("id"));
  }

  @Override
  protected void prefill(Users.View user, Map<String, String> fields) {
    fields.put("role", user.role());
    fields.put("shipNodes", String.join(", ", user.shipNodes()));
  }

  public void save() {
    act(
        Permission.ADMINISTER,
        () -> {
          String password = field("password").isEmpty() ? null : field("password");
          // A ship node's name may contain a comma, so the list is parsed only if it was edited.
          boolean sameNodes = field("shipNodes").equals(String.join(", ", model().shipNodes()));
          var details =
              new Users.Details(
                  field("name"), password, field("role"), sameNodes ? null : list("shipNodes"));
          Users.View saved =
              model().name().isEmpty()
                  ? users.create(caller(), details)
                  : users.change(caller(), model().name(), details);
          return new FormResult("The user " + saved.name() + " has been saved.", "users");
        });
  }

  public void remove() {
    act(
        Permission.ADMINISTER,
        () -> {
          users.remove(caller(), model().name());
          return new FormResult("The user " + model().name() + " has been removed.", "users");
        });
  }
}
