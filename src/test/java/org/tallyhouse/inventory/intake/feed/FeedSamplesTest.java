package org.tallyhouse.inventory.intake.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.intake.feed.FeedSamples.Sample;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.intake.table.TablePreview;
import org.tallyhouse.inventory.intake.table.TextFormat;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.testing.TestClock;

class FeedSamplesTest {
  private static final byte[] TABLE = "SKU,Qty\nA,1\n".getBytes(UTF_8);

  private final TestClock clock = new TestClock();
  @TempDir private Path home;
  private FeedSamples samples;

  @BeforeEach
  void open() {
    var formats = new StockFormats(List.of(new TextFormat()));
    samples = new FeedSamples(new Home(home), formats, new Workers(Thread::new), clock);
  }

  private Sample keep(String name, byte[] content) throws IOException {
    return samples.keep(name, new ByteArrayInputStream(content));
  }

  private TablePreview preview(Sample sample) {
    return samples.preview(sample, StockFeed.EMPTY);
  }

  @Test
  void aSampleIsKeptForADay() throws IOException {
    Sample sample = keep("count.csv", TABLE);

    clock.advance(Duration.ofHours(23));
    samples.purge();
    assertThat(preview(sample).rows()).hasSize(1);

    clock.advance(Duration.ofHours(2));
    samples.purge();
    assertThat(preview(sample).problem()).contains("no longer kept");
  }

  @Test
  void theOldestMakesRoom() throws IOException {
    Sample first = keep("count.csv", TABLE);
    clock.advance(Duration.ofMinutes(1));
    for (int i = 0; i < FeedSamples.MAX_SAMPLES; i++) {
      keep("count.csv", TABLE);
    }

    assertThat(preview(first).problem()).contains("no longer kept");
    assertThat(home.resolve("inventory/samples").toFile().list()).hasSize(FeedSamples.MAX_SAMPLES);
  }

  @Test
  void aRefusedSampleLeavesNoFile() {
    assertThatThrownBy(() -> keep("big.csv", new byte[(FeedSamples.MAX_MEGABYTES << 20) + 1]))
        .hasMessageContaining("at most 32 MB");
    assertThatThrownBy(() -> keep("count.csv", new byte[0])).hasMessageContaining("empty");
    assertThatThrownBy(() -> keep("count.pdf", TABLE)).hasMessageContaining("must be a table");

    assertThat(home.resolve("inventory/samples")).isEmptyDirectory();
  }

  @Test
  void aPackedSampleIsReadAndABrokenOneSaysSo() throws IOException {
    var packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(TABLE);
    }

    assertThat(preview(keep("count.csv.gz", packed.toByteArray())).rows()).hasSize(1);
    assertThat(preview(keep("count.csv.gz", Arrays.copyOf(packed.toByteArray(), 16))).problem())
        .contains("cut off");
    assertThat(preview(keep("count.csv.gz", TABLE)).problem()).contains("gzip");
  }

  @Test
  void anIdLeadsToNoOtherFile() throws IOException {
    Files.write(home.resolve("inventory/other.csv"), TABLE);

    assertThat(preview(new Sample("../other.csv", "other.csv")).rows()).isEmpty();
  }
}
