package org.tallyhouse.console.pages.stock;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.inventory.load.view.Cadence;
import org.tallyhouse.inventory.load.view.LoadTrends;
import org.tallyhouse.inventory.nodes.NodeSettings;
import org.tallyhouse.platform.paging.Page;

/** The ship nodes, and when each was last counted. */
@Named
@RequestScoped
public class NodesPage extends ConsolePage<Page<NodesPage.Node>> {
  public record Node(NodeSettings.View settings, @Nullable Cadence cadence) {}

  @Inject private NodeSettings nodes;
  @Inject private LoadTrends trends;

  @Override
  protected Page<Node> read() {
    return nodes
        .list(query.search("text"), query.text("tab").equals("retired"), query.paging())
        .map(node -> new Node(node, trends.cadence(node.shipNode()).orElse(null)));
  }
}
