package org.tallyhouse.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;
import org.tallyhouse.inventory.intake.receive.Envelope;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.Errors;
import org.tallyhouse.reprocess.ReprocessError;

/**
 * An integration user of its own in a rig, which sends messages and files and reads the results.
 */
public final class TestSender {
  public final String name = InventoryRig.unique("sender");
  public final Caller caller = new Caller(name, Role.INTEGRATION, Set.of());
  private final InventoryRig rig;

  public TestSender(InventoryRig rig) {
    this.rig = rig;
    String sql =
        "INSERT INTO app_user (name, password_hash, user_role, ship_nodes) VALUES (?, '', 'INTEGRATION', '')";
    rig.database.run(tx -> tx.update(sql, name));
  }

  public void limitTo(String shipNode) {
    rig.database.run(
        tx -> tx.update("UPDATE app_user SET ship_nodes = ? WHERE name = ?", shipNode, name));
  }

  public void send(String... messages) {
    for (String message : messages) {
      rig.senders.receive(
          XmlBody.of(message), false, new Envelope(rig.stamps.next(), true, null, name, null));
    }
  }

  public LoadView upload(String xml) throws IOException {
    byte[] file = xml.getBytes(UTF_8);
    return rig.uploads.upload(caller, "stock.xml", new ByteArrayInputStream(file), file.length);
  }

  public LoadView load(String group) {
    return rig.loads.get(caller, group);
  }

  public LoadView awaitState(String group, LoadState state) {
    return InventoryRig.soon().until(() -> load(group), load -> load.state() == state);
  }

  public List<ReprocessError.View> errorsOf(String group) {
    return InventoryRig.all(
        paging -> rig.errors.list(caller, new Errors.Filter(group, null, null), paging));
  }
}
