package org.tallyhouse.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.faces.render.ResponseStateManager;
import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Set;
import org.tallyhouse.access.Permission;
import org.tallyhouse.access.users.Sessions;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.memory.RequestMemory;
import org.tallyhouse.platform.rest.Failures;
import org.tallyhouse.platform.transfer.ClientFailure;
import org.tallyhouse.platform.transfer.Quota;
import org.tallyhouse.platform.transfer.Transfers;

/** Lets a request through to a page only with a session, and a form only from this site. */
public class ConsoleGate extends HttpFilter {
  private static final long serialVersionUID = 1;
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
  private static final long MAX_OPEN_FORM_BYTES = 16 << 10;

  /** Room for the error editor, in whose form one character can take nine bytes. */
  private static final long MAX_FORM_BYTES = 32 << 20;

  /** The body, its text, and the decoded field. An upload is not held, but written to disk. */
  private static final int HEAP_PER_FORM_BYTE = 5;

  private static final Set<String> OPEN_FORMS = Set.of("login", "logout");
  private static final Set<String> FILE_FORMS = Set.of("upload", "feed");

  @Inject private transient Sessions sessions;
  @Inject private transient Transfers transfers;
  @Inject private transient RequestMemory memory;
  @Inject private transient ConsoleRequest consoleRequest;

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    request.setCharacterEncoding(UTF_8.name());
    response.setHeader("Content-Security-Policy", POLICY);
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Referrer-Policy", "same-origin");
    response.setHeader("Cache-Control", "no-store");
    String page = request.getServletPath().replaceAll("^/|\\.xhtml$", "");
    consoleRequest.begin(new Cookies(request, response), page, request.getQueryString());
    try {
      sessions.find(consoleRequest.token()).ifPresent(consoleRequest::identify);
      if (!consoleRequest.isLoggedIn() && !page.equals("login")) {
        Redirect.to(response, Links.login(consoleRequest.getAddress()));
        return;
      }
      if (!Set.of("GET", "HEAD").contains(request.getMethod())) {
        checkForm(request, page);
      } else if (request.getParameter(ResponseStateManager.VIEW_STATE_PARAM) != null) {
        // Faces would run the form's action even for a GET, which would bypass the checks above.
        throw Refusal.invalid("A form must be posted.");
      }
    } catch (ClientFailure e) {
      // The form is still on its way, and the server is not to wait for it.
      response.setHeader("Connection", "close");
      refuse(response, e.refusal());
      return;
    } catch (RuntimeException e) {
      refuse(response, Failures.refusalIn(e).orElseThrow(() -> e));
      return;
    }
    chain.doFilter(request, response);
  }

  /** Checks the role and the length first, because asking for a parameter reads the whole body. */
  private void checkForm(HttpServletRequest request, String page) throws ClientFailure {
    long most = MAX_OPEN_FORM_BYTES;
    if (!OPEN_FORMS.contains(page)) {
      consoleRequest.getCaller().require(Permission.OPERATE);
      most = hasFile(request, page) ? Long.MAX_VALUE : MAX_FORM_BYTES;
    }
    if (request.getContentLengthLong() < 0 || request.getContentLengthLong() > most) {
      throw new Refusal(
          Refusal.Kind.TOO_LARGE, "The form is too large, or does not say its length.");
    }
    if (most == MAX_FORM_BYTES) {
      memory.reserve(request.getContentLengthLong() * HEAP_PER_FORM_BYTE);
    }
    Quota.Place place =
        transfers.admit(
            consoleRequest.isLoggedIn() ? memory.user() : "from " + request.getRemoteAddr());
    byte[] given;
    try (place) {
      given = requireNonNullElse(request.getParameter("csrfToken"), "").getBytes(UTF_8);
    }
    if (!MessageDigest.isEqual(given, consoleRequest.getCsrfToken().getBytes(UTF_8))) {
      throw new Refusal(
          Refusal.Kind.FORBIDDEN,
          "The form is from another site or an earlier session. Open the page again.");
    }
  }

  private static boolean hasFile(HttpServletRequest request, String page) {
    return FILE_FORMS.contains(page)
        && requireNonNullElse(request.getContentType(), "").startsWith("multipart/form-data");
  }

  private static void refuse(HttpServletResponse response, Refusal refusal) throws IOException {
    response.setStatus(refusal.kind().status());
    response.setContentType("text/plain;charset=UTF-8");
    response.getWriter().println(refusal.getMessage());
  }
}
