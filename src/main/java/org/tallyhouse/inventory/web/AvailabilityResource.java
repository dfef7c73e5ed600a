package org.tallyhouse.inventory.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.json.stream.JsonGenerator;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.inventory.availability.Availability;
import org.tallyhouse.inventory.availability.ItemAvailability;
import org.tallyhouse.inventory.availability.NodeAvailability;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.memory.RequestMemory;
import org.tallyhouse.platform.rest.JsonOutput;
import org.tallyhouse.platform.rest.KnownFieldsOnly;
import org.tallyhouse.platform.rest.Requests;

/** Availability over REST. */
@Path("inventory/availability")
@Produces(APPLICATION_JSON)
@Dependent
public class AvailabilityResource {
  /** The items to ask for, and the ship nodes if not all. */
  @KnownFieldsOnly
  public record Basket(@Nullable List<String> itemIds, @Nullable List<String> shipNodes) {}

  @Inject private Availability availability;
  @Inject private RequestMemory memory;
  @Inject private CurrentCaller caller;

  @GET
  @Needs(Permission.READ_OWN)
  public Response ofItems(
      @QueryParam("itemId") List<String> itemIds, @QueryParam("shipNode") List<String> shipNodes) {
    return ofBasket(new Basket(itemIds, shipNodes.isEmpty() ? null : shipNodes));
  }

  @POST
  @Consumes(APPLICATION_JSON)
  @Needs(Permission.READ_OWN)
  public Response ofBasket(@Nullable Basket given) {
    Basket basket = Requests.body(given);
    Set<String> shipNodes = Requests.distinct("shipNode", basket.shipNodes(), ShipNode::parseName);
    if (basket.shipNodes() != null && shipNodes.isEmpty()) {
      throw Refusal.invalid("The list of ship nodes names none. Leave it out to ask for all.");
    }
    List<ItemAvailability> items =
        availability.of(
            caller.get(),
            Requests.distinct("itemId", basket.itemIds(), SupplyField.ITEM_ID::parse),
            shipNodes,
            memory::reserve);
    return JsonOutput.reply(json -> {
      json.writeStartObject().writeStartArray("items");
      items.forEach(item -> write(json, item));
      json.writeEnd().writeEnd();
    });
  }

  private static void write(JsonGenerator json, ItemAvailability item) {
    json.writeStartObject().write("itemId", item.itemId());
    JsonOutput.field(json, "inventoryOrganizationCode", item.organization());
    JsonOutput.field(json, "unitOfMeasure", item.unitOfMeasure());
    writeFigures(json, item.available(), item.infinite(), item.incoming(), item.eta());
    json.writeStartArray("nodes");
    for (NodeAvailability node : item.nodes()) {
      json.writeStartObject().write("shipNode", node.shipNode());
      writeFigures(json, node.available(), node.infinite(), node.incoming(), node.eta());
      json.writeEnd();
    }
    json.writeEnd().writeEnd();
  }

  private static void writeFigures(
      JsonGenerator json,
      BigDecimal available,
      boolean infinite,
      BigDecimal incoming,
      @Nullable String eta) {
    json.write("available", available).write("infinite", infinite).write("incoming", incoming);
    JsonOutput.field(json, "eta", eta);
  }
}
