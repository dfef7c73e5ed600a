package org.tallyhouse.staging.entities;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import org.tallyhouse.access.integrations.EntityNames;
import org.tallyhouse.catalog.Catalog;
import org.tallyhouse.catalog.CatalogEntities;
import org.tallyhouse.orders.rows.OrderEntity;
import org.tallyhouse.orders.rows.OrderExport;
import org.tallyhouse.orders.rows.OrderImport;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.values.BadValue;

/** Lists all entities in import order, in which each follows those that it refers to. */
@Service
public class Entities implements EntityNames {
  private final List<StagingEntity> all;

  @Inject
  public Entities(
      Catalog catalog, OrderImport orderImport, OrderExport orderExport, SupplyEntity supply) {
    List<StagingEntity> entities = new ArrayList<>();
    CatalogEntities.ALL.forEach(type -> entities.add(new CatalogEntity(type, catalog)));
    for (OrderEntity part : OrderEntity.values()) {
      entities.add(new StagedOrderEntity(part, orderImport, orderExport));
    }
    entities.add(supply);
    this.all = List.copyOf(entities);
  }

  public List<StagingEntity> all() {
    return all;
  }

  public List<EntityType> types() {
    return all.stream().map(StagingEntity::type).toList();
  }

  @Override
  public List<String> names() {
    return types().stream().map(EntityType::name).toList();
  }

  /** Finds an entity by its name in any letter case, or throws {@link BadValue}. */
  public StagingEntity named(String name) {
    return all.stream()
        .filter(entity -> entity.type().name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new BadValue("is not one of " + String.join(", ", names())));
  }
}
