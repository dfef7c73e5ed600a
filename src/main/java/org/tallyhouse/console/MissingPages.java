package org.tallyhouse.console;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.MappingMatch;
import java.io.IOException;

/** Answers 404 for a file that does not exist, for which Liberty would log a warning and a dump. */
public class MissingPages extends HttpFilter {
  private static final long serialVersionUID = 1;

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    String path = request.getServletPath() + requireNonNullElse(request.getPathInfo(), "");
    MappingMatch match = request.getHttpServletMapping().getMappingMatch();
    boolean hasServlet = match == MappingMatch.EXACT || match == MappingMatch.PATH;
    if (hasServlet
        || path.length() <= 1
        || (!path.endsWith("/") && getServletContext().getResource(path) != null)) {
      chain.doFilter(request, response);
    } else {
      response.sendError(HttpServletResponse.SC_NOT_FOUND);
    }
  }
}
