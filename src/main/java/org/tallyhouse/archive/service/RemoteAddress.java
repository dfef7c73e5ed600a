package org.tallyhouse.archive.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.settings.Settings;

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
        .map(
            url -> {
              String server = server(url.strip());
              String login =
                  required(settings, "user").strip() + ":" + required(settings, "password");
              String basic = "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
              Path certificate =
                  settings.text(PREFIX + "certificate").map(home.path()::resolve).orElse(null);
              // A supplier keeps the password out of this record's toString.
              return new RemoteAddress(server, () -> basic, tls(certificate));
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
    } catch (URISyntaxException e) {
      throw bad;
    }
    return url.replaceFirst("(/api)?/*$", "");
  }

  /** Trusts the certificates in a PEM file. With no file, it trusts those that Java trusts. */
  private static SSLContext tls(@Nullable Path certificate) {
    try {
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(certificate == null ? null : keyStore(certificate));
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, trust.getTrustManagers(), null);
      return tls;
    } catch (GeneralSecurityException | IOException e) {
      throw new BadSetting(
          PREFIX + "certificate", certificate + " cannot be read as PEM (" + e + ").");
    }
  }

  private static KeyStore keyStore(Path pem) throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    try (InputStream in = Files.newInputStream(pem)) {
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry("trusted-" + store.size(), certificate);
      }
    }
    if (store.size() == 0) {
      throw new IOException("it holds no certificate");
    }
    return store;
  }
}
