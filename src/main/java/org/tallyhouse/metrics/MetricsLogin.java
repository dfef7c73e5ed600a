package org.tallyhouse.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.websphere.security.WebTrustAssociationFailedException;
import com.ibm.wsspi.security.tai.TAIResult;
import com.ibm.wsspi.security.tai.TrustAssociationInterceptor;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Properties;

/**
 * Lets the user metrics in at /metrics, and nowhere else. Any other request is left to Liberty,
 * whose registry does not know this password.
 */
public final class MetricsLogin implements TrustAssociationInterceptor {
  private static final String USER = "metrics";
  private static final String SCHEME = "Basic ";

  /** The user and password as they stand in an Authorization header. */
  private volatile byte[] credentials = {};

  @Override
  public int initialize(Properties properties) {
    String password = URLDecoder.decode(properties.getProperty("secret"), UTF_8);
    credentials = Base64.getEncoder().encode((USER + ":" + password).getBytes(UTF_8));
    return 0;
  }

  @Override
  public boolean isTargetInterceptor(HttpServletRequest request) {
    String header = request.getHeader("Authorization");
    // The servlet context tells which application will answer, however the address was spelled.
    return "/metrics".equals(request.getServletContext().getContextPath())
        && header != null
        && credentials.length > 0
        && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
        && MessageDigest.isEqual(
            credentials, header.substring(SCHEME.length()).strip().getBytes(UTF_8));
  }

  @Override
  public TAIResult negotiateValidateandEstablishTrust(
      HttpServletRequest request, HttpServletResponse response)
      throws WebTrustAssociationFailedException {
    return TAIResult.create(HttpServletResponse.SC_OK, USER);
  }

  @Override
  public String getVersion() {
    return "1";
  }

  @Override
  public String getType() {
    return getClass().getName();
  }

  @Override
  public void cleanup() {}
}
