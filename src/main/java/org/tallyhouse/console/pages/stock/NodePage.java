package org.tallyhouse.console.pages.stock;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Map;
import org.tallyhouse.access.Permission;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.inventory.nodes.NodeSettings;

/** One ship node's settings, and its retirement. */
@Named
@RequestScoped
public class NodePage extends ConsolePage<NodeSettings.View> {
  @Inject private NodeSettings nodes;

  @Override
  protected NodeSettings.View read() {
    return nodes.get(query.required("id"));
  }

  @Override
  protected void prefill(NodeSettings.View node, Map<String, String> fields) {
    prefillTracked(fields, "countLag", node.countLag());
    prefillTracked(fields, "zone", node.zone());
    prefillTracked(fields, "organizations", node.inventoryOrganizationCodes());
    prefillTracked(fields, "supplyTypes", node.supplyTypes());
    prefillTracked(fields, "usualClass", node.usualProductClass());
    prefillTracked(fields, "safetyStock", node.safetyStock().toPlainString());
    prefillTracked(fields, "sellable", node.sellable());
  }

  public void save() {
    act(
        Permission.OPERATE,
        () -> {
          nodes.change(
              caller(),
              query.required("id"),
              new NodeSettings.Values(
                  edited("countLag"),
                  edited("zone"),
                  edited("organizations"),
                  edited("supplyTypes"),
                  edited("usualClass"),
                  edited("safetyStock"),
                  edited("sellable")));
          return stay("The settings have been saved.");
        });
  }

  public void retire() {
    act(
        Permission.OPERATE,
        () -> {
          nodes.retire(caller(), query.required("id"));
          return stay("The ship node has been retired.");
        });
  }
}
