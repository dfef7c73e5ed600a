package org.tallyhouse.inventory.intake.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.format.Translator;
import org.tallyhouse.inventory.intake.message.BlockBuilder;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * One pass over the rows of one ship node. Good rows go into blocks. Bad ones are parked apart from
 * them, so that ignoring a bad row loses no good one.
 */
final class TableTranslation {
  /** So many bad rows are an error each. A file with more has one fault all through it. */
  private static final int PARKED_ALONE = 100;

  /**
   * A block or a sheet is also ended past this size. Neither limit may change: see {@link
   * StockFormat#readItems}.
   */
  private static final int SPLIT_SIZE = 256 << 10;

  private final RowSource source;
  private final RowReader reader;
  private final Translator translator;

  /** With ValidateItems a block can be parked later, so it takes its rows along. */
  private final boolean keepsRows;

  private BlockBuilder block;
  private int rowsInBlock;
  private SheetWriter good;
  private SheetWriter bad;
  private final List<Problem> problems = new ArrayList<>();
  private long badRows;

  TableTranslation(RowSource source, FileOptions options, Translator translator) {
    this.source = source;
    this.reader = new RowReader(source, options);
    this.translator = translator;
    this.keepsRows = Boolean.TRUE.equals(reader.header().validateItems());
    this.block = translator.newBlock();
    this.good = new SheetWriter(source);
    this.bad = new SheetWriter(source);
  }

  void read(ItemRows rows) throws BadFile, IOException {
    for (TableRow row = rows.next(); row != null; row = rows.next()) {
      if (reader.skips(row)) {
        translator.noteSkipped(1);
        continue;
      }
      List<Problem> ofRow = reader.read(row, block);
      if (ofRow.isEmpty()) {
        addGood(row);
      } else {
        addBad(row, ofRow);
      }
    }
    sendGood();
    sendBad();
    translator.noteSkipped(rows.totals());
    source.unknown().forEach(translator::noteUnknown);
  }

  private void addGood(TableRow row) throws BadFile {
    if (keepsRows) {
      good.add(row);
    }
    if (++rowsInBlock == Translator.MAX_ITEMS
        || block.size() > SPLIT_SIZE
        || (keepsRows && good.size() > SPLIT_SIZE)) {
      sendGood();
    }
  }

  private void addBad(TableRow row, List<Problem> ofRow) throws BadFile {
    bad.add(row);
    problems.addAll(ofRow);
    if (++badRows <= PARKED_ALONE
        || problems.size() >= Translator.MAX_ITEMS
        || bad.size() > SPLIT_SIZE) {
      sendBad();
    }
  }

  private void sendGood() throws BadFile {
    if (rowsInBlock > 0) {
      send(block.items(), List.of(), keepsRows ? good : null);
      good = keepsRows ? new SheetWriter(source) : good;
      block = translator.newBlock();
      rowsInBlock = 0;
    }
  }

  private void sendBad() throws BadFile {
    if (bad.rows() > 0) {
      send(ItemBlock.EMPTY, List.copyOf(problems), bad);
      bad = new SheetWriter(source);
      problems.clear();
    }
  }

  private void send(ItemBlock items, List<Problem> found, @Nullable SheetWriter rows)
      throws BadFile {
    XmlBody written = rows == null ? null : XmlBody.of(rows.take());
    translator.send((groupId, sequence) ->
        new StockMessage(
            StockMessage.Type.ITEMS,
            groupId,
            sequence,
            null,
            reader.header(),
            items,
            Set.of(),
            found,
            written));
  }
}
