package org.tallyhouse.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.RequestScoped;
import jakarta.faces.context.FacesContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Permission;
import org.tallyhouse.archive.service.ArchiveFailure;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.memory.RequestMemory;
import org.tallyhouse.platform.rest.Failures;
import org.tallyhouse.platform.values.Text;

/** One request to the console: its user, and the notice and problems to show them. */
@Named
@RequestScoped
public class ConsoleRequest {
  private static final String SESSION = "session";
  private static final String NOTICE = "notice";

  @Inject private RequestMemory memory;
  private @Nullable Cookies cookies;
  private @Nullable Caller caller;
  private String token = "";
  private String page = "";
  private String address = "";
  private @Nullable String notice;
  private final List<String> problems = new ArrayList<>();

  void begin(Cookies requestCookies, String pageName, @Nullable String query) {
    cookies = requestCookies;
    page = pageName;
    address = query == null ? page : page + "?" + query;
    // A browser with no session gets a random token, so the login form has a CSRF token too.
    requestCookies
        .get(SESSION)
        .ifPresentOrElse(given -> token = given, () -> setToken(UUID.randomUUID().toString()));
    requestCookies
        .get(NOTICE)
        .filter(text -> text.matches("(\\p{XDigit}{2})++"))
        .ifPresent(text -> {
          notice = new String(HexFormat.of().parseHex(text), UTF_8);
          requestCookies.set(NOTICE, "", 0);
        });
  }

  void identify(Caller user) {
    caller = user;
    memory.chargeTo(user.name());
  }

  public String token() {
    return token;
  }

  public void setToken(String newToken) {
    token = newToken;
    requireNonNull(cookies).set(SESSION, token, -1);
  }

  /**
   * The token that every form must send back. It is derived from the session's cookie, so a page of
   * another site cannot know it.
   */
  public String getCsrfToken() {
    return DigestUtils.sha256Hex("form " + token);
  }

  public boolean isLoggedIn() {
    return caller != null;
  }

  public Caller getCaller() {
    return requireNonNull(caller, "Nobody is logged in");
  }

  public boolean isOperator() {
    return getCaller().role().has(Permission.OPERATE);
  }

  public boolean isAdmin() {
    return getCaller().role().has(Permission.ADMINISTER);
  }

  public String getPage() {
    return page;
  }

  /** This page with its query, relative to the console's root. */
  public String getAddress() {
    return address;
  }

  /** The result of the form that redirected to this page, if there was one. */
  public @Nullable String getNotice() {
    return notice;
  }

  public List<String> getProblems() {
    return problems;
  }

  /** Ends the request, and has the browser show another page with a notice. */
  void goTo(String nextAddress, String nextNotice) {
    Cookies jar = requireNonNull(cookies);
    if (!nextNotice.isEmpty()) {
      jar.set(NOTICE, HexFormat.of().formatHex(Text.plain(nextNotice, 400).getBytes(UTF_8)), 30);
    }
    Redirect.to(jar.response(), nextAddress);
    FacesContext.getCurrentInstance().responseComplete();
  }

  /** Shows a failure on this page. */
  void fail(RuntimeException failure) {
    Refusal refusal = Failures.refusalIn(failure).orElse(null);
    if (refusal == null) {
      String logged = Failures.report(failure);
      problems.add(
          failure instanceof ArchiveFailure ? requireNonNull(failure.getMessage()) : logged);
    } else if (refusal.problems().isEmpty()) {
      problems.add(requireNonNull(refusal.getMessage()));
    } else {
      refusal.problems().forEach(problem -> problems.add(problem.cause()));
    }
    // A 401 must name an HTTP authentication scheme, and the console has only its login form.
    int status = refusal == null ? 500 : refusal.kind().status();
    requireNonNull(cookies).response().setStatus(status == 401 ? 403 : status);
  }
}
