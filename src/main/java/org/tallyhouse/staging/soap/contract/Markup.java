package org.tallyhouse.staging.soap.contract;

import org.tallyhouse.platform.values.Text;

/** Puts text into the templates of the WSDL and of faults. */
public final class Markup {
  private Markup() {}

  /** A text as it may stand in an element or an attribute of a template. */
  public static String escaped(String text) {
    return Text.plain(text, 2000)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
