package org.tallyhouse.console;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Optional;
import java.util.stream.Stream;

/** The console's cookies. No script can read them, and no form of another site sends them. */
record Cookies(HttpServletRequest request, HttpServletResponse response) {
  Optional<String> get(String name) {
    return Stream.of(requireNonNullElse(request.getCookies(), new Cookie[0]))
        .filter(cookie -> cookie.getName().equals(fullName(name)))
        .map(Cookie::getValue)
        .filter(value -> value.matches("[\\w-]{1,3000}"))
        .findFirst();
  }

  /**
   * Sets a cookie for so many seconds: with 0 it is removed, with -1 kept until the browser closes.
   */
  void set(String name, String value, int seconds) {
    Cookie cookie = new Cookie(fullName(name), value);
    cookie.setPath("/");
    cookie.setMaxAge(seconds);
    cookie.setHttpOnly(true);
    cookie.setSecure(request.isSecure());
    cookie.setAttribute("SameSite", "Lax");
    response.addCookie(cookie);
  }

  /** With the prefix, a browser takes the cookie from no other host and not over plain HTTP. */
  private String fullName(String name) {
    return (request.isSecure() ? "__Host-" : "") + "tallyhouse-" + name;
  }
}
