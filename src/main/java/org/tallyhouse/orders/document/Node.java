package org.tallyhouse.orders.document;

import org.tallyhouse.platform.Exported;

/** What an {@link Element} can hold. */
@Exported
public sealed interface Node permits Element, Node.Written, Node.Gap {
  /** Appends this node as XML that has no line break in it. */
  void writeTo(StringBuilder xml);

  /** Serialized XML that is copied as it is: escaped text, or a record that needs no parsing. */
  record Written(String xml) implements Node {
    @Override
    public void writeTo(StringBuilder out) {
      out.append(xml);
    }
  }

  /** Marks where this many records were taken out from between other nodes. */
  record Gap(int records) implements Node {
    @Override
    public void writeTo(StringBuilder xml) {
      xml.append("<?records ").append(records).append("?>");
    }
  }
}
