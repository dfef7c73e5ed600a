package org.tallyhouse.staging.soap.contract;

import org.tallyhouse.platform.values.Text;

/** Puts text into the templates of the WSDL and of faults. */
public final class Markup {
  private Markup() {}

  /** Escapes a text for use in an XML element or attribute, as one line of limited length. */
  public static String escaped(String text) {
    return Text.plain(text, 2000)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
