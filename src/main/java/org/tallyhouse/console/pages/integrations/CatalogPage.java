package org.tallyhouse.console.pages.integrations;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import org.tallyhouse.catalog.Catalog;
import org.tallyhouse.catalog.CatalogEntities;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.schema.EntityField;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.StoredRow;

/** Articles, addresses and customers. */
@Named
@RequestScoped
public class CatalogPage extends ConsolePage<CatalogPage.Model> {
  public record Model(String entity, List<String> fields, Page<StoredRow> rows) {}

  @Inject private Catalog catalog;

  @Override
  protected Model read() {
    EntityType type =
        query.text("tab").isEmpty()
            ? CatalogEntities.ARTICLE
            : CatalogEntities.named(query.text("tab"));
    Page<StoredRow> page =
        catalog.list(type, query.filter("key"), query.filter("name"), query.paging());
    List<String> used =
        type.fields().stream()
            .map(EntityField::name)
            .filter(name ->
                page.items().stream().anyMatch(stored -> !stored.row().text(name).isEmpty()))
            .toList();
    return new Model(type.name(), used, page);
  }
}
