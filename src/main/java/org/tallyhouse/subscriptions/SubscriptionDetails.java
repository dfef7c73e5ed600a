package org.tallyhouse.subscriptions;

import static java.util.Objects.requireNonNullElse;

import jakarta.json.JsonArray;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.rest.KnownFieldsOnly;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.subscriptions.store.Subscription;

/**
 * What an admin sets of a subscription. In a change, null keeps the stored value.
 *
 * @param events one kind or a list of kinds, of which there is only "stock"
 */
@Exported
@KnownFieldsOnly
public record SubscriptionDetails(
    @Nullable String name,
    @Nullable JsonValue events,
    @Nullable String url,
    @Nullable String queue,
    @Nullable List<String> shipNodes,
    @Nullable String batchSize) {

  static final String STOCK = "stock";

  private static final int MAX_SHIP_NODES = 300;
  private static final Pattern QUEUE =
      Pattern.compile("(?!LoadInventory|activemq\\.)\\p{Alnum}[\\w.-]{0,99}");

  /** The terms of a new subscription. */
  Subscription.Terms toTerms() {
    Subscription.Terms terms =
        appliedTo(
            new Subscription.Terms(
                Refusal.required("name", name, text -> text),
                null,
                null,
                Set.of(),
                Paging.MAX_LIMIT));
    if (terms.url() == null && terms.queue() == null) {
      throw Refusal.invalid("Give a url or a queue.");
    }
    return terms;
  }

  Subscription.Terms appliedTo(Subscription.Terms before) {
    requireStockEvents();
    String newUrl = Refusal.parameter("url", url, SubscriptionDetails::checkedUrl);
    String newQueue = Refusal.parameter("queue", queue, SubscriptionDetails::checkedQueue);
    Long size =
        Refusal.parameter("batchSize", batchSize, text -> Numbers.whole(text, 1, Paging.MAX_LIMIT));
    Subscription.Terms terms =
        new Subscription.Terms(
            name == null
                ? before.name()
                : Refusal.required("name", name, text -> Text.identifier(text, 100)),
            newUrl == null ? before.url() : newUrl,
            newQueue == null ? before.queue() : newQueue,
            shipNodes == null ? before.shipNodes() : checkedNodes(shipNodes),
            size == null ? before.batchSize() : size.intValue());
    if (terms.url() != null && terms.queue() != null) {
      throw Refusal.invalid("A subscription has a url or a queue, and keeps that kind.");
    }
    return terms;
  }

  private void requireStockEvents() {
    if (events == null || events.equals(JsonValue.NULL)) {
      return;
    }
    List<JsonValue> kinds = events instanceof JsonArray list ? list : List.of(events);
    if (kinds.isEmpty()
        || !kinds.stream()
            .allMatch(kind ->
                kind instanceof JsonString text && text.getString().equalsIgnoreCase(STOCK))) {
      throw Refusal.invalid("events takes only \"" + STOCK + "\".");
    }
  }

  private static Set<String> checkedNodes(List<String> names) {
    if (names.size() > MAX_SHIP_NODES) {
      throw Refusal.invalid(
          "A subscription can be limited to at most " + MAX_SHIP_NODES + " ship nodes.");
    }
    return names.stream()
        .map(node -> Refusal.required("shipNodes", node, ShipNode::parseName))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static String checkedUrl(String text) {
    BadValue bad = new BadValue("is not an address such as https://shop.example.com/stock");
    try {
      URI url = new URI(Text.identifier(text, 2000));
      if (url.getHost() == null
          || url.getPort() > 65_535
          || !requireNonNullElse(url.getScheme(), "").matches("(?i)https?")) {
        throw bad;
      }
      if (url.getUserInfo() != null) {
        throw new BadValue(
            "holds a user, which would not be sent. The signature proves the sender");
      }
      return text;
    } catch (URISyntaxException _) {
      throw bad;
    }
  }

  private static String checkedQueue(String text) {
    if (!QUEUE.matcher(text).matches()) {
      throw new BadValue(
          "must be up to 100 letters, digits and . _ -, and begin with neither LoadInventory nor activemq");
    }
    return text;
  }
}
