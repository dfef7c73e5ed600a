package org.tallyhouse.staging.soap.message;

import jakarta.xml.bind.JAXBElement;
import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlAnyElement;
import jakarta.xml.bind.annotation.XmlType;
import java.util.ArrayList;
import java.util.List;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.staging.soap.contract.Contract;

/** The content of a reply, or of an element in one. Children are added in the WSDL's order. */
@XmlType(namespace = Contract.NAMESPACE)
@XmlAccessorType(XmlAccessType.NONE)
public class Reply {
  /** An element's brackets and slash, and room for a prefix in both of its tags. */
  private static final int MARKUP_BYTES = 15;

  @XmlAnyElement private final List<Object> children = new ArrayList<>();
  private long bytes;

  /** Adds an element with a value's text, unless the value is null. */
  public Reply text(String name, @Nullable Object value) {
    if (value != null) {
      String text = value.toString();
      add(name, String.class, text, text.chars().map(Reply::escapedBytes).sum());
    }
    return this;
  }

  public Reply child(String name, Reply child) {
    add(name, Reply.class, child, child.bytes);
    return this;
  }

  /** Adds a list in its wrapper. */
  public Reply list(String name, String itemName, List<Reply> items) {
    Reply wrapper = new Reply();
    items.forEach(item -> wrapper.child(itemName, item));
    return child(name, wrapper);
  }

  /** An upper bound of the size of this content as XML in UTF-8. */
  public long bytes() {
    return bytes;
  }

  private <T> void add(String name, Class<T> type, T value, long contentBytes) {
    children.add(new JAXBElement<>(new QName(Contract.NAMESPACE, name), type, value));
    bytes += 2L * name.length() + MARKUP_BYTES + contentBytes;
  }

  private static int escapedBytes(int c) {
    if (c < ' '
        || c == '&'
        || c == '<'
        || c == '>'
        || c == '"'
        || Character.isSurrogate((char) c)) {
      return 6;
    }
    return c < 0x7F ? 1 : c < 0xA0 ? 6 : 3;
  }
}
