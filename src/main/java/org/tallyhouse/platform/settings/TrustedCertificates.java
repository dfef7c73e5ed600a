package org.tallyhouse.platform.settings;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.home.Home;

/** The certificates that this server trusts when it calls another. */
public final class TrustedCertificates {
  private TrustedCertificates() {}

  /**
   * Trusts the certificates in the PEM file that a setting names, relative to the home folder.
   * Without the setting, it trusts those that Java trusts.
   */
  public static SSLContext of(String setting, Settings settings, Home home) {
    Path pem = settings.text(setting).map(home.path()::resolve).orElse(null);
    try {
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(pem == null ? null : keyStore(pem));
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, trust.getTrustManagers(), null);
      return tls;
    } catch (GeneralSecurityException | IOException e) {
      throw new BadSetting(setting, pem + " cannot be read as PEM (" + e + ").");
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
