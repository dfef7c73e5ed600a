package org.tallyhouse.inventory.changes;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.ByteArrayInputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.stock.store.Supplies;
import org.tallyhouse.platform.rest.JsonOutput;

/** A reader's copy of the stock, which takes each change as it comes and checks no order. */
public final class Mirror {
  private static final Set<String> VALUES =
      Set.of("quantity", "availabilityType", "held", "new", "cause", "time");

  private final Map<String, String> supplies = new TreeMap<>();
  private final Set<String> unconfirmed = new HashSet<>();

  public static Mirror of(List<JsonObject> supplies) {
    Mirror mirror = new Mirror();
    supplies.forEach(mirror::take);
    return mirror;
  }

  /** A copy of what a rig holds at some nodes, or with none at all of them. */
  public static Mirror of(InventoryRig rig, String... shipNodes) {
    Caller reader = new Caller("mirror", Role.INTEGRATION, Set.of(shipNodes));
    List<StockChange> all =
        InventoryRig.all(paging ->
            rig.supplies
                .list(reader, Supplies.Filter.of(null, null), paging)
                .map(row -> StockChange.resent(row, row.changedAt())));
    return of(json(all));
  }

  public static List<JsonObject> json(List<StockChange> changes) {
    byte[] bytes =
        JsonOutput.bytes(json -> {
          StockChange.write(json.writeStartObject(), "items", changes);
          json.writeEnd();
        });
    return Json.createReader(new ByteArrayInputStream(bytes))
        .readObject()
        .getJsonArray("items")
        .getValuesAs(JsonObject.class);
  }

  private static String key(JsonObject supply) {
    Map<String, JsonValue> fields = new TreeMap<>(supply);
    fields.keySet().removeAll(VALUES);
    fields.values().removeIf(JsonValue.NULL::equals);
    return fields.toString();
  }

  /** A supply that is zero and tracked is the same as none. */
  public synchronized void take(JsonObject supply) {
    String value = supply.get("quantity") + " " + supply.getString("availabilityType");
    unconfirmed.remove(key(supply));
    supplies.put(key(supply), value);
    supplies.remove(key(supply), "0 TRACK");
  }

  /** Takes a change that must begin where the one before it ended, and must change something. */
  public synchronized void takeInOrder(JsonObject change) {
    String before = supplies.getOrDefault(key(change), "0 TRACK");
    assertThat(before).as("what was held before %s", change).startsWith(change.get("held") + " ");
    take(change);
    assertThat(supplies.getOrDefault(key(change), "0 TRACK")).isNotEqualTo(before);
  }

  /** Takes a subscription's event. After a resend, what was not sent again is gone. */
  public synchronized void takeEvent(JsonObject event) {
    JsonObject resend = event.getJsonObject("resend");
    if (resend != null && resend.getBoolean("first")) {
      unconfirmed.addAll(supplies.keySet());
    }
    event.getJsonArray("data").getValuesAs(JsonObject.class).forEach(this::take);
    if (resend != null && resend.getBoolean("last")) {
      supplies.keySet().removeAll(unconfirmed);
      unconfirmed.clear();
    }
  }

  public synchronized Map<String, String> supplies() {
    return new TreeMap<>(supplies);
  }
}
