package org.tallyhouse.archive.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.settings.TrustedCertificates;

/**
 * Where another server's Archive Service is, and how to trust and log in to it.
 *
 * @param server its address, with no slash at the end
 */
record RemoteAddress(String server, Supplier<String> authorization, SSLContext tls) {
  private static final String PREFIX = "osi.order.service.";

  /** The service that the settings name, if they name one. */
  static Optional<RemoteAddress> of(Settings settings, Home home) {
    return settings
        .text(PREFIX + "url")
        .map(url -> {
          String server = server(url.strip());
          String login = required(settings, "user").strip() + ":" + required(settings, "password");
          String basic = "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));

          // A supplier keeps the password out of this record's toString.
          return new RemoteAddress(
              server, () -> basic, TrustedCertificates.of(PREFIX + "certificate", settings, home));
        });
  }

  private static String required(Settings settings, String name) {
    return settings
        .text(PREFIX + name)
        .orElseThrow(
            () -> new BadSetting(PREFIX + name, "it is missing, and " + PREFIX + "url needs it."));
  }

  private static String server(String url) {
    BadSetting bad =
        new BadSetting(PREFIX + "url", "it must be as https://archive.example.com:9443 is.");
    try {
      URI uri = new URI(url);
      if (!"https".equalsIgnoreCase(uri.getScheme())
          || uri.getHost() == null
          || Stream.of(uri.getUserInfo(), uri.getQuery(), uri.getFragment())
              .anyMatch(Objects::nonNull)) {
        throw bad;
      }
    } catch (URISyntaxException _) {
      throw bad;
    }
    return url.replaceFirst("(/api)?/*$", "");
  }
}
