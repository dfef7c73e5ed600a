package org.tallyhouse.subscriptions.send;

import jakarta.inject.Inject;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.settings.TrustedCertificates;

/** Posts events to URLs. It follows no redirect, and drops the body of every reply. */
@Service
public class Webhooks {
  private static final String CERTIFICATES = "tallyhouse.webhook.certificates";
  private static final int TOO_LARGE = 413;

  private final Duration timeout;
  private final SSLContext tls;

  /** Made on first use, since its thread cannot be stopped. Guarded by this. */
  private @Nullable HttpClient http;

  @Inject
  public Webhooks(Settings settings, Home home) {
    this.timeout = settings.duration("tallyhouse.webhook.timeout", Duration.ofSeconds(30));
    this.tls = TrustedCertificates.of(CERTIFICATES, settings, home);
  }

  private synchronized HttpClient http() {
    if (http == null) {
      http =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .followRedirects(HttpClient.Redirect.NEVER)
              .sslContext(tls)
              .build();
    }
    return http;
  }

  void post(String url, OutgoingEvent event, List<String> secrets) throws DeliveryFailure {
    // Receivers compare this with their own clocks.
    long now = Instant.now().getEpochSecond();
    int status =
        statusOf(
            HttpRequest.newBuilder(URI.create(url))
                .header("Content-Type", "application/json")
                .header("User-Agent", "Tallyhouse")
                .header("webhook-id", event.id())
                .header("webhook-timestamp", Long.toString(now))
                .header("webhook-signature", WebhookSignatures.sign(event, now, secrets))
                .POST(HttpRequest.BodyPublishers.ofByteArray(event.body()))
                .build());
    if (status / 100 != 2) {
      String hint = status / 100 == 3 ? " Redirects are not followed: give the final address." : "";
      throw new DeliveryFailure(
          "The receiver answered " + status + "." + hint, status == TOO_LARGE);
    }
  }

  private int statusOf(HttpRequest request) throws DeliveryFailure {
    // A request's own timeout would not cover a body that stalls.
    CompletableFuture<HttpResponse<Void>> call =
        http().sendAsync(request, HttpResponse.BodyHandlers.discarding());
    try {
      return call.get(timeout.toNanos(), TimeUnit.NANOSECONDS).statusCode();
    } catch (ExecutionException e) {
      throw new DeliveryFailure(describe(e));
    } catch (TimeoutException | InterruptedException _) {
      call.cancel(true);
      throw new DeliveryFailure("The receiver did not answer within " + timeout + ".");
    }
  }

  /** The client's own messages are left out, because they can quote what the receiver sent. */
  private static String describe(ExecutionException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnresolvedAddressException) {
        return "The receiver's host name is not known.";
      }
      if (cause instanceof CertificateException) {
        return "The receiver's certificate is not trusted, or is for another host. See "
            + CERTIFICATES
            + ".";
      }
    }
    if (failure.getCause() instanceof SSLException) {
      return "No TLS connection to the receiver could be set up.";
    }
    return failure.getCause() instanceof ConnectException
        ? "No connection to the receiver could be made."
        : "The connection ended without an answer in HTTP.";
  }
}
