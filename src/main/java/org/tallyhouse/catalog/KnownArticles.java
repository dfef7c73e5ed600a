package org.tallyhouse.catalog;

import java.util.HashSet;
import java.util.Set;
import org.tallyhouse.inventory.intake.receive.ItemCatalog;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;

/** Checks the items of a stock load with ValidateItems="Y" against the articles. */
@Service
public class KnownArticles implements ItemCatalog {
  @Override
  public Set<String> unknown(Transaction tx, Set<String> itemIds) {
    Set<String> unknown = new HashSet<>(itemIds);
    unknown.removeAll(CatalogTable.of(CatalogEntities.ARTICLE.name()).find(tx, itemIds).keySet());
    return unknown;
  }
}
