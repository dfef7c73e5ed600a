package org.tallyhouse.console;

import jakarta.servlet.http.HttpServletResponse;

/** Sends the browser on to another page. */
final class Redirect {
  private Redirect() {}

  /** The address stays relative, so that it is also right behind a proxy. */
  static void to(HttpServletResponse response, String address) {
    response.setStatus(HttpServletResponse.SC_SEE_OTHER);
    response.setHeader("Location", address);
  }
}
