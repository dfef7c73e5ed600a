package org.tallyhouse.archive.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.json.Json;
import jakarta.json.JsonException;
import jakarta.json.JsonObject;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.archive.parts.ArchiveAttempt;
import org.tallyhouse.archive.parts.RecordBatch;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.values.Text;

/** Another server's Archive Service, over HTTPS. */
final class RemoteArchive implements Archive {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  /** Each call holds a thread, so a service that has fallen silent may have only so many. */
  private static final int MAX_CALLS = 24;

  private static final Duration WAIT_FOR_TURN = Duration.ofSeconds(2);

  private final Semaphore turns = new Semaphore(MAX_CALLS, true);
  private final RemoteAddress address;
  private final HttpClient http;
  private final Jsonb json = JsonbBuilder.create();

  RemoteArchive(RemoteAddress address) {
    this.address = address;
    this.http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(address.tls())
            .build();
  }

  @Override
  public void send(ArchiveAttempt attempt, RecordBatch batch, @Nullable String manifest) {
    RecordBatch.Label label = batch.label();
    RemoteQuery query =
        RemoteQuery.about(attempt, label.part(), label.firstRecord(), label.lastRecord())
            .with("checksum", label.checksum())
            .with("manifest", manifest);
    HttpResponse<byte[]> reply =
        exchange(
            request("batches", query)
                .header("Content-Type", "application/octet-stream")
                .PUT(BodyPublishers.ofByteArray(batch.body())));
    // Live rows are deleted once this succeeds, so a 200 from some other web server must not count.
    if (reply.statusCode() != 204) {
      throw failure(reply);
    }
  }

  @Override
  public Optional<Contents> contents(OrderKey key) {
    HttpResponse<byte[]> reply = exchange(request("contents", RemoteQuery.about(key)));
    return reply.statusCode() == 204
        ? Optional.empty()
        : Optional.of(json.fromJson(new String(reply.body(), UTF_8), Contents.class));
  }

  @Override
  public List<String> records(ArchiveAttempt attempt, String part, int first, int last) {
    HttpResponse<byte[]> reply =
        exchange(request("records", RemoteQuery.about(attempt, part, first, last)));
    long checksum = reply.headers().firstValueAsLong(CHECKSUM_HEADER).orElse(-1);
    RecordBatch batch =
        new RecordBatch(
            new RecordBatch.Label(part, first, last, reply.body().length, checksum), reply.body());
    if (!batch.isIntact()) {
      throw ArchiveFailure.damaged(attempt.key(), "the part " + part + " changed on its way here");
    }
    return batch.records();
  }

  @Override
  public void discard(OrderKey key, long orderId, long version) {
    exchange(
        request("batches", RemoteQuery.about(key).with("orderId", orderId).with("version", version))
            .DELETE());
  }

  private HttpRequest.Builder request(String path, RemoteQuery query) {
    return HttpRequest.newBuilder(
            URI.create(address.server() + "/api/archive/service/" + path + "?" + query.encoded()))
        .header("Authorization", address.authorization().get());
  }

  private HttpResponse<byte[]> exchange(HttpRequest.Builder request) {
    try {
      if (!turns.tryAcquire(WAIT_FOR_TURN.toNanos(), TimeUnit.NANOSECONDS)) {
        throw new Refusal(Refusal.Kind.BUSY, says("has not answered earlier calls; try again."));
      }
      try {
        return call(request);
      } finally {
        turns.release();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new Refusal(Refusal.Kind.BUSY, says("had not answered when this server stopped."));
    }
  }

  private HttpResponse<byte[]> call(HttpRequest.Builder request) throws InterruptedException {
    // A request's own timeout would not cover a body that stalls.
    CompletableFuture<HttpResponse<byte[]>> call =
        http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    try {
      HttpResponse<byte[]> reply = call.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
      if (reply.statusCode() / 100 != 2) {
        throw failure(reply);
      }
      return reply;
    } catch (ExecutionException | TimeoutException e) {
      call.cancel(true);
      if (e.getCause() instanceof SSLHandshakeException handshake) {
        throw new ArchiveFailure(
            says(
                "is not trusted; see osi.order.service.certificate ("
                    + handshake.getMessage()
                    + ")."));
      }
      throw new Refusal(
          Refusal.Kind.BUSY,
          says("cannot be reached (" + requireNonNullElse(e.getCause(), e) + ")."));
    }
  }

  private RuntimeException failure(HttpResponse<byte[]> reply) {
    String message = says("answered " + reply.statusCode() + ": " + detail(reply));
    return reply.statusCode() == 503
        ? new Refusal(Refusal.Kind.BUSY, message)
        : new ArchiveFailure(message);
  }

  private static String detail(HttpResponse<byte[]> reply) {
    try {
      JsonObject problem = Json.createReader(new ByteArrayInputStream(reply.body())).readObject();
      return Text.plain(problem.getString("detail", ""), 500);
    } catch (JsonException _) {
      return "That is not the answer of a Tallyhouse server.";
    }
  }

  private String says(String what) {
    return "The Archive Service at " + address.server() + " " + what;
  }
}
