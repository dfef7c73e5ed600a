package org.tallyhouse.console;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Optional;
import java.util.stream.Stream;

/** The console's cookies. Scripts cannot read them, and other sites' forms do not send them. */
record Cookies(HttpServletRequest request, HttpServletResponse response) {
  Optional<String> get(String name) {
    return Stream.of(requireNonNullElse(request.getCookies(), new Cookie[0]))
        .filter(cookie -> cookie.getName().equals(fullName(name)))
        .map(Cookie::getValue)
        .filter(value -> value.matches("[\\w-]{1,3000}"))
        .findFirst();
  }

  /** Sets a cookie for some seconds. 0 removes it, and -1 keeps it until the browser closes. */
  void set(String name, String value, int seconds) {
    Cookie cookie = new Cookie(fullName(name), value);
    cookie.setPath("/");
    cookie.setMaxAge(seconds);
    cookie.setHttpOnly(true);
    cookie.setSecure(request.isSecure());
    cookie.setAttribute("SameSite", "Lax");
    response.addCookie(cookie);
  }

  /** A browser accepts a __Host- cookie only over HTTPS, and only from this very host. */
  private String fullName(String name) {
    return (request.isSecure() ? "__Host-" : "") + "tallyhouse-" + name;
  }
}
