package org.tallyhouse.console.pages.users;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.tallyhouse.access.Permission;
import org.tallyhouse.access.users.Users;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.platform.paging.Page;

/** The list of users. */
@Named
@RequestScoped
public class UsersPage extends ConsolePage<Page<Users.View>> {
  @Inject private Users users;

  @Override
  protected Page<Users.View> read() {
    caller().require(Permission.ADMINISTER);
    return users.list(query.filter("text"), query.paging());
  }
}
