package org.tallyhouse.platform.xml;

/** A place in a document, which moves from element to element. */
public interface XmlCursor {
  /**
   * Moves to the next child of the current element, or at first to the root. Returns false at the
   * current element's end. Each child must be read to its own end before the next is asked for.
   */
  boolean nextChild() throws BadXml;

  /**
   * As {@link #nextChild}, in an element that holds no text: that may be a tag that lost its "<".
   */
  boolean nextChildWithoutText() throws BadXml;

  /** Reads what is left, to be sure that all of it is well-formed. */
  void finish() throws BadXml;

  /** The current element's name without its prefix. */
  String name();

  /** Whether the current element has this name, in any letter case or namespace. */
  default boolean is(String name) {
    return name.equalsIgnoreCase(name());
  }

  int attributeCount();

  /** An attribute's name without its prefix. */
  String attributeName(int index);

  String attributeValue(int index);

  /** Whether an attribute only tells a validator where the schema is. */
  boolean isSchemaHint(int index);

  int line();

  /** A complaint about the current place in the document. */
  default BadXml bad(String message) {
    return new BadXml(message, line());
  }
}
