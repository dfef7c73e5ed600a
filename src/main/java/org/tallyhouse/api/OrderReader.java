package org.tallyhouse.api;

import java.util.Optional;
import org.w3c.dom.Document;

/** Reads orders for an agent: {@code context.service(OrderReader.class)}. */
public interface OrderReader {
  /** The whole {@code <Order>} document, whether the order is live or archived. */
  Optional<Document> getOrder(String enterpriseCode, String orderNo);
}
