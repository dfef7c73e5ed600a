package org.tallyhouse.console.pages.stock;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Map;
import org.tallyhouse.access.Permission;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.inventory.stock.node.NodeSettings;

/** One ship node's settings. */
@Named
@RequestScoped
public class NodePage extends ConsolePage<NodeSettings.Values> {
  @Inject private NodeSettings nodes;

  @Override
  protected NodeSettings.Values read() {
    return nodes.get(query.required("id"));
  }

  @Override
  protected void prefill(NodeSettings.Values node, Map<String, String> fields) {
    fields.put("countLag", requireNonNullElse(node.countLag(), ""));
    fields.put("zone", requireNonNullElse(node.zone(), ""));
    fields.put("organizations", requireNonNullElse(node.inventoryOrganizationCodes(), ""));
    fields.put("supplyTypes", requireNonNullElse(node.supplyTypes(), ""));
    fields.put("usualClass", requireNonNullElse(node.usualProductClass(), ""));
  }

  public void save() {
    act(
        Permission.OPERATE,
        () -> {
          nodes.change(
              caller(),
              query.required("id"),
              new NodeSettings.Values(
                  null,
                  field("countLag"),
                  field("zone"),
                  field("organizations"),
                  field("supplyTypes"),
                  field("usualClass")));
          return stay("The settings have been saved.");
        });
  }
}
