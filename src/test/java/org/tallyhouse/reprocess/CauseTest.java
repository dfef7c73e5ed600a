package org.tallyhouse.reprocess;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.intake.message.MessageReader;
import org.tallyhouse.platform.xml.XmlBody;

class CauseTest {
  private static String key(String items) {
    String group = UUID.randomUUID().toString();
    return Cause.keyOf(
        MessageReader.read(XmlBody.of(StockXml.message(group, "N", "", items)), false)
            .problems()
            .getFirst(),
        group);
  }

  @Test
  void oneMistakeHasOneCauseWhateverItsItemValueAndLine() {
    assertThat(key(StockXml.item("MUG", "1,200")))
        .isEqualTo(key("\n\n" + StockXml.item("TEA 7", "15,000")));
    assertThat(key(StockXml.item("MUG", "many"))).isEqualTo(key(StockXml.item("TEA", "n/a")));
    assertThat(
            List.of(
                key(StockXml.item("MUG", "1,200")),
                key(StockXml.item("MUG", "many")),
                key(StockXml.item("MUG", "")),
                key(StockXml.item("MUG", 1, "ETA='soon'"))))
        .doesNotHaveDuplicates();
  }
}
