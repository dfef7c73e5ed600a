package org.tallyhouse.archive.parts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.platform.settings.Settings;

class PartPlanTest {
  private static PartPlan plan(Map<String, String> settings) {
    return new PartPlan(new Settings(settings::get));
  }

  /** A record of so many bytes with its line feed. */
  private static List<String> records(int count, int bytes) {
    return Collections.nCopies(count, "x".repeat(bytes - 1));
  }

  private static List<Integer> lastRecords(PartPlan plan, List<String> records) {
    return plan.batches("orderLine", records).stream()
        .map(batch -> batch.label().lastRecord())
        .toList();
  }

  @Test
  void ofAHundredLinesTheFirstBatchClosesByCountAndTheSecondBySize() {
    PartPlan plan =
        plan(
            Map.of(
                "osi.archive.order.orderLine.batch.size",
                "20",
                "osi.archive.max.batch.data.size",
                "100"));
    List<String> lines = new ArrayList<>(records(20, 2560));
    lines.addAll(records(9, 10_240));
    lines.addAll(records(1, 9 * 1024));
    lines.addAll(records(70, 2048));

    assertThat(plan.batches("orderLine", lines))
        .extracting(batch -> batch.label().lastRecord(), batch -> batch.label().bytes() / 1024)
        .containsExactly(
            tuple(20, 50),
            tuple(30, 99),
            tuple(50, 40),
            tuple(70, 40),
            tuple(90, 40),
            tuple(100, 20));
  }

  @Test
  void theSizeLimitCountsBytesAndMayBeMetExactly() {
    PartPlan plan = plan(Map.of("osi.archive.max.batch.data.size", "1"));

    assertThat(lastRecords(plan, records(4, 512))).containsExactly(2, 4);
    assertThat(lastRecords(plan, records(2, 513))).containsExactly(1, 2);
    assertThat(lastRecords(plan, Collections.nCopies(2, "é".repeat(256)))).containsExactly(1, 2);
    assertThat(lastRecords(plan, records(2, 5000))).containsExactly(1, 2);
  }

  @Test
  void withNoLimitAPartIsOneBatch() {
    assertThat(lastRecords(plan(Map.of()), records(5000, 1000))).containsExactly(5000);
    assertThat(lastRecords(plan(Map.of()), List.of())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          YFS_NOTES | | | YFS_NOTES needs a part name
          YFS_PAYMENT, YFS_NOTES | Payment | | the name Payment is repeated
          YFS_NOTES | orderLine | | the name orderLine is repeated
          YFS_NOTES | order | | the name order is repeated
          YFS_NOTES | my notes | | a part's name is up to 40
          YFS_PAYMENT, yfs_payment | | | YFS_PAYMENT is repeated
          YFS_ORDER_LINE | | | already the part orderLine
          YFS_ORDER_LINE_SCHEDULE | | | child of an order line
          YFS_LINE_CHARGES | | | child of an order line
          YFS_PERSON_INFO | | | an address travels with
          EXTN_GIFT_WRAP | | | is a hang-off
          YFS_PAYMENTS | | | unknown table
          YFS_PAYMENT | | 0 | osi.archive.order.payment.batch.size
          """)
  void badSettingsAreNamed(String tables, String notesName, String paymentSize, String message) {
    Map<String, String> settings = new HashMap<>();
    settings.put("osi.archive.order.additional.parts", tables);
    settings.put("osi.archive.order.part.YFS_PAYMENT.name", "payment");
    settings.put("osi.archive.order.part.YFS_NOTES.name", notesName);
    settings.put("osi.archive.order.payment.batch.size", paymentSize);

    assertThatThrownBy(() -> plan(settings))
        .isInstanceOf(BadSetting.class)
        .hasMessageContaining(message);
  }
}
