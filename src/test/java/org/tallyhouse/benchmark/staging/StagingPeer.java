package org.tallyhouse.benchmark.staging;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import jakarta.xml.ws.Endpoint;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Map;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.Programs;

/** Runs the {@link PlainEndpoint} on loopback, and calls it. */
public final class StagingPeer implements AutoCloseable {
  private final URI address = URI.create("http://127.0.0.1:" + Programs.freePort() + "/peer");
  private final EntityManagerFactory entities;
  private final Endpoint endpoint;

  public StagingPeer(String url) {
    entities =
        Persistence.createEntityManagerFactory(
            "peer",
            Map.of(
                "jakarta.persistence.jdbc.url",
                url,
                "jakarta.persistence.jdbc.user",
                Postgres.USER));
    endpoint =
        Endpoint.publish(address.toString(), new PlainEndpoint(entities, !Postgres.isChosen()));
  }

  public void call(String operation, String content) {
    String envelope =
        "<e:Envelope xmlns:e='http://schemas.xmlsoap.org/soap/envelope/'><e:Body><p:%s xmlns:p='%s'>%s</p:%1$s></e:Body></e:Envelope>"
            .formatted(operation, PlainEndpoint.NAMESPACE, content);
    ApiClient.send(
            HttpRequest.newBuilder(address)
                .header("Content-Type", "text/xml; charset=UTF-8")
                .POST(HttpRequest.BodyPublishers.ofString(envelope)))
        .ok();
  }

  /** How many articles there are, and the sum of their prices. */
  public String summary() {
    try (EntityManager manager = entities.createEntityManager()) {
      Object[] row =
          manager
              .createQuery("SELECT COUNT(a), SUM(a.price) FROM StoredArticle a", Object[].class)
              .getSingleResult();
      return row[0] + " " + ((BigDecimal) row[1]).longValue();
    }
  }

  @Override
  public void close() {
    endpoint.stop();
    entities.close();
  }
}
