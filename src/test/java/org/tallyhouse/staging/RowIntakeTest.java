package org.tallyhouse.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.tallyhouse.staging.StagingRig.assertRefused;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.catalog.CatalogEntities;
import org.tallyhouse.staging.report.StagingReports;
import org.tallyhouse.staging.rows.Counts;
import org.tallyhouse.staging.rows.RowReport;
import org.tallyhouse.staging.rows.SentRow;
import org.tallyhouse.staging.transaction.FaultCode;
import org.tallyhouse.staging.transaction.ProcessingStatus;
import org.tallyhouse.staging.transaction.RowIntake;
import org.tallyhouse.staging.transaction.StagingRefusal;

@Tag("database")
class RowIntakeTest {
  private final StagingRig rig = new StagingRig();
  private final long id = rig.begin();

  @Test
  void keysAreUniqueAcrossCallsAndServersButARejectedRowHoldsNone() {
    SentRow good = rig.row("Article", "ArticleNo=#A", "Name=Lamp");
    RowIntake.Receipt first = rig.set(id, rig.row("Article", "ArticleNo=#A"), good, good);
    RowIntake.Receipt second =
        new StagingRig(rig, 0).set(id, rig.row("Article", "ArticleNo= #A ", "Price=x"));

    assertThat(first.savedCount()).isEqualTo(1);
    assertThat(first.rejected()).extracting(RowReport::rowNumber).containsExactly(1, 3);
    assertThat(first.rejected().get(1).error()).contains("duplicate", "row 2");
    assertThat(second.rejected().get(0).rowNumber()).isEqualTo(1);
    assertThat(second.rejected().get(0).errors())
        .hasSize(3)
        .last()
        .asString()
        .contains("an earlier call");
    assertThat(rig.set(id, rig.row("Address", "AddressNo=#A")).savedCount()).isEqualTo(1);
    assertThat(rig.set(rig.begin(), good).savedCount()).isEqualTo(1);
  }

  @Test
  void parallelCallsOnTwoServersSaveEachKeyOnce() {
    List<StagingRig> servers = List.of(rig, new StagingRig(rig, 0));

    List<RowIntake.Receipt> receipts =
        inParallel(
            8, i -> servers.get(i % 2).set(id, rig.articles(i * 100, i * 100 + 1200, "x"), null));

    assertThat(receipts.stream().mapToInt(RowIntake.Receipt::savedCount).sum()).isEqualTo(1900);
    rig.process(id);
    assertThat(rig.counts(id)).isEqualTo(new Counts("Article", 9600, 7700, 1900, 0, 0, 0));
  }

  @Test
  void repeatedBatchGetsTheSameReplyEvenAfterTheImport() {
    List<SentRow> rows = new ArrayList<>(rig.articles(0, 1500, "x"));
    rows.add(1200, rig.row("Article", "ArticleNo=#bad"));
    rig.set(id, rig.articles(2000, 2003, "x"), "other");

    List<RowIntake.Receipt> receipts = new ArrayList<>(inParallel(3, _ -> rig.set(id, rows, "b1")));
    assertRefused(FaultCode.BATCH_ID_REUSED, () -> rig.set(id, rig.articles(0, 1, "y"), "b1"));
    rig.process(id);
    receipts.add(rig.set(id, rows, "b1"));

    RowReport bad =
        new RowReport(1201, rig.prefix + "bad", "Rejected", List.of("Name is required."));
    assertThat(receipts).containsOnly(new RowIntake.Receipt(1500, List.of(bad)));
    assertThat(rig.counts(id).received()).isEqualTo(1504);
  }

  @Test
  void callThatRacesTheCommitIsWhollyInOrRefused() {
    IntFunction<Integer> saveOrCommit =
        i -> {
          if (i == 6) {
            rig.process(id);
            return 0;
          }
          try {
            return rig.set(id, rig.articles(i * 1100, i * 1100 + 1100, "x"), null).savedCount();
          } catch (StagingRefusal refusal) {
            assertThat(refusal.code()).isEqualTo(FaultCode.TRANSACTION_CLOSED);
            return 0;
          }
        };
    int before = saveOrCommit.apply(12);

    int saved = before + inParallel(12, saveOrCommit).stream().mapToInt(count -> count).sum();

    assertThat(rig.counts(id)).isEqualTo(new Counts("Article", saved, 0, saved, 0, 0, 0));
    assertThat(saveOrCommit.apply(13)).isZero();
  }

  @Test
  void commitAndAbortCanBeRepeatedButNotUndone() {
    long aborted = rig.begin();
    rig.set(aborted, rig.articles(0, 1, "x"), null);

    assertThat(List.of(rig.commit(id), rig.commit(id))).containsOnly(ProcessingStatus.COMMITTED);
    assertThat(List.of(rig.abort(aborted), rig.abort(aborted)))
        .containsOnly(ProcessingStatus.ABORTED);
    assertRefused(FaultCode.TRANSACTION_CLOSED, () -> rig.abort(id));
    assertRefused(FaultCode.TRANSACTION_CLOSED, () -> rig.commit(aborted));
    assertThat(rig.step(aborted)).isFalse();
    assertThat(rig.results(aborted, "Article")).containsExactly("Discarded");
    rig.process(id);
    assertThat(rig.commit(id)).isEqualTo(ProcessingStatus.PROCESSED);
  }

  @Test
  void errorsArePagedAcrossChunks() {
    List<SentRow> rows = new ArrayList<>(rig.articles(0, 3500, "x"));
    List<Integer> bad = List.of(1, 999, 1000, 3001, 3002, 3500);
    bad.forEach(number -> rows.set(number - 1, rig.row("Article")));
    rig.set(id, rows, null);

    for (int skip = 0; skip <= bad.size(); skip++) {
      StagingReports.Results page = rig.reports.results(id, CatalogEntities.ARTICLE, true, skip, 3);
      assertThat(page.total()).isEqualTo(bad.size());
      assertThat(page.rows())
          .extracting(RowReport::rowNumber)
          .isEqualTo(bad.subList(skip, Math.min(skip + 3, bad.size())));
    }
    assertThat(rig.reports.results(id, CatalogEntities.ARTICLE, false, 999, 2).rows())
        .extracting(RowReport::rowNumber, RowReport::outcome)
        .containsExactly(tuple(1000, "Rejected"), tuple(1001, "Pending"));
  }

  private static <T> List<T> inParallel(int count, IntFunction<T> task) {
    return IntStream.range(0, count)
        .mapToObj(
            i -> CompletableFuture.supplyAsync(() -> task.apply(i), run -> new Thread(run).start()))
        .toList()
        .stream()
        .map(CompletableFuture::join)
        .toList();
  }
}
