package org.tallyhouse.console.pages.stock;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.inventory.load.view.Cadence;
import org.tallyhouse.inventory.load.view.LoadTrends;
import org.tallyhouse.inventory.stock.node.NodeSettings;
import org.tallyhouse.platform.paging.Page;

/** The ship nodes, and when each was last counted. */
@Named
@RequestScoped
public class NodesPage extends ConsolePage<Page<NodesPage.Node>> {
  public record Node(NodeSettings.Values settings, @Nullable Cadence cadence) {}

  @Inject private NodeSettings nodes;
  @Inject private LoadTrends trends;

  @Override
  protected Page<Node> read() {
    return nodes
        .list(query.search("text"), query.paging())
        .map(node -> new Node(node, trends.cadence(requireNonNull(node.shipNode())).orElse(null)));
  }
}
