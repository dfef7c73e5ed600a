package org.tallyhouse.archive.exits;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import javax.xml.transform.TransformerException;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.Extensions;
import org.tallyhouse.api.ExternalOrderData;
import org.tallyhouse.api.OSIArchiveSuccessExternalActionUE;
import org.tallyhouse.api.OSIGetExternalOrderArchiveInputUE;
import org.tallyhouse.api.OSIGetExternalOrderLineArchiveInputUE;
import org.tallyhouse.api.RestoreExternalOrderDataUE;
import org.tallyhouse.archive.service.ArchiveFailure;
import org.tallyhouse.orders.document.ChildTable;
import org.tallyhouse.orders.document.ElementReader;
import org.tallyhouse.orders.document.OrderParts;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.xml.XmlBody;
import org.w3c.dom.Element;

/**
 * Calls the archive's user exits from the installed extensions. Each element that they supply is
 * archived as a record like {@code <ExternalData PrimeLineNo="1">element</ExternalData>}.
 */
@Service
public final class UserExits {
  private static final List<String> LINE_KEY = List.of("PrimeLineNo", "SubLineNo");

  /** Finds the implementations of an exit. */
  public interface Source {
    <T> List<T> load(Class<T> type);
  }

  private final List<OSIGetExternalOrderArchiveInputUE> orderInputs;
  private final List<OSIGetExternalOrderLineArchiveInputUE> lineInputs;
  private final List<OSIArchiveSuccessExternalActionUE> successActions;
  private final List<RestoreExternalOrderDataUE> restorers;

  @Inject
  UserExits(Extensions extensions) {
    this(extensions::load);
  }

  public UserExits(Source source) {
    orderInputs = source.load(OSIGetExternalOrderArchiveInputUE.class);
    lineInputs = source.load(OSIGetExternalOrderLineArchiveInputUE.class);
    successActions = source.load(OSIArchiveSuccessExternalActionUE.class);
    restorers = source.load(RestoreExternalOrderDataUE.class);
  }

  public boolean supplyData() {
    return !orderInputs.isEmpty() || !lineInputs.isEmpty();
  }

  public boolean actOnSuccess() {
    return !successActions.isEmpty();
  }

  /** Asks the input exits for their data on an order and its lines, and returns it as records. */
  public List<String> collect(Transaction tx, OrderParts parts) {
    List<String> records = new ArrayList<>();
    if (!supplyData()) {
      return records;
    }
    Element order = DomDocuments.parse(parts.xml()).getDocumentElement();
    for (var exit : orderInputs) {
      call(
          exit,
          () -> add(records, null, exit.getExternalOrderArchiveInput(tx.connection(), order)));
    }
    for (var exit : lineInputs) {
      for (Element line : lines(order)) {
        call(
            exit,
            () ->
                add(
                    records,
                    line,
                    exit.getExternalOrderLineArchiveInput(tx.connection(), order, line)));
      }
    }
    return records;
  }

  public void succeeded(Transaction tx, OrderKey key, List<String> records) {
    for (var exit : successActions) {
      call(
          exit,
          () -> {
            exit.onArchiveSuccess(
                tx.connection(), records.stream().map(record -> data(key, record)).toList());
            return true;
          });
    }
  }

  /** Offers a record to the restore exits, and tells whether one took it. */
  public boolean restore(Transaction tx, OrderKey key, String record) {
    return restorers.stream()
        .anyMatch(exit ->
            call(exit, () -> exit.restoreExternalOrderData(tx.connection(), data(key, record))));
  }

  private static List<Element> lines(Element order) {
    ChildTable table = ChildTable.YFS_ORDER_LINE;
    return DomDocuments.children(order, table.listTag()).stream()
        .flatMap(list -> DomDocuments.children(list, table.recordTag()).stream())
        .toList();
  }

  private static boolean add(List<String> records, @Nullable Element line, @Nullable Element data)
      throws TransformerException {
    if (data == null) {
      return false;
    }
    var record = new org.tallyhouse.orders.document.Element("ExternalData");
    LINE_KEY.forEach(name -> record.set(name, line == null ? "" : line.getAttribute(name)));
    return records.add(record.add(ElementReader.sent(XmlBody.of(DomDocuments.write(data)))).xml());
  }

  private static ExternalOrderData data(OrderKey key, String record) {
    Element wrapper = DomDocuments.parse(record).getDocumentElement();
    return new ExternalOrderData(
        key.enterpriseCode(),
        key.orderNo(),
        wrapper.getAttribute(LINE_KEY.get(0)),
        wrapper.getAttribute(LINE_KEY.get(1)),
        (Element) wrapper.getFirstChild());
  }

  private static boolean call(Object exit, Callable<Boolean> call) {
    try {
      return call.call();
    } catch (Exception e) {
      ArchiveFailure failure =
          new ArchiveFailure("The user exit " + exit.getClass().getName() + " failed: " + e);
      failure.initCause(e);
      throw failure;
    }
  }
}
